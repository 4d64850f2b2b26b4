"""The publish stage: the search index and the output folder."""
