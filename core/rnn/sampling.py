"""The settings of sampling, checked."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..errors import require_range
from ..textbook.sampling import keep_likeliest, softmax


@dataclass(frozen=True)
class Sampling:
    temperature: float = 1.0  # 0 always takes the most likely character
    top_k: int = 0  # keep the k most likely; 0 keeps all
    top_p: float = 1.0  # keep the fewest whose probabilities reach p

    def __post_init__(self) -> None:
        require_range("temperature", self.temperature, 0.0, 100.0)
        require_range("top_k", self.top_k, 0, limits.ALPHABET)
        require_range("top_p", self.top_p, 0.0, 1.0)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return keep_likeliest(softmax(scores, self.temperature), int(self.top_k), self.top_p)
