"""How far back a prediction's gradient reaches. L is the loss if the likeliest character comes next."""

import numpy as np

from ..textbook.rnn import State, one_hot
from .cells import STEPS_BACK, carried
from .reading import Reading


def _log_sizes(reading: Reading) -> tuple[np.ndarray, np.ndarray]:
    """ln ‖∂L/∂state‖ and ln ‖∂L/∂input‖ at each step, the last step first.

    Over a long text a gradient can outgrow any float, so it is carried at length 1 beside its logarithm.
    """
    model, states, p = reading.model, reading.states, reading.probabilities()
    w = {name: weight.astype(float) for name, weight in model.weights.items()}
    parts, zero = carried(model.cell), np.zeros(model.hidden_units)
    dO = p - one_hot(int(p.argmax()), len(p))
    gradient: State = dict.fromkeys(parts, zero) | {"H": dO @ w["W_hq"].T}
    of_states, of_inputs, log_size = [], [], 0.0
    with np.errstate(divide="ignore"):  # a gradient of 0 has the logarithm −∞
        for t in range(len(reading.text), -1, -1):
            size = np.linalg.norm([gradient[part] for part in parts])
            log_size += np.log(size)
            of_states.append(log_size)
            if t == 0:
                break
            gradient = {part: gradient[part] / (size or 1) for part in parts}
            if model.cell == "stateless":
                gradient = {"H": zero, "XW": gradient["H"] * (1 - states[t]["H"] ** 2)}
            else:
                gradient = STEPS_BACK[model.cell](w, states[t - 1], states[t], gradient)
            row = gradient["XW"] @ w["W_xh"].T if "E" in w else gradient["XW"]
            of_inputs.append(log_size + np.log(np.linalg.norm(row)))
    return np.array(of_states), np.array(of_inputs)


def gradient_by_distance(reading: Reading) -> np.ndarray:
    """‖∂L/∂(the state k characters back)‖ for k = 0, 1, …, as a multiple of its size at k = 0."""
    logs = _log_sizes(reading)[0]
    if logs[0] == -np.inf:
        return np.zeros(len(logs))
    with np.errstate(over="ignore"):
        return np.exp(logs - logs[0])


def influence(reading: Reading) -> np.ndarray:
    """Each character's share of Σ ‖∂L/∂(the row that it looks up)‖: a row of W_xh, or of the embedding."""
    logs = _log_sizes(reading)[1][::-1]
    if not np.isfinite(logs).any():
        return np.zeros(len(logs))
    return np.exp(logs - np.logaddexp.reduce(logs))
