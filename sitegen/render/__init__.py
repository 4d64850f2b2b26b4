"""The render stage: static files and templates."""
