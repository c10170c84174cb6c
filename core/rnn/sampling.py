"""From scores to probabilities, and from probabilities to a choice."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..errors import require_range


def log_softmax(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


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
        """softmax(O / temperature), cut by top-k and then by top-p."""
        if self.temperature < 1e-6:
            return (np.arange(len(scores)) == scores.argmax()).astype(float)
        p = np.exp((scores.astype(float) - scores.max()) / self.temperature)
        if self.top_k or self.top_p < 1:
            likeliest = np.argsort(-p)
            running = np.cumsum(p[likeliest[: self.top_k or None]])
            kept = np.searchsorted(running, self.top_p * running[-1]) + 1
            p[likeliest[kept:]] = 0
        return p / p.sum()

    def draw(self, scores: np.ndarray, random: np.random.Generator) -> int:
        running = self.probabilities(scores).cumsum()
        return int(running.searchsorted(random.random() * running[-1], side="right"))
