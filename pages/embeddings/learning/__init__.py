"""The runs, figures and notebooks of the views in which a layer learns."""
