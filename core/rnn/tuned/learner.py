"""One step of training: forward, loss, backward, clip, step."""

import math

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils import clip_grad_norm_

from ..plan import Plan, RnnSettings, Split
from .muon import Muon
from .network import Network

ADAM_RATE = 0.015
MUON_RATE = 0.05
FORGET_CHANCE = 0.03  # of a lane's state at each batch, so that starting blank is learned too
MOST_DROPOUT = 0.45


class Learner:
    def __init__(self, split: Split, settings: RnnSettings, plan: Plan) -> None:
        self.settings, self.plan, self.step = settings, plan, 0
        self.random = torch.Generator().manual_seed(settings.seed)
        self.ids = torch.from_numpy(split.training)
        counts = torch.bincount(self.ids, minlength=len(split.alphabet))
        self.network = Network(settings.cell, counts, plan.hidden, plan.embedding, self.random)
        self.weights = list(self.network.named_weights().values())
        self.optimisers = self._optimisers()
        # Lanes start evenly spread over the text, and each carries its state from batch to batch.
        self.starts = torch.arange(plan.batch) * (len(self.ids) - 1) // plan.batch
        self.state = self.network.blank_state(plan.batch)

    def update(self) -> tuple[float, float]:
        """Truncated backpropagation through time. Gives the loss and the unclipped gradient's length."""
        inputs, labels = self._next_batch()  # each (window, batch)
        O, self.state = self.network(inputs, self.state, self._dropout_mask())
        loss = cross_entropy(O, labels.flatten())
        self.network.zero_grad()
        loss.backward()
        length = clip_grad_norm_(self.weights, self.settings.clip or math.inf)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * self._schedule()
            optimiser.step()
        self.step += 1
        return loss.item(), length.item()

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        rate = self.settings.rate
        if self.settings.optimiser == "sgd":
            return [torch.optim.SGD(self.weights, lr=rate)]
        inner, outer = [], []
        for name, weight in self.network.named_weights().items():
            if name in ("W_xh", "W_hh") and weight is not self.network.table.weight:
                inner.append(weight)
            else:
                outer.append(weight)
        adam = torch.optim.AdamW(outer, rate * ADAM_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        if not inner:
            return [adam]
        return [adam, Muon(inner, rate * MUON_RATE, weight_decay=0.02)]

    def _schedule(self) -> float:
        """A short warm-up, then a straight fall to zero over the last 70% of the run."""
        if self.settings.optimiser == "sgd":
            return 1.0
        return min((self.step + 1) / 10, 1, (1 - self.step / self.plan.steps) / 0.7)

    def _next_batch(self) -> tuple[Tensor, Tensor]:
        pairs = len(self.ids) - 1
        places = (self.starts + torch.arange(self.plan.window)[:, None]) % pairs
        remembers = self.starts != 0
        if self.settings.optimiser != "sgd":
            remembers &= torch.rand(self.plan.batch, generator=self.random) >= FORGET_CHANCE
        self.state = tuple(part * remembers[:, None] for part in self.state)
        self.starts = (self.starts + self.plan.window) % pairs
        return self.ids[places].long(), self.ids[places + 1].long()

    def _dropout_mask(self) -> Tensor | None:
        plan, dropout = self.plan, self.settings.dropout
        if dropout is None:
            passes = self.step * plan.batch * plan.window // len(self.ids)
            dropout = min(MOST_DROPOUT, passes * plan.dropout_per_pass)
        if not dropout:
            return None
        chances = torch.rand(plan.batch, plan.hidden, generator=self.random)
        return (chances >= dropout) / (1 - dropout)
