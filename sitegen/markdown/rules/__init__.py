"""One extension of CommonMark in each file."""
