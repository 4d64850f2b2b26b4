"""Reading, hashing, locking and swapping files."""
