"""Read word vectors in the formats that people have them in, recognised by content."""

from .files import kind_of, read_vector_files, read_vectors

__all__ = ["kind_of", "read_vector_files", "read_vectors"]
