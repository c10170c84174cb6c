"""Train's and Compare's runs, as the worker sees them. Only the worker imports torch."""

import io
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np

from core.rnn.plan import Split
from core.rnn.storage import save_model

from ...runtime.kept import Outcome
from .results import ContestAbout, ContestInputs, RunAbout, RunInputs
from .source import Source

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


class Training:
    def __init__(self, source: Source, inputs: RunInputs, *, threads: int) -> None:
        from core.rnn.tuned.trainer import RnnTrainer

        warm_up()  # here, loading does not count towards the time left
        self.source, self.inputs, self.threads = source, inputs, threads
        self.trainer = RnnTrainer(Split.of(source.read()), inputs.settings)
        self.samples: list[str] = []

    @property
    def progress(self) -> float:
        return self.trainer.progress

    @property
    def done(self) -> bool:
        return self.trainer.done

    def advance(self) -> None:
        _use_threads(self.threads)
        self.trainer.advance()
        if self.trainer.curves and len(self.trainer.curves.checks) > len(self.samples):
            model = self.trainer.checked_model()
            start = "" if "\n" in model.alphabet.characters else model.prefix
            seed = self.inputs.settings.seed + len(self.samples)
            self.samples.append(
                start + model.generate(start, SAMPLE_LENGTH, temperature=SAMPLE_TEMPERATURE, seed=seed)
            )

    def snapshot(self) -> RunAbout | None:
        if self.trainer.curves is None or not self.samples:
            return None
        return RunAbout(self.inputs, self.trainer.curves, tuple(self.samples), stopped=not self.done)

    def result(self) -> Outcome | None:
        """A run that was stopped before it had measured a single step leaves nothing."""
        about = self.snapshot()
        if about is None or (about.stopped and about.curves.checks[-1].step == 0):
            return None
        model = replace(self.trainer.result(), credit=self.source.title)
        name = f"{model.cell.upper()} {model.hidden_units} · {self.source.title} · {self.trainer.step}"
        return Outcome(name, save_model(model), about)


class Comparing:
    def __init__(self, source: Source, inputs: ContestInputs, *, threads: int) -> None:
        from core.rnn.contest import Contest

        warm_up()  # here, loading does not count towards the time left
        self.source, self.inputs, self.threads = source, inputs, threads
        self.contest = Contest(Split.of(source.read()), inputs.steps, inputs.seed)

    @property
    def progress(self) -> float:
        return self.contest.progress

    @property
    def done(self) -> bool:
        return self.contest.done

    def advance(self) -> None:
        _use_threads(self.threads)
        self.contest.advance()

    def snapshot(self) -> ContestAbout:
        begun = (each.curves for each in self.contest.trainers if each.curves and each.curves.checks)
        return ContestAbout(self.inputs, tuple(begun))

    def result(self) -> Outcome | None:
        """Half a contest would not be a fair one."""
        if not self.done:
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
