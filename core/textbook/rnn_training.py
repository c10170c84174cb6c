"""Backpropagation through time, and the loop that trains a plain RNN with it.

n texts are read side by side for T steps, over an alphabet of d characters, by h hidden units.
`dZ` is ∂L/∂Z, and has the shape of Z. Each forward step returns its own derivative, as a function.
"""

from collections.abc import Callable, Iterator

import numpy as np

Weights = dict[str, np.ndarray]
Backward = Callable[[np.ndarray, Weights], np.ndarray]


def initial_weights(d: int, h: int, seed: int = 0) -> Weights:
    """Small random numbers, so that the units start out different from each other."""
    random = np.random.default_rng(seed)
    shapes = {"W_xh": (d, h), "W_hh": (h, h), "W_hq": (h, d)}
    w = {name: random.normal(0, 0.5 / np.sqrt(h), shape) for name, shape in shapes.items()}
    return w | {"b_h": np.zeros(h), "b_q": np.zeros(d)}


def hidden_layer(w: Weights, ids: np.ndarray, H_last: np.ndarray) -> tuple[np.ndarray, Backward]:
    # H_t = tanh(X_t W_xh + H_{t−1} W_hh + b_h).  X_t is one-hot, so X_t W_xh is a row of W_xh.
    H = np.tanh(w["W_xh"][ids] + H_last @ w["W_hh"] + w["b_h"])  # (n, h)

    def backward(dH: np.ndarray, dw: Weights) -> np.ndarray:
        dA = dH * (1 - H**2)  # (n, h): A is the sum inside tanh, and tanh′ = 1 − tanh²
        np.add.at(dw["W_xh"], ids, dA)  # X_tᵀ dA, (d, h)
        dw["W_hh"] += H_last.T @ dA  # (h, h): all steps share W_hh, so their parts add up
        dw["b_h"] += dA.sum(axis=0)  # (h,)
        return dA @ w["W_hh"].T  # dH_{t−1}, (n, h): repeated, this product can vanish or explode

    return H, backward


def output_layer(w: Weights, H: np.ndarray) -> tuple[np.ndarray, Backward]:
    # O_t = H_t W_hq + b_q
    O = H @ w["W_hq"] + w["b_q"]  # (n, d)

    def backward(dO: np.ndarray, dw: Weights) -> np.ndarray:
        dw["W_hq"] += H.T @ dO  # (h, d)
        dw["b_q"] += dO.sum(axis=0)  # (d,)
        return dO @ w["W_hq"].T  # dH_t, (n, h)

    return O, backward


def softmax_loss(O: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    # L = mean of −ln softmax(O)[label],  dO = (softmax(O) − Y) / (T n),  Y the one-hot labels
    shifted = O - O.max(axis=2, keepdims=True)  # the same softmax, and exp cannot overflow
    log_P = shifted - np.log(np.exp(shifted).sum(axis=2, keepdims=True))  # (T, n, d)
    Y = labels[:, :, None] == np.arange(O.shape[2])  # (T, n, d)
    return float(-log_P[Y].mean()), (np.exp(log_P) - Y) / labels.size


def forward(w: Weights, inputs: np.ndarray, H: np.ndarray) -> tuple[np.ndarray, np.ndarray, list]:
    """Read inputs (T, n). Gives O (T, n, d), the last state, and a tape of each step's derivatives."""
    outputs, tape = [], []
    for ids in inputs:
        H, back_through_hidden = hidden_layer(w, ids, H)
        O, back_through_output = output_layer(w, H)
        outputs.append(O)
        tape.append((back_through_hidden, back_through_output))
    return np.stack(outputs), H, tape


def backward_through_time(w: Weights, tape: list, dO: np.ndarray) -> Weights:
    """Play the tape backwards. Gives ∂L/∂w for every weight."""
    dw = {name: np.zeros_like(weight) for name, weight in w.items()}
    from_the_future = 0.0  # nothing comes after the last step
    for t in reversed(range(len(tape))):
        back_through_hidden, back_through_output = tape[t]
        # H_t feeds O_t and H_{t+1}, so dH_t is the sum of what comes back from both.
        dH = back_through_output(dO[t], dw) + from_the_future  # (n, h)
        from_the_future = back_through_hidden(dH, dw)  # (n, h)
    return dw


def clip(dw: Weights, longest: float) -> tuple[Weights, float]:
    # g ← g · min(1, longest / ‖g‖), where g is every gradient in one vector. Its direction stays.
    length = float(np.sqrt(sum((gradient**2).sum() for gradient in dw.values())))
    if length > longest:
        dw = {name: gradient * longest / length for name, gradient in dw.items()}
    return dw, length


def train(
    w: Weights, text: np.ndarray, steps: int, rate: float = 1.0, longest: float = 1.0, n: int = 8, T: int = 32
) -> Iterator[tuple[float, float]]:
    """Change w in place, and yield each step's loss and gradient length. longest=np.inf never clips."""
    pairs = len(text) - 1
    starts = np.arange(n) * pairs // n  # (n,): n readers, spread evenly over the text
    H = np.zeros((n, len(w["b_h"])))  # (n, h)
    for _ in range(steps):
        places = (starts + np.arange(T)[:, None]) % pairs  # (T, n)
        inputs, labels = text[places], text[places + 1]  # the label is the next character
        H[starts == 0] = 0  # at the start of the text there is nothing to remember

        O, H, tape = forward(w, inputs, H)
        loss, dO = softmax_loss(O, labels)
        dw = backward_through_time(w, tape, dO)
        dw, length = clip(dw, longest)
        for name in w:
            w[name] -= rate * dw[name]  # w ← w − α ∂L/∂w

        starts = (starts + T) % pairs  # H is carried on, but the gradient stops here: it is truncated
        yield loss, length
