"""A static site generator for bilingual computational articles."""
