"""Train a character model: predict each next character, and descend on the cross-entropy."""

import math
import time
from dataclasses import dataclass, replace
from timeit import repeat
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..errors import InputError
from . import network
from .alphabet import UNKNOWN
from .lanes import scoring_lanes
from .model import CharacterModel
from .muon import Muon
from .plan import DEFAULT_SECONDS, Plan, RnnSettings, Split, opening
from .processor import NATIVE_BFLOAT16

ADAM_RATE = 0.015
MUON_RATE = 0.05
WEIGHT_DECAY = 0.02
FORGET_CHANCE = 0.03  # of a lane's state at each batch, so that starting blank is learned too
CHECKS = 20  # held-out measurements in a run, besides the early ones
MOST_DROPOUT = 0.45


def train_rnn(text: str, **settings: Any) -> CharacterModel:
    """Train on `text` and return the model. The keywords are those of `RnnSettings`."""
    chosen = RnnSettings(**settings)
    trainer = RnnTrainer(Split.of(text, chosen.held_out), chosen)
    while not trainer.done:
        trainer.advance()
    return trainer.result()


@dataclass(frozen=True)
class Check:
    """One point of the learning curves."""

    step: int
    seconds: float
    training_loss: float
    held_out_loss: float | None
    gradient_norm: float  # the longest since the last check, before clipping


