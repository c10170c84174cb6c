"""A vocabulary with a vector for each word, and the searches on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from ..doubts import Doubt
from ..errors import InputError, quote, require_choice, require_range
from ..i18n import _, ngettext
from . import bundled, storage
from .credit import Credit
from .spelling import fold, is_foreign, suggestion

METHODS = ("3CosAdd", "3CosMul")
Ranking = list[tuple[str, float]]


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: Sequence[str]  # the most frequent first
    matrix: np.ndarray  # (words, dimensions), float32
    metadata: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a value for each word
    notes: tuple[str, ...] = ()  # what was mended or left out on the way in
    doubts: tuple[Doubt, ...] = ()  # what the reader had to guess
    credit: Credit | None = None
    description: str = ""  # where the words come from
    # For rows cut from a language model's table: the id of each there, and that table's length.
    token_ids: np.ndarray | None = None
    table_size: int | None = None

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
            raise InputError(self._why_unknown(word))
        return row

    def token(self, word: str) -> int:
        """The number by which the model that these vectors come from knows the word."""
        return self.row(word) if self.token_ids is None else int(self.token_ids[self.row(word)])

    def _why_unknown(self, word: str) -> str:
        remedy = suggestion(word, self.words)
        if is_foreign(word, self.words):
            remedy = bundled.having(word) or remedy
        elif self.description and not word.isascii():  # for Japanese and Chinese, the text's age matters
            remedy = _("{first} {second}", first=remedy, second=self.description)
        return ngettext(
            "{word} is not the {count:,} word here. {remedy}",
            "{word} is not among these {count:,} words. {remedy}",
            len(self.words),
            word=quote(word),
            remedy=remedy,
        )

    def unit(self, rows: Sequence[int] | np.ndarray | slice) -> np.ndarray:
        """Those rows, scaled to length 1."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)
        return self.matrix[chosen] * self.inverse_lengths[chosen, None]

    def cosines(self, direction: np.ndarray, first: int | None = None) -> np.ndarray:
        """The cosine between `direction` and every word, or each of the first so many."""
        unit = direction / (np.linalg.norm(direction) or 1)
        return self.matrix[:first] @ unit * self.inverse_lengths[:first]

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


def cos_mul(liked: Sequence[np.ndarray], disliked: Sequence[np.ndarray]) -> np.ndarray:
    """3CosMul (Levy and Goldberg 2014): move cosines into [0, 1], then multiply and divide."""
    above, below = (np.prod([(1 + cosine) / 2 for cosine in side], axis=0) for side in (liked, disliked))
    return above / (below + 1e-6)


def top(scores: np.ndarray, k: int) -> np.ndarray:
    """The places of the k highest scores, the highest first."""
    best = np.sort(np.argpartition(-scores, k)[:k]) if k < len(scores) else np.arange(len(scores))
    return best[np.argsort(-scores[best], kind="stable")]


def save_vectors(vectors: Vectors, dtype: type = np.float32) -> bytes:
    return storage.write(vectors, dtype)


def load_vectors(data: bytes) -> Vectors:
    return Vectors(**storage.read(data))


def bundled_vectors(language: str = "en") -> Vectors:
    """Skip-gram vectors trained by this project, for "en", "ja" or "zh"."""
    require_choice("language", language, bundled.BUNDLES)
    return _load_bundle(bundled.BUNDLES[language])


@cache
def _load_bundle(bundle: bundled.Bundle) -> Vectors:
    vectors = load_vectors(bundle.path.read_bytes())
    return replace(vectors, credit=bundle.credit, description=bundle.description)


def _first_rows(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
