"""A word2vec run that keeps snapshots of a few words, for the replay."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.embeddings.samples import built_in_questions, teaching_corpus
from core.embeddings.vectors import Vectors

from ..common.jobs import Watched, training_threads
from ..common.uploads import NamedText

if TYPE_CHECKING:
    from core.embeddings.word2vec import Word2VecTrainer  # noqa: F401

SNAPSHOTS, WATCHED = 36, 30


@dataclass(frozen=True, eq=False)
class Trained:
    source: NamedText
    settings: dict
    vectors: Vectors
    history: list[tuple[float, float]]
    watched: list[str]
    snapshots: dict[str, np.ndarray]  # the watched words' vectors, by epoch
    words_read: int
    seconds: float
    stopped: bool


class WatchedRun(Watched["Word2VecTrainer"]):
    def __init__(self, source: NamedText, settings: dict) -> None:
        # Imported here, so that browsing vectors does not wait for numba.
        from core.embeddings.corpus import Corpus
        from core.embeddings.word2vec import Word2VecSettings, Word2VecTrainer

        self.source, self.settings = source, settings
        self.trainer = Word2VecTrainer(Corpus.of(source.text), Word2VecSettings(**settings))
        self.most_threads = self.trainer.threads
        words = self.trainer.words
        start = min(30, len(words) // 10)
        self.rows = list(range(start, min(len(words), start + WATCHED)))
        if source.origin is teaching_corpus:
            pairs = {word for question in built_in_questions()["man and woman"] for word in question}
            self.rows = [row for row, word in enumerate(words) if word in pairs] or self.rows
        self.snapshots = {"0": self.trainer.matrix[self.rows]}

    def advance(self) -> None:
        self.trainer.threads = min(self.most_threads, training_threads())
        self.trainer.advance()
        if self.progress >= (len(self.snapshots) / SNAPSHOTS) ** 2:  # most happens early
            self._snapshot()

    def result(self) -> Trained:
        trainer = self.trainer
        self._snapshot()
        return Trained(
            self.source,
            self.settings,
            trainer.result(),
            trainer.history,
            [trainer.words[row] for row in self.rows],
            self.snapshots,
            len(trainer.corpus.ids),
            trainer.seconds,
            stopped=not trainer.done,
        )

    def _snapshot(self) -> None:
        self.snapshots[f"{self.progress * self.trainer.epochs:.3g}"] = self.trainer.matrix[self.rows]


def warm_up() -> None:
    """Load numba and the compiled kernel."""
    from core.embeddings.word2vec import train_word2vec

    from .controls import DIMENSIONS

    train_word2vec("warm up", dimensions=DIMENSIONS.default, epochs=1)
