"""The notebooks of Predict, Inside, Gates and Memory."""

from .inside import gates, inside
from .memory import memory
from .predict import predict

__all__ = ["gates", "inside", "memory", "predict"]
