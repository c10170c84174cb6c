"""Train a character model: predict each next character, and descend on the cross-entropy."""

from typing import Any

from ..errors import InputError
from ..i18n import _
from .model import CharacterModel
from .plan import RnnSettings, Split
from .tuned.trainer import RnnTrainer


def train_rnn(text: str, **settings: Any) -> CharacterModel:
    """Train on `text` and return the model. The keywords are those of `RnnSettings`."""
    trainer = run_to_the_end(text, **settings)
    if trainer.curves.overflowed_at is not None:
        raise InputError(_("The gradient overflowed. Lower the learning rate and train again."))
    return trainer.result()


def run_to_the_end(text: str, **settings: Any) -> RnnTrainer:
    """As `train_rnn`. The trainer's `.result()` is the model, and its `.curves` say how the run went."""
    chosen = RnnSettings(**settings)
    trainer = RnnTrainer(Split.of(text, chosen.held_out), chosen)
    while not trainer.done:
        trainer.advance()
    return trainer
