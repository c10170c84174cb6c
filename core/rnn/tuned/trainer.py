"""A whole run, in short steps: train, measure now and then, and keep the best weights."""

import copy
import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from time import thread_time  # stands still while other runs and other programs have their turn

import numpy as np

from ..alphabet import count_words
from ..curves import Check, Curves
from ..model import CharacterModel
from ..plan import DEFAULT_SECONDS, QUICK_CHECK, Plan, RnnSettings, Split, opening
from .budget import Trial
from .learner import Learner
from .network import Network
from .scoring import score

CHECKS = 20  # in a run, besides the early ones
COUNTED_CHARACTERS = 2_000_000  # the words of a longer text take too long to count


class RnnTrainer:
    def __init__(self, split: Split, settings: RnnSettings) -> None:
        self.split, self.settings = split, settings
        self.held_out_losses = np.zeros(0)  # at each of `Split.scored_places`, once the run is done
        self.done = False
        self._begin(Plan.suiting(split, settings))
        self._work = self._run()

    @property
    def progress(self) -> float:
        return 1.0 if self.done else 0.97 * self.step / self.curves.steps

    @property
    def step(self) -> int:
        return self._learner.step

    @property
    def since_last_check(self) -> Check | None:
        """A passing point for the training curve, which keeps it moving between two checks."""
        if not self._updates or not np.isfinite(self._updates).all():
            return None
        losses, lengths = zip(*self._updates, strict=True)
        return Check(self.step, fmean(losses), None, max(lengths))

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
        loss = self.curves.held_out_loss if self.done else self.curves.kept.held_out_loss
        words = count_words(self.split.text) if len(self.split.text) <= COUNTED_CHARACTERS else None
        weights = self._best.arrays()
        return CharacterModel(self.settings.cell, self.split.alphabet, weights, loss, "", self._prefix, words)

    @cached_property
    def _prefix(self) -> str:
        return opening(self.split.text)

    def _begin(self, plan: Plan) -> None:
        self._learner = Learner(self.split, self.settings, plan)
        self._best = self._checked = copy.deepcopy(self._learner.network)
        self._updates: list[tuple[float, float]] = []  # each loss and gradient length since the last check
        self.curves = Curves(self.settings.cell, len(self.split.alphabet), plan.hidden, plan.steps)

    def _run(self) -> Iterator[None]:
        if self.settings.steps is None:
            yield from self._fit_into(self.settings.seconds or DEFAULT_SECONDS)
        while self.step < self.curves.steps and self.curves.overflowed_at is None:
            yield from self._record(*self._learner.update())
        if len(self.split.held_out):
            self.held_out_losses = yield from score(self._best, *self.split.lanes())
            self.curves = replace(self.curves, held_out_loss=float(self.held_out_losses.mean()))
        self.done = True

    def _fit_into(self, seconds: float) -> Iterator[None]:
        """Where the time allows too few steps, start again with a smaller network."""
        plan, trial = self._learner.plan, Trial(seconds)
        yield from self._time_first_steps(trial)
        smaller = plan.shrunk_for(trial.affordable)
        if self.settings.hidden is None and smaller != plan:
            self._begin(smaller)
            yield from self._time_first_steps(Trial(seconds - sum(trial.times)))

    def _time_first_steps(self, trial: Trial) -> Iterator[None]:
        """They are real steps, so that the curve starts at once. Each improves the number planned."""
        longest = self._learner.plan
        while not trial.is_over and self.curves.overflowed_at is None:
            began = thread_time()
            loss, length = self._learner.update()
            trial.times.append(thread_time() - began)
            self._learner.plan = longest.stopping_at(trial.affordable)
            self.curves = replace(self.curves, steps=self._learner.plan.steps)
            yield from self._record(loss, length)

    def _record(self, loss: float, length: float) -> Iterator[None]:
        """Take note of the step just taken, and make a check if one is due."""
        self._updates.append((loss, length))
        if self.step == 1:  # both were measured before the weights moved
            yield from self._check(0, self._best)
        if 0 < self.settings.clip < length:
            self.curves = replace(self.curves, clipped_steps=self.curves.clipped_steps + 1)
        yield
        # A short text is at its best early, so checks start close together.
        steps, last = self.curves.steps, self.curves.checks[-1].step
        is_due = self.step == steps or self.step - last >= min(0.3 * last + 4, max(8, steps / CHECKS))
        if is_due or not math.isfinite(loss + length):
            yield from self._check(self.step, copy.deepcopy(self._learner.network))
            self._updates = []

    def _check(self, step: int, network: Network) -> Iterator[None]:
        """Add a point to the curves, and keep the weights if they are the best so far."""
        held_out = yield from self._quick_loss(network)
        check = self.since_last_check
        has_finite_weights = all(weight.isfinite().all() for weight in network.parameters())
        if check is None or not (has_finite_weights and math.isfinite(held_out or 0)):
            self.curves = replace(self.curves, overflowed_at=step)
            return
        check = replace(check, step=step, held_out_loss=held_out)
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
