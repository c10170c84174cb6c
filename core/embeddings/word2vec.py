"""Train word vectors by CBOW or skip-gram with negative sampling (Mikolov et al. 2013)."""

import importlib.util
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import limits
from ..errors import InputError, require_choice, require_range
from ..i18n import _
from ..machine import CORES, in_parallel
from .corpus import Corpus
from .tuned.inputs import LONGEST_PASSAGE, aligned_rows, keep_chance, noise_table, passages_of
from .vectors import Vectors

WORDS_PER_STEP = 200_000  # for each thread, at most
PRODUCTS_PER_STEP = 800_000_000  # for each thread, at most: wide windows and long rows read fewer words
THREADED_FROM = 1_000_000  # words; below this one thread trains, and a seed repeats exactly
SMALL_VOCABULARY = 100


@dataclass(frozen=True)
class Word2VecSettings:
    """Settings left as None are chosen from the size of the text."""

    method: str = "skipgram"
    dimensions: int = 100
    window: int = 5
    negatives: int = 5
    sample: float = 1e-3  # words more frequent than this share are thinned out; 0 keeps all
    min_count: int | None = None
    epochs: int | None = None
    seed: int = 0
    rate: float | None = None
    threads: int | None = None  # at most

    def __post_init__(self) -> None:
        require_choice("method", self.method, ("skipgram", "cbow"))
        bounds: dict[str, tuple[float, float]] = {
            "dimensions": (1, 1_024), "window": (1, 50), "negatives": (1, 50), "sample": (0.0, 1.0),
            "min_count": (0, 10**9), "epochs": (1, 10_000), "seed": (0, 2**63 - 1),
            "rate": (1e-5, 0.2), "threads": (1, 64),
        }  # fmt: skip
        for name, (low, high) in bounds.items():
            if (value := getattr(self, name)) is not None:
                require_range(name, value, low, high)


def train_word2vec(text: str, **settings: Any) -> Vectors:
    """Train on `text`, a sentence or paragraph a line. The keywords are `Word2VecSettings`."""
    chosen = Word2VecSettings(**settings)
    trainer = Word2VecTrainer(Corpus.of(text), chosen)
    while not trainer.done:
        trainer.advance(chosen.threads or CORES)
    return trainer.result()


def require_numba() -> None:
    if importlib.util.find_spec("numba") is None:
        raise InputError(
            _(
                "This training needs the package numba, which is not installed here. It may not exist "
                "yet for this computer or this version of Python. One step works without it."
            )
        )


def load_kernel(dimensions: int) -> Any:
    """This takes seconds the first time that a width is used."""
    require_numba()
    from .tuned.kernel import kernel_for

    return kernel_for(dimensions)


def initial_vectors(words: int, dimensions: int, seed: int) -> np.ndarray:
    uniform = np.random.default_rng(seed).random((words, dimensions), dtype=np.float32)
    return (2 * uniform - 1) / dimensions


