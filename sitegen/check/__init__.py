"""The check stage: what can only be judged with every page in hand."""
