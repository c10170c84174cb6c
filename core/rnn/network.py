"""The networks of `cells.py` over whole sequences in torch, so that they can be differentiated."""

import torch
from torch import Tensor
from torch.nn.functional import embedding

from .backward import Output, Recurrence
from .cells import state_parts, weight_shapes

Parameters = dict[str, Tensor]
TensorState = tuple[Tensor, ...]


def initial_parameters(
    cell: str, counts: Tensor, hidden: int, embedding_size: int, random: torch.Generator
) -> Parameters:
    """Small random weights, with b_q set so that the first guess is each character's frequency."""
    w = {}
    for name, shape in weight_shapes(cell, len(counts), hidden, embedding_size).items():
        spread = 0.0 if name.startswith("b") else 0.5 * hidden**-0.5
        w[name] = spread * torch.randn(shape, generator=random)
    input_table(w).normal_(std=0.5 if "E" in w else 0.1, generator=random)
    w["b_q"] = torch.log((counts + 0.5) / (counts + 0.5).sum())
    return {name: weight.requires_grad_() for name, weight in w.items()}


def input_table(w: Parameters) -> Tensor:
    """The matrix whose rows stand for the characters."""
    return w["E"] if "E" in w else w["W_xh"]


def blank_state(cell: str, batch: int, hidden: int) -> TensorState:
    return (torch.zeros(batch, hidden),) * state_parts(cell)


def hidden_states(cell: str, w: Parameters, X: Tensor, state: TensorState) -> tuple[Tensor, TensorState]:
    """Every H_t, (steps, batch, hidden), and the last state. X holds rows of the input table."""
    if cell == "stateless":
        return torch.tanh(X + w["b_h"]), state
    if cell == "rnn":
        H = Recurrence.apply(X, state[0], w["W_hh"], w["b_h"])
        return H, (H[-1],)
    # The kernels behind nn.GRU and nn.LSTM, which keep their matrices transposed.
    b_hh = w["b_hh"] if cell == "gru" else torch.zeros_like(w["b_h"])
    weights = [w["W_xh"].T.contiguous(), w["W_hh"].T.contiguous(), w["b_h"], b_hh]
    layered = [part[None] for part in state]
    one_layer = (True, 1, 0.0, torch.is_grad_enabled(), False, False)
    if cell == "gru":
        H, *last = torch.gru(X, layered[0], weights, *one_layer)
    else:
        H, *last = torch.lstm(X, layered, weights, *one_layer)
    return H, tuple(part[0] for part in last)


def scores(w: Parameters, H: Tensor) -> Tensor:
    """O = H W_hq + b_q, (steps × batch, alphabet)."""
    return Output.apply(H.flatten(0, -2), w["W_hq"], w["b_q"])


def forward(
    cell: str, w: Parameters, ids: Tensor, state: TensorState, dtype: torch.dtype, keep: Tensor | None = None
) -> tuple[Tensor, TensorState]:
    """Scores for ids of shape (steps, batch), computed in `dtype`. `keep` is a dropout mask."""
    table = input_table(w)
    X = embedding(ids, table).to(dtype)
    w = {name: weight if weight is table else weight.to(dtype) for name, weight in w.items()}
    H, state = hidden_states(cell, w, X, tuple(part.to(dtype) for part in state))
    return scores(w, H if keep is None else H * keep), tuple(part.detach() for part in state)
