"""The input embedding table of a language model, fetched from Hugging Face without the rest of it."""

from .download import Download
from .models import MODELS, Model, cached_vectors

__all__ = ["MODELS", "Download", "Model", "cached_vectors"]
