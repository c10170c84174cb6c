"""Word vectors: reading, training, searching and drawing them."""
