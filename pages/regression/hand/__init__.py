"""By hand: fit a line by dragging it."""
