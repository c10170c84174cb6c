"""Least squares, by the normal equation and by gradient descent."""
