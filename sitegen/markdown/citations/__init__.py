"""BibTeX, and how a work is described."""
