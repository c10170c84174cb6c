"""Training runs as the page sees them. torch is imported only when one starts."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from core.rnn.model import CharacterModel
from core.rnn.plan import RnnSettings, Split

from ..common.jobs import Watched, training_threads
from ..common.uploads import NamedText

if TYPE_CHECKING:
    from core.rnn.contest import Contest  # noqa: F401
    from core.rnn.training import Check, RnnTrainer  # noqa: F401

HELICOPTER = "想要有直升机"
HELICOPTER_SETTINGS = {"cell": "rnn", "hidden": 8, "steps": 120, "rate": 3.0}


@dataclass(frozen=True, eq=False)
class Trained:
    source: NamedText
    settings: RnnSettings
    model: CharacterModel
    learned_from: str
    history: list["Check"]
    best: "Check | None"
    samples: list[tuple[int, str]]  # (step, text)
    note: str
    stopped: bool


class Threads:
    """Keeps a run to its share of the cores. A run of fixed steps keeps one number, so that it repeats."""

    def __init__(self, fixed: bool) -> None:
        self.fixed, self.count = fixed, training_threads()

    def apply(self) -> None:
        import torch

        self.count = self.count if self.fixed else training_threads()
        if torch.get_num_threads() != self.count:
            torch.set_num_threads(self.count)


class WatchedRun(Watched["RnnTrainer"]):
    def __init__(self, source: NamedText, settings: RnnSettings) -> None:
        from core.rnn.training import RnnTrainer

        self.source, self.threads = source, Threads(fixed=settings.steps is not None)
        self.trainer = RnnTrainer(Split.of(source.text), settings)
        self.samples: list[tuple[int, str]] = []

    def advance(self) -> None:
        trainer, checks = self.trainer, len(self.trainer.history)
        self.threads.apply()
        trainer.advance()
        if len(trainer.history) > checks:
            model = trainer.model_now()
            self.samples.append(
                (trainer.step, model.prefix + model.generate(model.prefix, 70, temperature=0.7))
            )

    def result(self) -> Trained:
        trainer = self.trainer
        model = replace(trainer.result(), credit=self.source.name)
        note = trainer.plan.note
        return Trained(
            self.source,
            trainer.settings,
            model,
            trainer.split.text,
            trainer.history,
            trainer.best,
            self.samples,
            note,
            not self.done,
        )


@dataclass(frozen=True, eq=False)
class Entries:
    source: NamedText
    steps: int
    seed: int
    models: dict[str, CharacterModel]


class WatchedContest(Watched["Contest"]):
    def __init__(self, source: NamedText, steps: int, seed: int) -> None:
        from core.rnn.contest import Contest

        self.trainer, self.threads = Contest(Split.of(source.text), steps, seed), Threads(fixed=True)
        self.entries = Entries(source, steps, seed, {})

    def advance(self) -> None:
        self.threads.apply()
        self.trainer.advance()

    def result(self) -> Entries:
        return replace(self.entries, models=self.trainer.result())


@cache
def helicopter() -> CharacterModel:
    """Trained on the spot, and small enough that every number fits on the screen."""
    from core.rnn.training import train_rnn

    return replace(train_rnn(HELICOPTER, **HELICOPTER_SETTINGS), prefix=HELICOPTER[:3], credit=HELICOPTER)
