"""Train word vectors by CBOW or skip-gram with negative sampling (Mikolov et al. 2013)."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import limits
from ..errors import InputError, require_choice, require_range
from ..machine import CORES, in_parallel
from .corpus import Corpus
from .kernel import learn_passages
from .simd import aligned_rows
from .vectors import Vectors

LONGEST_PASSAGE = 1_000  # words; a longer line is cut into passages
WORDS_PER_STEP = 200_000  # for each thread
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
    threads: int | None = None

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
        trainer.advance()
    return trainer.result()


def initial_vectors(words: int, dimensions: int, seed: int) -> np.ndarray:
    uniform = np.random.default_rng(seed).random((words, dimensions), dtype=np.float32)
    return (2 * uniform - 1) / dimensions


class Word2VecTrainer:
    def __init__(self, corpus: Corpus, settings: Word2VecSettings) -> None:
        self.corpus, self.settings = corpus, settings
        self.notes: list[str] = []
        counts = self._frequent_counts()
        self.words: list[str] = corpus.words[: len(counts)].to_pylist()
        self.passages = _passages(corpus.line_starts)
        self.epochs = settings.epochs or int(np.clip(2_000_000 // len(corpus.ids), 5, 200))
        self.threads = settings.threads or (CORES if len(corpus.ids) >= THREADED_FROM else 1)
        self.rate = settings.rate or (0.025 if settings.method == "skipgram" else 0.05)
        self.random = np.random.default_rng([settings.seed, 1])

        self.W = aligned_rows(len(counts), settings.dimensions)
        self.C = aligned_rows(len(counts), settings.dimensions)
        self.matrix[:] = initial_vectors(len(counts), settings.dimensions, settings.seed)
        self.keep_chance = np.zeros(len(corpus.counts), np.uint32)  # out of 2³¹; rare words get 0
        self.keep_chance[: len(counts)] = 2**31 * _keep_chance(counts, settings.sample)
        self.noise = _noise_table(counts, self.random)

        self.passages_read, self.seconds = 0, 0.0
        self.history: list[tuple[float, float]] = []  # (epochs done, mean loss)
        self._waiting = self.passages[:0]

    @property
    def matrix(self) -> np.ndarray:
        return self.W["numbers"][:, : self.settings.dimensions]

    @property
    def progress(self) -> float:
        return self.passages_read / (self.epochs * len(self.passages))

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def advance(self) -> None:
        """Read on for a few hundred thousand words at most."""
        began = time.perf_counter()
        if not len(self._waiting):
            self._waiting = self.passages[self.random.permutation(len(self.passages))]
        # At least a hundred steps to a run, so that it can be watched.
        share = min(self.threads * WORDS_PER_STEP / len(self.corpus.ids), self.epochs / 100)
        count = max(1, int(share * len(self.passages)))
        batch, self._waiting = self._waiting[:count], self._waiting[count:]

        first_rate = self._rate_now()
        self.passages_read += len(batch)
        seeds = self.random.integers(2**63, size=self.threads)
        # Threads share W and C without locks: they seldom touch the same row at once.
        results = in_parallel(
            lambda job: self._learn(job[0], first_rate, job[1]),
            zip(np.array_split(batch, self.threads), seeds, strict=True),
        )
        loss, predictions = np.sum(results, axis=0)
        if predictions:
            self.history.append((self.progress * self.epochs, loss / predictions))
        self.seconds += time.perf_counter() - began

    def result(self) -> Vectors:
        if self.done and not self.history:
            raise InputError(
                "No two frequent words ever stood together. Lower the minimum count or use more text."
            )
        if not np.isfinite(self.matrix).all():
            raise InputError("The vectors overflowed. Lower the learning rate and train again.")
        return Vectors(self.words, self.matrix.copy(), notes=tuple(self.notes))

    def _rate_now(self) -> float:
        return self.rate * max(1 - self.progress, 0.004)

    def _learn(self, passages: np.ndarray, first_rate: float, seed: int) -> tuple[float, int]:
        s = self.settings
        return learn_passages(
            self.W, self.C, self.corpus.ids, passages, self.keep_chance, self.noise,
            s.method == "skipgram", int(s.window), first_rate, self._rate_now(),
            np.uint64(seed),
            np.empty(LONGEST_PASSAGE + 1, np.uint32),
            np.empty(s.negatives + 1, np.uint32),
            np.empty((2 * s.window, s.negatives + 1), np.float32),
            aligned_rows(2 * s.window, s.dimensions),
            aligned_rows(2 * s.window, s.dimensions),
        )  # fmt: skip

    def _frequent_counts(self) -> np.ndarray:
        counts, min_count = self.corpus.counts, self.settings.min_count
        if min_count is None:
            min_count = int(np.clip(counts[:SMALL_VOCABULARY][-1], 1, 5))
            if min_count < 5:
                self.notes.append(f"The text is small, so the minimum count was lowered to {min_count}.")
        counts = counts[counts >= min_count]
        if len(counts) < 2:
            raise InputError(
                f"Fewer than two different words occur {max(min_count, 1)} or more times. "
                "Lower the minimum count or use more text."
            )
        if len(counts) * self.settings.dimensions > limits.TRAINED_NUMBERS:
            raise InputError(
                f"{len(counts):,} words × {self.settings.dimensions} dimensions is past the limit of "
                f"{limits.TRAINED_NUMBERS:,} numbers. Raise the minimum count."
            )
        return counts


def _passages(line_starts: np.ndarray) -> np.ndarray:
    """The (start, end) of every line, with long lines cut up so that none of them is lost."""
    if np.diff(line_starts).max() < 2:
        raise InputError("Every line holds a single word, so no word has neighbours. Use sentences.")
    long = np.flatnonzero(np.diff(line_starts) > LONGEST_PASSAGE)
    cuts = [np.arange(line_starts[i], line_starts[i + 1], LONGEST_PASSAGE)[1:] for i in long]
    bounds = np.sort(np.concatenate([line_starts, *cuts]))
    return np.column_stack([bounds[:-1], bounds[1:]])


def _keep_chance(counts: np.ndarray, sample: float) -> np.ndarray:
    """√(t/f) + t/f for a word of frequency f. Words seen under ten times are always kept."""
    if not sample:
        return np.ones(len(counts))
    ratio = max(sample * counts.sum(), 4) / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)


def _noise_table(counts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Words in random order, each as often as count^¾."""
    weights = counts**0.75
    size = np.clip(30 * len(counts), 200_000, 10_000_000)
    copies = np.maximum(1, np.round(size * weights / weights.sum())).astype(np.int64)
    return random.permutation(np.repeat(np.arange(len(counts), dtype=np.uint32), copies))
