"""The views of the embeddings lab."""
