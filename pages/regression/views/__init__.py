"""One file for each view of the regression lab."""
