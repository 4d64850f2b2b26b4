"""The translation record: which passages of an article last agreed, and which have since fallen behind."""