class Word2VecTrainer:
    def __init__(self, corpus: Corpus, settings: Word2VecSettings) -> None:
        self.corpus, self.settings = corpus, settings
        self.notes = list(corpus.notes)
        self.min_count = self._min_count()
        counts = self._frequent_counts()
        self.words: list[str] = corpus.words[: len(counts)].to_pylist()
        self.passages = passages_of(corpus.line_starts)
        self.epochs = settings.epochs or int(np.clip(2_000_000 // len(corpus.ids), 5, 200))
        self.rate = settings.rate or (0.025 if settings.method == "skipgram" else 0.05)
        self.random = np.random.default_rng([settings.seed, 1])

        self.W = aligned_rows(len(counts), settings.dimensions)
        self.C = aligned_rows(len(counts), settings.dimensions)
        self.matrix[:] = initial_vectors(len(counts), settings.dimensions, settings.seed)
        self.keep_chance = np.zeros(len(corpus.counts), np.uint32)  # out of 2³¹; rare words get 0
        self.keep_chance[: len(counts)] = 2**31 * keep_chance(counts, settings.sample)
        self.noise = noise_table(counts, self.random)

        self.passages_read = 0
        self.history: list[tuple[float, float]] = []  # (epochs done, mean loss)
        self._waiting = self.passages[:0]
        self.kernel = load_kernel(settings.dimensions)

    @property
    def matrix(self) -> np.ndarray:
        return self.W["numbers"][:, : self.settings.dimensions]

    @property
    def progress(self) -> float:
        return self.passages_read / (self.epochs * len(self.passages))

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def advance(self, threads: int = 1) -> None:
        """Read on for a moment, on at most this many threads."""
        s = self.settings
        if s.threads is None and len(self.corpus.ids) < THREADED_FROM:
            threads = 1
        threads = min(threads, s.threads or threads)
        if not len(self._waiting):
            self._waiting = self.passages[self.random.permutation(len(self.passages))]
        products_per_word = (s.window + 1) * (s.negatives + 1) * max(s.dimensions, 64)
        words = min(WORDS_PER_STEP, PRODUCTS_PER_STEP // products_per_word)
        # At least a hundred steps to a run, so that it can be watched.
        share = min(threads * words / len(self.corpus.ids), self.epochs / 100)
        count = max(1, int(share * len(self.passages)))
        batch, self._waiting = self._waiting[:count], self._waiting[count:]

        first_rate = self._rate_now()
        self.passages_read += len(batch)
        seeds = self.random.integers(2**63, size=threads)
        # Threads share W and C without locks: they seldom touch the same row at once.
        results = in_parallel(
            lambda job: self._learn(job[0], first_rate, job[1]),
            zip(np.array_split(batch, threads), seeds, strict=True),
        )
        loss, predictions = np.sum(results, axis=0)
        if predictions:
            self.history.append((self.progress * self.epochs, float(loss / predictions)))

    def result(self) -> Vectors:
        if self.done and not self.history:
            raise InputError(
                _("No two frequent words ever stood together. Lower the minimum count or use more text.")
            )
        if not np.isfinite(self.matrix).all():
            raise InputError(_("The vectors overflowed. Lower the learning rate and train again."))
        return Vectors(self.words, self.matrix.copy(), notes=tuple(self.notes))

    def _rate_now(self) -> float:
        return self.rate * max(1 - self.progress, 0.004)

    def _learn(self, passages: np.ndarray, first_rate: float, seed: int) -> tuple[float, int]:
        s = self.settings
        return self.kernel(
            self.W, self.C, self.corpus.ids, passages, self.keep_chance, self.noise,
            s.method == "skipgram", int(s.window), first_rate, self._rate_now(),
            np.uint64(seed),
            np.empty(LONGEST_PASSAGE + 1, np.uint32),
            np.empty(s.negatives + 1, np.uint32),
            np.empty((2 * s.window, s.negatives + 1), np.float32),
            aligned_rows(2 * s.window, s.dimensions),
            aligned_rows(2 * s.window, s.dimensions),
        )  # fmt: skip

    def _min_count(self) -> int:
        if self.settings.min_count is not None:
            return max(self.settings.min_count, 1)
        least = int(np.clip(self.corpus.counts[:SMALL_VOCABULARY][-1], 1, 5))
        if least < 5:
            self.notes.append(
                _("The text is small, so the minimum count was lowered to {least}.", least=least)
            )
        return least

    def _frequent_counts(self) -> np.ndarray:
        counts = self.corpus.counts[self.corpus.counts >= self.min_count]
        if len(counts) < 2:
            raise InputError(
                _(
                    "Fewer than two different words occur {least:,} or more times. "
                    "Lower the minimum count or use more text.",
                    least=self.min_count,
                )
            )
        if len(counts) * self.settings.dimensions > limits.TRAINED_NUMBERS:
            raise InputError(
                _(
                    "{words:,} words × {dimensions} dimensions is past the limit of "
                    "{limit:,} numbers. Raise the minimum count.",
                    words=len(counts),
                    dimensions=self.settings.dimensions,
                    limit=limits.TRAINED_NUMBERS,
                )
            )
        return counts
