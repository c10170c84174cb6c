"""A model that only counts: which character followed the last n − 1?"""

import numpy as np

from ..errors import require_range
from .alphabet import UNKNOWN, normalise
from .plan import Split

DISCOUNT = 0.75


class NGram:
    """Absolute discounting: each count gives up 0.75, and the shorter context shares that out."""

    def __init__(self, split: Split, n: int) -> None:
        require_range("n", n, 1, 4)  # four places of a 20,000-letter alphabet fill an int64
        self.alphabet, self.n = split.alphabet, n
        self.base = len(split.alphabet) + 1
        self.tables = []  # for each length: the sorted n-grams, and the running total of their counts
        longest, counts = np.unique(self._grams(split.training)[-1], return_counts=True)
        for length in range(1, n + 1):  # the shorter ones are the ends of the longest
            distinct, which = np.unique(longest % self.base**length, return_inverse=True)
            self.tables.append((distinct, np.r_[0, np.cumsum(np.bincount(which, counts))]))
        self.held_out_loss = self._loss(split.held_out) if len(split.held_out) else None

    @property
    def parameter_count(self) -> int:
        return sum(len(distinct) for distinct, _ in self.tables)

    def _loss(self, ids: np.ndarray) -> float:
        return float(-np.log(self._probabilities(self._grams(ids))[1:]).mean())

    def next_probabilities(self, prefix: str) -> dict[str, float]:
        ids = self.alphabet.encode(normalise(prefix))
        contexts = [grams[-1] for grams in self._grams(np.append(ids, UNKNOWN))]
        p = self._probabilities([context + np.arange(1, self.base) for context in contexts])
        return {self.alphabet.characters[i]: float(p[i]) for i in np.argsort(-p, kind="stable")}

    def _grams(self, ids: np.ndarray) -> list[np.ndarray]:
        """The 1, 2, … n characters that end at each place, as one number each. 0 is "no character"."""
        grams = [ids.astype(np.int64) + 1]
        while len(grams) < self.n:
            grams.append(np.r_[0, grams[-1][:-1]] * self.base + grams[0])
        return grams

    def _probabilities(self, grams: list[np.ndarray]) -> np.ndarray:
        p = np.full(len(grams[0]), 1 / len(self.alphabet))
        for gram, (distinct, running) in zip(grams, self.tables, strict=True):
            context = gram - gram % self.base
            first, last = distinct.searchsorted(context), distinct.searchsorted(context + self.base)
            total = running[last] - running[first]
            count = running[distinct.searchsorted(gram + 1)] - running[distinct.searchsorted(gram)]
            mixed = np.maximum(count - DISCOUNT, 0) + DISCOUNT * (last - first) * p
            p = np.where(total > 0, mixed / np.maximum(total, 1), p)
        return p
