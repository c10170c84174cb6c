"""Who won a contest, and why, as far as its results show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .curves import Curves
from .plan import Split

COUNTS = "counts"
WITH_STATE = ("rnn", "gru", "lstm")
LEVEL = 0.01  # nats; another seed can change a loss by this much

Reason = Literal["memory", "memorised", "unfinished", "nothing more"]


@dataclass(frozen=True)
class Verdict:
    winner: str
    level_with: tuple[str, ...]  # those too close to the winner to call
    with_state: str  # the best model that has a state
    without_state: str  # and the best that has none
    reason: Reason


def judge(losses: Mapping[str, float], curves: Mapping[str, Curves]) -> Verdict:
    """`losses` has the four cells and COUNTS; `curves` has the four cells."""
    ranking = sorted(losses, key=losses.__getitem__)
    winner = ranking[0]
    level_with = tuple(name for name in ranking[1:] if losses[name] - losses[winner] < LEVEL)
    with_state = next(name for name in ranking if name in WITH_STATE)
    without_state = next(name for name in ranking if name not in WITH_STATE)
    run = curves[with_state]
    reason: Reason
    if losses[with_state] <= losses[without_state] - LEVEL:
        reason = "memory"
    elif winner in WITH_STATE:
        reason = "nothing more"
    elif run.memorised:
        reason = "memorised"
    elif late_gain(run) >= LEVEL:
        reason = "unfinished"
    else:
        reason = "nothing more"
    return Verdict(winner, level_with, with_state, without_state, reason)


def late_gain(curves: Curves) -> float:
    """How far the held-out loss fell over the last third of a run."""
    earlier = [check for check in curves.checks if check.step <= 2 * curves.checks[-1].step / 3][-1]
    return (earlier.held_out_loss or 0) - (curves.checks[-1].held_out_loss or 0)


def loss_after_each(split: Split, losses: np.ndarray) -> np.ndarray:
    """The held-out loss, shared out among the characters that had just been read. Its sum is the loss."""
    before = split.held_out[split.scored_places() - 1]
    return np.bincount(before, losses, minlength=len(split.alphabet)) / len(losses)
