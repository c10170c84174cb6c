"""A model that only counts: which character followed the last n − 1?"""

import numpy as np

from ..errors import require_range
from .alphabet import UNKNOWN, normalise
from .plan import LARGE_ALPHABET, PIECE, Split

DISCOUNT = 0.75


class NGram:
    """Absolute discounting: each count gives up 0.75, and the shorter context shares that out.

    An n-gram is one number, with a digit for each character: 0 before the start of the text, 1 for an
    unknown character, and 2 upwards for the alphabet. No context with a 1 in it was ever counted, so
    after an unknown character the model falls back on what has come since.
    """

    def __init__(self, split: Split, n: int) -> None:
        require_range("n", n, 1, 4)  # four places of a 20,000-letter alphabet fill an int64
        self.alphabet, self.n = split.alphabet, n
        self.base = len(split.alphabet) + 2
        longest, counts = self._count(split.training)
        self.tables = []  # for each length: the sorted n-grams, and the running total of their counts
        for length in range(1, n + 1):  # the shorter ones are the ends of the longest
            distinct, which = np.unique(longest % self.base**length, return_inverse=True)
            self.tables.append((distinct, np.r_[0, np.cumsum(np.bincount(which, counts))]))
        self.held_out_losses = self._test(split) if len(split.held_out) else np.zeros(0)

    @classmethod
    def suiting(cls, split: Split) -> "NGram":
        """In a large alphabet, few pairs of characters come often enough to be a context."""
        return cls(split, 2 if len(split.alphabet) > LARGE_ALPHABET else 3)

    @property
    def held_out_loss(self) -> float | None:
        return float(self.held_out_losses.mean()) if len(self.held_out_losses) else None

    @property
    def parameter_count(self) -> int:
        return sum(len(distinct) for distinct, _ in self.tables)

    def next_probabilities(self, prefix: str) -> dict[str, float]:
        ids = self.alphabet.encode(normalise(prefix))
        if "\n" in self.alphabet.characters:  # as for the networks, a text starts as any line does
            ids = np.r_[UNKNOWN, self.alphabet.encode("\n"), ids]
        contexts = [grams[-1] - grams[-1] % self.base for grams in self._grams(np.r_[ids, UNKNOWN])]
        p = self._probabilities([context + np.arange(2, self.base) for context in contexts])
        return {self.alphabet.characters[i]: float(p[i]) for i in np.argsort(-p, kind="stable")}

    def _count(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The n-grams of each piece of the text with their counts. One may be listed for several pieces."""
        pieces = []
        for start in range(0, len(ids), PIECE):
            before = min(start, self.n - 1)
            grams = self._grams(ids[start - before : start + PIECE])[-1][before:]
            pieces.append(np.unique(grams, return_counts=True))
        grams, counts = zip(*pieces, strict=True)
        return np.concatenate(grams), np.concatenate(counts)

    def _test(self, split: Split) -> np.ndarray:
        """−ln p of the very characters that the networks are scored on."""
        places = split.scored_places() + 1
        grams = self._grams(np.r_[UNKNOWN, split.held_out])  # the held-out text is not a text's start
        return -np.log(self._probabilities([gram[places] for gram in grams]))

    def _grams(self, ids: np.ndarray) -> list[np.ndarray]:
        """The 1, 2, … n characters that end at each place."""
        grams = [ids.astype(np.int64) + 2]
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
