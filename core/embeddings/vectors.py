"""A vocabulary with a vector for each word, and the searches on it."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from ..errors import InputError, quote, quote_some, require_choice, require_range
from ..machine import ASSETS
from ..tensor_files import TensorFormat

FORMAT = TensorFormat("chalklab-vectors", version=1)
METHODS = ("3CosAdd", "3CosMul")
Ranking = list[tuple[str, float]]


def fold(word: str) -> str:
    """The word without its letter case and Unicode form."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: Sequence[str]  # the most frequent first
    matrix: np.ndarray  # (words, dimensions), float32
    metadata: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a value for each word
    notes: tuple[str, ...] = ()  # what was mended or left out on the way in

    def __post_init__(self) -> None:
        self.matrix.setflags(write=False)  # visitors share the bundled vectors

    def __repr__(self) -> str:
        return f"Vectors({len(self.words):,} words × {self.dimensions} dimensions)"

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def inverse_lengths(self) -> np.ndarray:
        """1 / ‖W[i]‖, and 0 for a zero vector, which is then similar to nothing."""
        lengths = np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))
        return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)

    @cached_property
    def exact_rows(self) -> dict[str, int]:
        return _first_rows(self.words)

    @cached_property
    def folded_rows(self) -> dict[str, int]:
        folded = [fold(word) for word in self.words]
        return self.exact_rows if folded == self.words else _first_rows(folded)

    def find(self, word: str) -> int | None:
        """The word's row: by exact spelling first, then ignoring case and Unicode form."""
        row = self.exact_rows.get(word)
        return self.folded_rows.get(fold(word.strip())) if row is None else row

    def row(self, word: str) -> int:
        row = self.find(word)
        if row is None:
            close = self.spellings_like(word)
            remedy = f"Did you mean {quote_some(close)}?" if close else "Try a more common word."
            raise InputError(f"{quote(word)} is not among these {len(self.words):,} words. {remedy}")
        return row

    def spellings_like(self, word: str) -> list[str]:
        word = fold(word.strip())[:100]
        # A slip seldom changes both ends of a word, and this keeps the slow comparison short.
        similar = [
            other for other in self.words[:50_000]
            if abs(len(other) - len(word)) <= 1 and (other[:2] == word[:2] or other[-2:] == word[-2:])
        ]  # fmt: skip
        return difflib.get_close_matches(word, similar[:3_000], n=3)

    def unit(self, rows: Sequence[int] | np.ndarray | slice) -> np.ndarray:
        """Those rows, scaled to length 1."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)
        return self.matrix[chosen] * self.inverse_lengths[chosen, None]

    def cosines(self, direction: np.ndarray) -> np.ndarray:
        """The cosine between `direction` and every word."""
        return self.matrix @ (direction / (np.linalg.norm(direction) or 1)) * self.inverse_lengths

    def neighbours(self, word: str, k: int = 10) -> Ranking:
        return self.nearest([word], [], k)

    def analogy(
        self, a: str, b: str, c: str, k: int = 10, *, method: str = "3CosAdd", exclude_inputs: bool = True
    ) -> Ranking:
        """a is to b as c is to ?  The words nearest to b − a + c, with their scores."""
        return self.nearest([b, c], [a], k, method=method, exclude_inputs=exclude_inputs)

    def nearest(
        self,
        plus: Sequence[str],
        minus: Sequence[str],
        k: int = 10,
        *,
        method: str = "3CosAdd",
        exclude_inputs: bool = True,
    ) -> Ranking:
        """The words most like those in `plus` and least like those in `minus`."""
        require_choice("method", method, METHODS)
        require_range("k", k, 1, 10**9)
        added, taken = [self.row(word) for word in plus], [self.row(word) for word in minus]
        if method == "3CosAdd":
            scores = self.cosines(self.unit(added).sum(axis=0) - self.unit(taken).sum(axis=0))
        else:
            scores = cos_mul(*([self.cosines(u) for u in self.unit(rows)] for rows in (added, taken)))
        if exclude_inputs:
            scores[added + taken] = -np.inf
        return [(self.words[i], float(scores[i])) for i in top(scores, k) if scores[i] > -np.inf]

    def to_bytes(self, dtype: type = np.float32) -> bytes:
        return FORMAT.write({"W": self.matrix.astype(dtype)}, {"words": list(self.words)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Vectors":
        tensors, about = FORMAT.read(data)
        return cls(about["words"], tensors["W"].astype(np.float32))


def cos_mul(liked: Sequence[np.ndarray], disliked: Sequence[np.ndarray]) -> np.ndarray:
    """3CosMul (Levy and Goldberg 2014): move cosines into [0, 1], then multiply and divide."""
    above, below = (np.prod([(1 + cosine) / 2 for cosine in side], axis=0) for side in (liked, disliked))
    return above / (below + 1e-6)


def top(scores: np.ndarray, k: int) -> np.ndarray:
    """The places of the k highest scores, the highest first."""
    best = np.sort(np.argpartition(-scores, k)[:k]) if k < len(scores) else np.arange(len(scores))
    return best[np.argsort(-scores[best], kind="stable")]


@cache
def bundled_vectors() -> Vectors:
    """Skip-gram vectors trained by this project on Simple English Wikipedia."""
    return Vectors.from_bytes((ASSETS / "simplewiki.safetensors").read_bytes())


def _first_rows(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
