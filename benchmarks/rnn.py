"""Character models beside char-rnn's recipe and a bigram."""

import sys
import time
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from core.rnn.ngram import NGram
from core.rnn.plan import Split
from core.rnn.training import run_to_the_end, train_rnn
from core.text import read_text

from .timing import data, timed


class Peer:
    """One-hot input, a torch recurrent layer and a linear one, trained on lanes with carried state."""

    def __init__(self, split: Split, layer: nn.RNNBase, batch: int, window: int, optimiser: Callable) -> None:
        self.size, self.layer, self.window = len(split.alphabet), layer, window
        self.output = nn.Linear(layer.hidden_size, self.size)
        self.parameters = [*layer.parameters(), *self.output.parameters()]
        self.optimiser = optimiser(self.parameters)
        self.lanes = (
            torch.from_numpy(split.training[: len(split.training) // batch * batch]).view(batch, -1).T
        )
        self.at, self.state = 0, None

    def loss(self, ids: Tensor) -> Tensor:
        ids = ids.long()
        H, state = self.layer(one_hot(ids[:-1], self.size).float(), self.state)
        self.state = tuple(part.detach() for part in state) if isinstance(state, tuple) else state.detach()  # type: ignore[assignment]
        return cross_entropy(self.output(H).flatten(0, 1), ids[1:].flatten())

    def update(self) -> None:
        self.at = self.at if self.at + self.window < len(self.lanes) else 0
        self.optimiser.zero_grad()
        self.loss(self.lanes[self.at : self.at + self.window + 1]).backward()
        nn.utils.clip_grad_norm_(self.parameters, 5)
        self.optimiser.step()
        self.at += self.window


def char_rnn() -> None:
    text = data("text/tinyshakespeare.txt").read_text()
    split = Split.of(text)
    rmsprop = partial(torch.optim.RMSprop, lr=0.002, alpha=0.95)
    peer = Peer(split, nn.LSTM(len(split.alphabet), 128, 2), 50, 50, rmsprop)
    end = time.perf_counter() + 150
    while time.perf_counter() < end:
        peer.update()
    peer.state = None
    with torch.no_grad():
        print(f"char-rnn's recipe, 150 s: {peer.loss(torch.from_numpy(split.held_out)[:, None]):.3f} nats")


def ours() -> None:
    text = data("text/tinyshakespeare.txt").read_text()
    for seconds in (5, 15, 60):
        trainer, wall = timed(partial(run_to_the_end, text, seconds=seconds))
        model = trainer.result()
        print(
            f"ours, {seconds} s: {model.loss(text[len(trainer.split.text) :]):.3f} nats "
            f"({model.hidden_units} hidden units, {trainer.step:,} steps, {wall:.1f} s in all)",
            flush=True,
        )


def poems() -> None:
    text = read_text(data("text/tang_poems.txt.xz").read_bytes())
    split = Split.of(text)
    model, wall = timed(lambda: train_rnn(text, seconds=30))
    loss, bigram = model.loss(text[len(split.text) :]), NGram(split, 2).held_out_loss
    print(f"Tang poems, {wall:.0f} s in all: {loss:.2f} nats; the smoothed bigram {bigram:.2f}")


if __name__ == "__main__":
    for part in (ours, poems, char_rnn):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
