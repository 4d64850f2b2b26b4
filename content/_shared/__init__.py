"""The data and code that the articles have in common."""