class RnnTrainer:
    def __init__(self, split: Split, settings: RnnSettings) -> None:
        plan, paces = Plan.suiting(split, settings), []
        if settings.steps is None and settings.hidden is None:  # see how quick this computer is
            trial = RnnTrainer(split, replace(settings, seconds=None, steps=3))
            paces = repeat(trial.update, number=1, repeat=3)
            plan = plan.within(steps=(settings.seconds or DEFAULT_SECONDS) / min(paces))
        self.split, self.settings, self.plan = split, settings, plan
        self.dtype = torch.bfloat16 if settings.bfloat16 and NATIVE_BFLOAT16 else torch.float32
        self.random = torch.Generator().manual_seed(settings.seed)
        self.ids = torch.from_numpy(split.training)
        counts = torch.bincount(self.ids, minlength=len(split.alphabet))
        self.w = network.initial_parameters(settings.cell, counts, plan.hidden, plan.embedding, self.random)

        inner = [name for name in ("W_xh", "W_hh") if name in self.w]
        inner = [name for name in inner if self.w[name] is not network.input_table(self.w)]
        self.muon = Muon([self.w[name] for name in inner], WEIGHT_DECAY, self.dtype)
        others = [weight for name, weight in self.w.items() if name not in inner]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, fused=True)

        # Lanes start evenly spread over the text, and each carries its state from batch to batch.
        self.starts = torch.arange(plan.batch) * (len(self.ids) - 1) // plan.batch
        self.state = network.blank_state(settings.cell, plan.batch, plan.hidden)
        self.step, self.seconds = 0, float(sum(paces))
        self.history: list[Check] = []
        self.best: Check | None = None
        self.best_weights = self._copy_of_weights()
        self._losses: list[float] = []
        self._norms: list[float] = []
        self._checked_at = 0.0

    @property
    def progress(self) -> float:
        if self.settings.steps is not None:
            return self.step / self.settings.steps
        of_time = self.seconds / (self.settings.seconds or DEFAULT_SECONDS)
        return min(1.0, max(of_time, self.step / self.plan.enough_steps))

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def advance(self) -> None:
        """One update, and now and then a measurement."""
        began = time.perf_counter()
        self.update()
        # A short text is at its best early, so checks start close together.
        early = self.step >= 1.3 * (self.history[-1].step if self.history else 0) + 8
        if early or self.progress >= self._checked_at + 1 / CHECKS:
            self.check()
        self.seconds += time.perf_counter() - began
        if self.done:
            self.check()

    def update(self) -> None:
        """One step of truncated backpropagation through time."""
        inputs, labels = self._next_batch()  # each (window, batch)
        O, self.state = network.forward(
            self.settings.cell, self.w, inputs, self.state, self.dtype, self._dropout_mask()
        )
        loss, dO = loss_and_gradient(O.detach(), labels.flatten())
        for weight in self.w.values():
            weight.grad = None
        O.backward(dO)
        norm = clip([weight.grad for weight in self.w.values()], self.settings.clip)
        if not math.isfinite(norm):
            raise InputError("The gradient overflowed. Lower the learning rate and train again.")

        # A short warm-up, then a straight fall to zero over the last 70% of the run.
        rate = self.settings.rate * min((self.step + 1) / 10, 1, (1 - self.progress) / 0.7)
        self.muon.step(rate * MUON_RATE)
        self.adam.param_groups[0]["lr"] = rate * ADAM_RATE
        self.adam.step()
        self.step += 1
        self._losses.append(loss)
        self._norms.append(norm)

    def check(self) -> None:
        """Add a point to the curves, and keep the weights if they are the best so far."""
        if not self._losses:
            return
        held_out = self._held_out_loss(self.w, most=10_000)
        check = Check(self.step, self.seconds, float(np.mean(self._losses)), held_out, max(self._norms))
        if held_out is None or self.best is None or held_out < (self.best.held_out_loss or 0):
            self.best_weights, self.best = self._copy_of_weights(), check
        self.history.append(check)
        self._losses, self._norms, self._checked_at = [], [], self.progress

    def model_now(self) -> CharacterModel:
        return self._model(self._copy_of_weights(), None)

    def result(self) -> CharacterModel:
        """The weights that did best on held-out text, even if the run is stopped early."""
        self.check()
        return self._model(self.best_weights, self._held_out_loss(self.best_weights, most=150_000))

    def _model(self, w: network.Parameters, held_out_loss: float | None) -> CharacterModel:
        weights = {name: weight.numpy() for name, weight in w.items()}
        return CharacterModel(
            self.settings.cell, self.split.alphabet, weights, held_out_loss, prefix=opening(self.split.text)
        )

    def _next_batch(self) -> tuple[Tensor, Tensor]:
        pairs = len(self.ids) - 1
        places = (self.starts + torch.arange(self.plan.window)[:, None]) % pairs
        remembers = torch.rand(self.plan.batch, generator=self.random) >= FORGET_CHANCE
        remembers &= self.starts != 0
        self.state = tuple(part * remembers[:, None] for part in self.state)
        self.starts = (self.starts + self.plan.window) % pairs
        return self.ids[places], self.ids[places + 1]

    def _dropout_mask(self) -> Tensor | None:
        plan, dropout = self.plan, self.settings.dropout
        if dropout is None:
            passes = self.step * plan.batch * plan.window // len(self.ids)
            dropout = min(MOST_DROPOUT, passes * plan.dropout_per_pass)
        if not dropout:
            return None
        chances = torch.rand(plan.batch, plan.hidden, generator=self.random)
        return ((chances >= dropout) / (1 - dropout)).to(self.dtype)

    @torch.no_grad()
    def _held_out_loss(self, w: network.Parameters, most: int) -> float | None:
        """The loss on about `most` characters, spread evenly over the held-out text."""
        held_out = self.split.held_out
        if not len(held_out):
            return None
        most = most * 2_000 // max(2_000, len(self.split.alphabet))  # a large alphabet is slow to score
        length = int(np.clip(min(most, len(held_out)) // 32, 128, 2048))
        stride = math.ceil(len(held_out) / most)
        inputs, labels = (torch.from_numpy(part[:, ::stride]) for part in scoring_lanes(held_out, length, 64))
        state = network.blank_state(self.settings.cell, inputs.shape[1], self.plan.hidden)
        total = 0.0
        for piece, label in zip(inputs.split(32), labels.split(32), strict=True):
            O, state = network.forward(self.settings.cell, w, piece, state, self.dtype)
            total += float(cross_entropy(O.float(), label.flatten(), ignore_index=UNKNOWN, reduction="sum"))
        return total / int((labels != UNKNOWN).sum())

    def _copy_of_weights(self) -> network.Parameters:
        return {name: weight.detach().clone() for name, weight in self.w.items()}


def clip(gradients: list[Any], longest: float) -> float:
    """Shorten the gradient, all weights together, if it is longer than that. Returns its length before."""
    norm = math.hypot(*(float(torch.linalg.vector_norm(gradient)) for gradient in gradients))
    for gradient in gradients if norm > longest else ():
        gradient *= longest / norm
    return norm


def loss_and_gradient(O: Tensor, labels: Tensor) -> tuple[float, Tensor]:
    """The mean cross-entropy, and its gradient ∂L/∂O = (softmax(O) − one-hot labels) / n."""
    P = O.softmax(dim=1)
    right = torch.arange(len(labels)), labels
    loss = -P[right].float().clamp(min=1e-30).log().mean().item()
    P[right] -= 1
    return loss, P.div_(len(labels))
