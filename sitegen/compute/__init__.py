"""The compute stage: running each article's code in a process of its own, or taking its frozen results."""
