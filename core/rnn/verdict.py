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
STANDARD_ERRORS = 3  # more than the usual two, because the best of several is put to the test

Reason = Literal["memory", "memorised", "unfinished", "nothing more"]


@dataclass(frozen=True)
class Verdict:
    losses: dict[str, float]
    winner: str
    level_with: tuple[str, ...]  # those too close to the winner to call
    with_state: str  # the best model that has a state
    without_state: str  # and the best that has none
    reason: Reason


def judge(scores: Mapping[str, np.ndarray], curves: Mapping[str, Curves]) -> Verdict:
    """`scores` has the loss at each held-out character, for COUNTS and the four cells."""
    losses = {name: float(each.mean()) for name, each in scores.items()}
    winner, *others = ranking = sorted(losses, key=losses.__getitem__)
    level_with = tuple(name for name in others if not clearly_beats(scores[winner], scores[name]))
    with_state = next(name for name in ranking if name in WITH_STATE)
    without_state = next(name for name in ranking if name not in WITH_STATE)
    reason: Reason = "nothing more"
    if winner in WITH_STATE:
        if set(level_with) <= set(WITH_STATE):
            reason = "memory"
    elif curves[with_state].memorised:
        reason = "memorised"
    elif late_gain(curves[with_state]) >= LEVEL:
        reason = "unfinished"
    return Verdict(losses, winner, level_with, with_state, without_state, reason)


def clearly_beats(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """On a short held-out text, a lead may be the luck of which characters it holds."""
    lead = theirs - ours
    return bool(lead.mean() >= max(LEVEL, STANDARD_ERRORS * lead.std() / np.sqrt(len(lead))))


def late_gain(curves: Curves) -> float:
    """How far the held-out loss fell over the last third of a run."""
    earlier = [check for check in curves.checks if check.step <= 2 * curves.checks[-1].step / 3][-1]
    return (earlier.held_out_loss or 0) - (curves.checks[-1].held_out_loss or 0)


def gains_after(split: Split, ours: np.ndarray, theirs: np.ndarray) -> str:
    """The character right after which more than half of our lead is gained, if there is one."""
    before = split.held_out[split.scored_places() - 1]
    lead = np.bincount(before, theirs - ours)
    return split.alphabet.characters[lead.argmax()] if lead.max() > lead.sum() / 2 else ""
