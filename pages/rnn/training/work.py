"""Train's and Compare's runs, as the worker sees them. Only the worker imports torch."""

import io
import zipfile
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from core.rnn.model import CharacterModel
from core.rnn.plan import Split
from core.rnn.storage import save_model

from ...runtime.kept import Outcome
from .results import ContestAbout, ContestInputs, RunAbout, RunInputs, RunSoFar
from .source import Source

if TYPE_CHECKING:
    from core.rnn.contest import Contest
    from core.rnn.tuned.trainer import RnnTrainer

SAMPLE_LENGTH, SAMPLE_TEMPERATURE = 150, 0.8


@cache
def warm_up() -> None:
    from core.rnn.training import train_rnn

    train_rnn("ab", steps=1, hidden=1)  # torch loads much of itself only when an optimiser first steps


def _use_threads(threads: int) -> None:
    """Runs with different shares of the cores take turns in one process."""
    import torch

    if torch.get_num_threads() != threads:
        torch.set_num_threads(threads)


def _read(source: Source) -> Generator[None, None, Split]:
    text = source.read()
    yield
    return (yield from Split.in_steps(text))


class Training:
    def __init__(self, source: Source, inputs: RunInputs, *, threads: int) -> None:
        warm_up()  # here, loading does not count towards the time left
        self.source, self.inputs, self.threads = source, inputs, threads
        self.trainer: RnnTrainer | None = None  # None while the text is read
        self.samples: list[str] = []
        self._steps = self._run()

    @property
    def progress(self) -> float:
        return self.trainer.progress if self.trainer else 0.0

    @property
    def done(self) -> bool:
        return self.trainer is not None and self.trainer.done

    def advance(self) -> None:
        _use_threads(self.threads)
        next(self._steps, None)

    def _run(self) -> Iterator[None]:
        from core.rnn.tuned.trainer import RnnTrainer

        self.trainer = trainer = RnnTrainer((yield from _read(self.source)), self.inputs.settings)
        while not trainer.done:
            yield
            trainer.advance()
            del self.samples[len(trainer.curves.checks) :]  # a timed run may have started again, smaller
            if len(trainer.curves.checks) > len(self.samples):
                self.samples.append(self._write(trainer.checked_model()))

    def _write(self, model: CharacterModel) -> str:
        start = "" if "\n" in model.alphabet.characters else model.prefix
        seed = self.inputs.settings.seed + len(self.samples)
        return start + model.generate(start, SAMPLE_LENGTH, temperature=SAMPLE_TEMPERATURE, seed=seed)

    def snapshot(self) -> RunSoFar | None:
        if self.trainer is None or not self.samples:
            return None
        about = RunAbout(self.inputs, self.trainer.curves, tuple(self.samples), stopped=not self.done)
        return RunSoFar(about, self.trainer.since_last_check)

    def result(self) -> Outcome | None:
        """A run that was stopped before it had measured a single step leaves nothing."""
        so_far = self.snapshot()
        if self.trainer is None or so_far is None or not (self.done or len(self.samples) > 1):
            return None
        model = replace(self.trainer.result(), credit=self.source.title)
        name = f"{model.cell.upper()} {model.hidden_units} · {self.source.title} · {self.trainer.step}"
        return Outcome(name, save_model(model), so_far.about)


class Comparing:
    def __init__(self, source: Source, inputs: ContestInputs, *, threads: int) -> None:
        warm_up()  # here, loading does not count towards the time left
        self.source, self.inputs, self.threads = source, inputs, threads
        self.contest: Contest | None = None  # None while the text is read
        self._steps = self._run()

    @property
    def progress(self) -> float:
        return self.contest.progress if self.contest else 0.0

    @property
    def done(self) -> bool:
        return self.contest is not None and self.contest.done

    def advance(self) -> None:
        _use_threads(self.threads)
        next(self._steps, None)

    def _run(self) -> Iterator[None]:
        from core.rnn.contest import Contest

        self.contest = Contest((yield from _read(self.source)), self.inputs.steps, self.inputs.seed)
        while not self.contest.done:
            yield
            self.contest.advance()

    def snapshot(self) -> ContestAbout:
        trainers = self.contest.trainers if self.contest else []
        return ContestAbout(self.inputs, tuple(each.curves for each in trainers if each.curves.checks))

    def result(self) -> Outcome | None:
        """Half a contest would not be a fair one."""
        if self.contest is None or not self.done:
            return None
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for trainer in self.contest.trainers:
                cell, model = trainer.settings.cell, replace(trainer.result(), credit=self.source.title)
                # An entry made from a ZipInfo has no date, so that equal results are equal files.
                archive.writestr(zipfile.ZipInfo(f"{cell}.safetensors"), save_model(model))
                with archive.open(zipfile.ZipInfo(f"{cell}.npy"), "w") as file:
                    np.save(file, trainer.held_out_losses.astype(np.float32))
        name = f"{self.source.title} · {self.inputs.steps}"
        return Outcome(name, buffer.getvalue(), self.snapshot())
