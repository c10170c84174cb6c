"""The four kinds of network: each one's step in the textbook, its gates and the shapes of its weights."""

from collections.abc import Callable

from ..textbook import gated_cells, rnn
from ..textbook.rnn import State, Weights

STEPS: dict[str, Callable[..., State]] = {
    "stateless": rnn.stateless_step,
    "rnn": rnn.rnn_step,
    "gru": gated_cells.gru_step,
    "lstm": gated_cells.lstm_step,
}
STEPS_BACK: dict[str, Callable[[Weights, State, State, State], State]] = {
    "rnn": rnn.rnn_step_back,
    "gru": gated_cells.gru_step_back,
    "lstm": gated_cells.lstm_step_back,
}
# The gate that decides how much of the past is kept comes first.
GATES = {"gru": ("update_gate", "reset_gate"), "lstm": ("forget_gate", "input_gate", "output_gate")}


def carried(cell: str) -> tuple[str, ...]:
    """What one step hands to the next."""
    return ("H", "C") if cell == "lstm" else ("H",)


def weight_shapes(cell: str, alphabet: int, hidden: int, embedding: int) -> dict[str, tuple[int, ...]]:
    """The gated cells read a short embedding E[x] in place of the one-hot row."""
    gates = {"gru": 3, "lstm": 4}.get(cell, 1)
    shapes: dict[str, tuple[int, ...]] = {
        "W_xh": (alphabet, hidden),
        "W_hh": (hidden, gates * hidden),
        "b_h": (gates * hidden,),
        "W_hq": (hidden, alphabet),
        "b_q": (alphabet,),
    }
    if cell == "stateless":
        del shapes["W_hh"]
    if gates > 1:
        shapes |= {"E": (alphabet, embedding), "W_xh": (embedding, gates * hidden)}
    if cell == "gru":
        shapes["b_hh"] = (gates * hidden,)
    return shapes
