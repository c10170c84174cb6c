"""The mathematics of the three labs. Nothing here knows about the interface."""
