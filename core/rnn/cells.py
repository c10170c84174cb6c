"""One step of each kind of network. Every prediction on screen comes from these equations.

A state is (H,) or, for the LSTM, (H, C). `XW` stands for X_t W_xh. For a one-hot X_t that
product is a row of W_xh, so it is looked up, not multiplied.
"""

from collections.abc import Callable, Mapping

import numpy as np

Weights = Mapping[str, np.ndarray]
State = tuple[np.ndarray, ...]


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * z)  # 1 / (1 + exp(−z)), without overflow


def stateless_step(w: Weights, XW: np.ndarray, state: State) -> State:
    """H = φ(X W_xh + b_h): the last state is ignored."""
    return (np.tanh(XW + w["b_h"]),)


def rnn_step(w: Weights, XW: np.ndarray, state: State) -> State:
    """H_t = φ(X_t W_xh + H_{t−1} W_hh + b_h)"""
    (H,) = state
    return (np.tanh(XW + H @ w["W_hh"] + w["b_h"]),)


def gru_step(w: Weights, XW: np.ndarray, state: State) -> State:
    """The update gate blends the old state with a candidate."""
    (H,) = state
    reset_x, update_x, candidate_x = _gates(XW + w["b_h"], 3)
    reset_h, update_h, candidate_h = _gates(H @ w["W_hh"] + w["b_hh"], 3)
    reset, update = sigmoid(reset_x + reset_h), sigmoid(update_x + update_h)
    candidate = np.tanh(candidate_x + reset * candidate_h)
    return (update * H + (1 - update) * candidate,)


def lstm_step(w: Weights, XW: np.ndarray, state: State) -> State:
    """Gates choose what the cell C takes in, keeps and shows."""
    H, C = state
    take, keep, candidate, show = _gates(XW + H @ w["W_hh"] + w["b_h"], 4)
    C = sigmoid(keep) * C + sigmoid(take) * np.tanh(candidate)
    return sigmoid(show) * np.tanh(C), C


def _gates(z: np.ndarray, count: int) -> np.ndarray:
    return z.reshape(*z.shape[:-1], count, -1).swapaxes(0, -2)


STEPS: dict[str, Callable[[Weights, np.ndarray, State], State]] = {
    "stateless": stateless_step,
    "rnn": rnn_step,
    "gru": gru_step,
    "lstm": lstm_step,
}


def state_parts(cell: str) -> int:
    return 2 if cell == "lstm" else 1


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
