"""The textbook's four networks as a torch module, so that autograd can differentiate them."""

import numpy as np
import torch
from torch import Tensor, nn

State = tuple[Tensor, ...]  # (H,) or, for the LSTM, (H, C); each (1, batch, hidden)
GATED = {"gru": nn.GRU, "lstm": nn.LSTM}


class Network(nn.Module):
    def __init__(
        self, cell: str, counts: Tensor, hidden: int, embedding: int, random: torch.Generator
    ) -> None:
        """Small random weights, with b_q set so that the first guess is each character's frequency."""
        super().__init__()
        self.cell, self.hidden = cell, hidden
        with torch.random.fork_rng(devices=[]):  # torch's layers draw from the global generator
            self.output = nn.Linear(hidden, len(counts))
            self.table = nn.Embedding(len(counts), embedding if cell in GATED else hidden)
            if cell in GATED:
                self.gated = GATED[cell](embedding, hidden)
            else:  # nn.RNN would multiply by one-hot rows, where the table looks them up
                self.plain = nn.Linear(hidden, hidden)
        for name, weight in self.named_parameters():
            if "bias" in name:
                nn.init.zeros_(weight)
            else:
                nn.init.normal_(weight, std=0.5 * hidden**-0.5, generator=random)
        nn.init.normal_(self.table.weight, std=0.5 if cell in GATED else 0.1, generator=random)
        with torch.no_grad():
            self.output.bias.copy_(torch.log((counts + 0.5) / (counts + 0.5).sum()))

    def named_weights(self) -> dict[str, Tensor]:
        """What is trained, under the textbook's names. An LSTM's second bias would add nothing."""
        w: dict[str, Tensor] = {"W_hq": self.output.weight, "b_q": self.output.bias}
        if self.cell in GATED:
            W_xh, W_hh, b_h, b_hh = self.gated.parameters()
            w |= {"E": self.table.weight, "W_xh": W_xh, "W_hh": W_hh, "b_h": b_h}
            if self.cell == "gru":
                w["b_hh"] = b_hh
        else:
            w |= {"W_xh": self.table.weight, "b_h": self.plain.bias}
            if self.cell == "rnn":
                w["W_hh"] = self.plain.weight
        return w

    def arrays(self) -> dict[str, np.ndarray]:
        """A copy of the weights in the textbook's shapes. torch's layers keep their matrices transposed."""
        return {
            name: weight.detach().numpy().copy()
            if weight is self.table.weight
            else weight.detach().numpy().T.copy()
            for name, weight in self.named_weights().items()
        }

    def blank_state(self, batch: int) -> State:
        return (torch.zeros(1, batch, self.hidden),) * (2 if self.cell == "lstm" else 1)

    def forward(self, ids: Tensor, state: State, keep: Tensor | None = None) -> tuple[Tensor, State]:
        """O, (steps × batch, alphabet), for ids of shape (steps, batch). `keep` is a dropout mask."""
        H, state = self._hidden_states(self.table(ids), state)  # (steps, batch, hidden)
        if keep is not None:
            H = H * keep
        return self.output(H.flatten(0, 1)), tuple(part.detach() for part in state)

    def _hidden_states(self, X: Tensor, state: State) -> tuple[Tensor, State]:
        if self.cell == "lstm":
            return self.gated(X, state)
        if self.cell == "gru":
            H, last = self.gated(X, state[0])
            return H, (last,)
        X = X + self.plain.bias
        if self.cell == "stateless":
            return torch.tanh(X), state
        states = [state[0][0]]
        for X_t in X.unbind():
            states.append(torch.addmm(X_t, states[-1], self.plain.weight.T).tanh_())
        return torch.stack(states[1:]), (states[-1][None],)
