"""Train every kind of network on one split, for the same number of steps."""

from .cells import STEPS
from .plan import CONTEST_BATCH, CONTEST_HIDDEN, RnnSettings, Split
from .tuned.trainer import RnnTrainer


class Contest:
    def __init__(self, split: Split, steps: int, seed: int) -> None:
        self.trainers = [
            RnnTrainer(
                split, RnnSettings(cell, steps=steps, seed=seed, hidden=CONTEST_HIDDEN, batch=CONTEST_BATCH)
            )
            for cell in STEPS
        ]

    @property
    def progress(self) -> float:
        return sum(trainer.progress for trainer in self.trainers) / len(self.trainers)

    @property
    def done(self) -> bool:
        return all(trainer.done for trainer in self.trainers)

    def advance(self) -> None:
        """The networks take turns, so that they can be watched side by side."""
        running = [trainer for trainer in self.trainers if not trainer.done]
        min(running, key=lambda trainer: trainer.step).advance()
