"""Train every kind of network on one split, for the same number of steps."""

from .cells import STEPS
from .model import CharacterModel
from .plan import RnnSettings, Split
from .training import RnnTrainer


class Contest:
    def __init__(self, split: Split, steps: int, seed: int) -> None:
        self.split = split
        self.waiting = [RnnSettings(cell, steps=steps, seed=seed, hidden=128, batch=32) for cell in STEPS]
        self.models: dict[str, CharacterModel] = {}
        self.trainer: RnnTrainer | None = None

    @property
    def progress(self) -> float:
        trainer = self.trainer
        return (len(self.models) + (trainer.progress if trainer else 0)) / len(STEPS)

    @property
    def done(self) -> bool:
        return len(self.models) == len(STEPS)

    def advance(self) -> None:
        self.trainer = trainer = self.trainer or RnnTrainer(self.split, self.waiting.pop(0))
        trainer.advance()
        if trainer.done:
            self.models = {**self.models, trainer.settings.cell: trainer.result()}
            self.trainer = None

    def result(self) -> dict[str, CharacterModel]:
        return self.models
