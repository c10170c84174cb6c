"""The three kinds of run. They are made in the worker process, and advance in short steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np

from core.embeddings.findings import write_findings
from core.embeddings.labelled import Labelled, from_table, made_up
from core.embeddings.objectives import experiment
from core.embeddings.one_step import EPOCHS, TinyModel, TinySettings
from core.embeddings.projection import pca
from core.embeddings.samples import teaching_pairs
from core.embeddings.steps import BACKGROUND, Steps, aside, read_corpus, scaled
from core.embeddings.vectors import Vectors, save_vectors
from core.embeddings.word2vec import Word2VecSettings, Word2VecTrainer, load_kernel
from core.i18n import _
from core.tables import open_table

from ...runtime.kept import Kept, Outcome
from ..learning_settings import METHOD_NAMES
from ..learning_state import (
    ExperimentInputs,
    FindingsAbout,
    LabelledAbout,
    Points,
    Replay,
    TinyAbout,
    TrainedAbout,
    TrainInputs,
)
from .texts import TrainingText

SNAPSHOTS, WATCHED, CURVE_POINTS = 30, 20, 150


class SteppedRun(ABC):
    """Work that is written as a generator, which yields its progress after each short step."""

    def __init__(self, threads: int) -> None:
        self.threads, self.progress, self.done = threads, 0.0, False
        self._steps = self.steps()

    def advance(self) -> None:
        try:
            self.progress = next(self._steps)
        except StopIteration:
            self.progress, self.done = 1.0, True

    def snapshot(self) -> Any:
        return None

    @abstractmethod
    def steps(self) -> Steps[None]: ...

    @abstractmethod
    def result(self) -> Outcome | None: ...


class TinyRun(SteppedRun):
    def __init__(self, settings: TinySettings, threads: int) -> None:
        super().__init__(threads)
        self.model = TinyModel(settings)
        self.places = [_points(self.model.W)]
        self.losses = [(0, self.model.loss())]

    def steps(self) -> Steps[None]:
        for epoch in range(1, EPOCHS + 1):
            self.model.learn_epoch()
            self.losses.append((epoch, self.model.loss()))
            self.places.append(_points(self.model.W))
            yield epoch / EPOCHS

    def result(self) -> Outcome | None:
        if not self.done:
            return None
        model = self.model
        replay = Replay(tuple(model.words), tuple(range(EPOCHS + 1)), tuple(self.places), tuple(self.losses))
        vectors = Vectors(model.words, model.W.astype(np.float32))
        return Outcome(_("One step"), save_vectors(vectors), TinyAbout(model.settings, replay))


class TextRun(SteppedRun):
    def __init__(self, text: TrainingText, settings: Word2VecSettings, threads: int) -> None:
        super().__init__(threads)
        self.text, self.settings = text, settings
        self.trainer: Word2VecTrainer | None = None
        self.rows: list[int] = []  # of the words that are watched
        self.snapshots: dict[float, np.ndarray] = {}  # their vectors, by epoch

    def steps(self) -> Steps[None]:
        corpus = yield from read_corpus((yield from aside(self.text.read)))
        trainer = self.trainer = yield from aside(Word2VecTrainer, corpus, self.settings)
        self.rows = self._paired_rows(trainer.words) or _telling_rows(len(trainer.words))
        while not trainer.done:
            if trainer.progress >= (len(self.snapshots) / SNAPSHOTS) ** 2:  # most happens early
                self.snapshots[trainer.progress * trainer.epochs] = trainer.matrix[self.rows]
            yield trainer.progress
            trainer.advance(self.threads)

    def snapshot(self) -> Points | None:
        """The loss so far."""
        if self.trainer is None or not self.trainer.history:
            return None
        history = self.trainer.history
        parts = np.array_split(history, min(len(history), CURVE_POINTS))
        return _points(part.mean(axis=0) for part in parts)

    def result(self) -> Outcome | None:
        trainer = self.trainer
        if trainer is None:
            return None
        vectors, losses = trainer.result(), self.snapshot()
        if losses is None:
            return None
        last = vectors.matrix[self.rows]
        snapshots = {**self.snapshots, trainer.progress * trainer.epochs: last}
        # Every snapshot is centred and drawn on the axes of the last, so that only the words move.
        directions = pca(last).directions
        replay = Replay(
            tuple(vectors.words[row] for row in self.rows),
            tuple(snapshots),
            tuple(_points((rows - rows.mean(axis=0)) @ directions.T) for rows in snapshots.values()),
            losses,
            paired=bool(self._paired_rows(trainer.words)),
        )
        inputs = TrainInputs(self.text.identity, self.settings)
        about = TrainedAbout(
            inputs, replay, len(trainer.corpus.ids), trainer.min_count, trainer.epochs, trainer.done
        )
        method = METHOD_NAMES[self.settings.method]
        return Outcome(
            _("{method}: {text}", method=method, text=self.text.name), save_vectors(vectors), about
        )

    def _paired_rows(self, words: list[str]) -> list[int]:
        if self.text.language is None:
            return []
        pairs = teaching_pairs(self.text.language)["man and woman"]
        return [words.index(word) for pair in pairs if set(pair) <= set(words) for word in pair]


class ExperimentRun(SteppedRun):
    def __init__(self, inputs: ExperimentInputs, table: Kept[LabelledAbout] | None, threads: int) -> None:
        super().__init__(threads)
        self.inputs, self.table = inputs, table
        self.outcome: Outcome | None = None

    def steps(self) -> Steps[None]:
        sets, findings = (yield from aside(self._read)), []
        for place, data in enumerate(sets):
            steps = experiment(data, self.inputs.seed)
            findings.append((yield from scaled(steps, place / len(sets), (place + 1) / len(sets))))
        name = _("Made-up reviews") if self.table is None else self.table.name
        self.outcome = Outcome(name, write_findings(findings), FindingsAbout(self.inputs))

    def _read(self) -> list[Labelled]:
        inputs, table = self.inputs, self.table
        if table is None or inputs.columns is None:
            # With the giveaway and without, so that its switch needs no second run.
            return [made_up(inputs.texts, giveaway, inputs.seed) for giveaway in (True, False)]
        frame = open_table(table.content(), table.about.options).frame
        return [from_table(frame, *inputs.columns, inputs.seed)]

    def result(self) -> Outcome | None:
        return self.outcome


def warm_up(dimensions: int) -> None:
    """Load numba and the kernel, without holding up the runs that are under way."""
    BACKGROUND.submit(load_kernel, dimensions)


def _telling_rows(count: int) -> list[int]:
    """Frequent words, but not the very commonest, which go with everything."""
    start = min(30, count // 10)
    return list(range(start, min(count, start + WATCHED)))


def _points(rows: Iterable[Any]) -> Points:
    return tuple((float(f"{x:.5g}"), float(f"{y:.5g}")) for x, y in rows)
