"""A whole run, in short steps: choose a plan, train, measure now and then, and keep the best weights."""

import copy
import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property
from statistics import fmean

import numpy as np

from ..alphabet import count_words
from ..curves import Check, Curves
from ..model import CharacterModel
from ..plan import QUICK_CHECK, Plan, RnnSettings, Split, opening
from .budget import plan_within_time
from .learner import Learner
from .network import Network
from .scoring import score

CHECKS = 20  # in a run, besides the early ones
COUNTED_CHARACTERS = 2_000_000  # the words of a longer text take too long to count


class RnnTrainer:
    def __init__(self, split: Split, settings: RnnSettings) -> None:
        self.split, self.settings = split, settings
        self.curves: Curves | None = None  # None while a timed run chooses its plan
        self.held_out_losses = np.zeros(0)  # at each of `Split.scored_places`, once the run is done
        self.step, self.done = 0, False
        self._work = self._run()

    @property
    def progress(self) -> float:
        if self.done:
            return 1.0
        return 0.97 * self.step / self.curves.steps if self.curves else 0.0

    def advance(self) -> None:
        """One update, or one piece of a measurement."""
        next(self._work, None)

    def checked_model(self) -> CharacterModel:
        """The weights that the last check measured."""
        return CharacterModel(
            self.settings.cell, self.split.alphabet, self._checked.arrays(), prefix=self._prefix
        )

    def result(self) -> CharacterModel:
        """The weights that did best on held-out text. Until the end, their loss is a quick check's."""
        assert self.curves, "a run has no weights before its plan is chosen"
        loss = self.curves.held_out_loss if self.done else self.curves.kept.held_out_loss
        words = count_words(self.split.text) if len(self.split.text) <= COUNTED_CHARACTERS else None
        weights = self._best.arrays()
        return CharacterModel(self.settings.cell, self.split.alphabet, weights, loss, "", self._prefix, words)

    @cached_property
    def _prefix(self) -> str:
        return opening(self.split.text)

    def _run(self) -> Iterator[None]:
        plan = Plan.suiting(self.split, self.settings)
        if self.settings.steps is None:
            plan = yield from plan_within_time(self.split, self.settings)
        self.curves = Curves(self.settings.cell, len(self.split.alphabet), plan.hidden, plan.steps)
        yield from self._train(Learner(self.split, self.settings, plan))
        if len(self.split.held_out):
            self.held_out_losses = yield from score(self._best, *self.split.lanes())
            self.curves = replace(self.curves, held_out_loss=float(self.held_out_losses.mean()))
        self.done = True

    def _train(self, learner: Learner) -> Iterator[None]:
        assert self.curves
        untrained, steps = copy.deepcopy(learner.network), learner.plan.steps
        updates: list[tuple[float, float]] = []  # each step's loss and gradient length since the last check
        for step in range(1, steps + 1):
            loss, length = learner.update()
            if step == 1:  # both were measured before the weights moved
                yield from self._check(0, untrained, [(loss, length)])
            updates.append((loss, length))
            self.step, last = step, self.curves.checks[-1].step
            if 0 < self.settings.clip < length:
                self.curves = replace(self.curves, clipped_steps=self.curves.clipped_steps + 1)
            yield
            # A short text is at its best early, so checks start close together.
            is_due = step == steps or step - last >= min(0.3 * last + 4, max(4, steps / CHECKS))
            if is_due or not math.isfinite(loss + length):
                yield from self._check(step, copy.deepcopy(learner.network), updates)
                updates = []
            if self.curves.overflowed_at is not None:
                return

    def _check(self, step: int, network: Network, updates: list[tuple[float, float]]) -> Iterator[None]:
        """Add a point to the curves, and keep the weights if they are the best so far."""
        assert self.curves
        held_out = yield from self._quick_loss(network)
        is_finite = np.isfinite([*np.ravel(updates), held_out or 0]).all()
        if not (is_finite and all(weight.isfinite().all() for weight in network.parameters())):
            self.curves = replace(self.curves, overflowed_at=step)
            return
        losses, lengths = zip(*updates, strict=True)
        check = Check(step, fmean(losses), held_out, max(lengths))
        if step == 0 or held_out is None or held_out < (self.curves.kept.held_out_loss or 0):
            self._best, self.curves = network, replace(self.curves, kept_step=step)
        self._checked, self.curves = network, replace(self.curves, checks=(*self.curves.checks, check))

    def _quick_loss(self, network: Network) -> Generator[None, None, float | None]:
        if not len(self.split.held_out):
            return None
        losses = yield from score(network, *self._quick_lanes)
        return float(losses.mean())

    @cached_property
    def _quick_lanes(self) -> tuple[np.ndarray, np.ndarray]:
        return self.split.lanes(QUICK_CHECK)
