"""A notebook for each view. They run on the textbook's code alone."""
