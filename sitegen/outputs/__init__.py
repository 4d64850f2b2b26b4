"""What cells show, whether they ran here or in Jupyter, as the plain outputs that a page places."""
