"""How far back a prediction's gradient reaches. L is the loss if the likeliest character comes next."""

import numpy as np

from ..textbook.rnn import State, one_hot
from .cells import STEPS_BACK, carried
from .reading import Reading


def gradients(reading: Reading) -> list[State]:
    """Entry k holds ∂L/∂(the state k steps before the last), and from k = 1 that of the input read next."""
    model, states, p = reading.model, reading.states, reading.probabilities()
    w = {name: weight.astype(float) for name, weight in model.weights.items()}  # room to vanish and explode
    zero = np.zeros(model.hidden_units)
    dO = p - one_hot(int(p.argmax()), len(p))
    found = [dict.fromkeys(carried(model.cell), zero) | {"H": dO @ w["W_hq"].T}]
    for t in range(len(reading.text), 0, -1):
        if model.cell == "stateless":
            found.append({"H": zero, "XW": found[-1]["H"] * (1 - states[t]["H"] ** 2)})
        else:
            found.append(STEPS_BACK[model.cell](w, states[t - 1], states[t], found[-1]))
    return found


def gradient_by_distance(reading: Reading) -> np.ndarray:
    """‖∂L/∂(the state k characters back)‖ for k = 0, 1, …, as a multiple of its size at k = 0."""
    parts = carried(reading.model.cell)
    sizes = np.array([np.linalg.norm([each[part] for part in parts]) for each in gradients(reading)])
    return sizes / (sizes[0] or 1)


def influence(reading: Reading) -> np.ndarray:
    """‖∂L/∂(the row that character t looks up)‖ for each character: a row of W_xh, or of the embedding."""
    w = reading.model.weights
    rows = np.array([each["XW"] for each in gradients(reading)[:0:-1]]).reshape(-1, len(w["b_h"]))
    if "E" in w:
        rows = rows @ w["W_xh"].T
    return np.linalg.norm(rows, axis=1)
