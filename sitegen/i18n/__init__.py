"""Languages and their catalogues of interface text."""
