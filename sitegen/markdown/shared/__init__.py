"""What several rules need. Nothing here reads a construct of its own."""
