"""A recurrent network reads one character a step. Its hidden state H is its only memory.

Shapes: n texts side by side, d characters in the alphabet, h hidden units.
The weights are W_xh (d, h), W_hh (h, h), b_h (h,), W_hq (h, d) and b_q (d,). All steps share them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

Weights = Mapping[str, np.ndarray]
State = dict[str, np.ndarray]  # what one step computed, by name; "H" is always there
Step = Callable[[Weights, np.ndarray, State], State]


def one_hot(ids: np.ndarray | int, d: int) -> np.ndarray:
    """A 1 at each character's number. The number −1, an unknown character, gives all zeros."""
    return (np.asarray(ids)[..., None] == np.arange(d)).astype(np.float32)  # (n, d)


def stateless_step(w: Weights, X: np.ndarray, last: State) -> State:
    """H = tanh(X W_xh + b_h): an ordinary layer, which ignores what came before."""
    return {"H": np.tanh(X @ w["W_xh"] + w["b_h"])}  # (n, h)


def rnn_step(w: Weights, X: np.ndarray, last: State) -> State:
    """H_t = tanh(X_t W_xh + H_{t−1} W_hh + b_h)"""
    return {"H": np.tanh(X @ w["W_xh"] + last["H"] @ w["W_hh"] + w["b_h"])}  # (n, h)


def one_product(X: np.ndarray, H: np.ndarray, W_xh: np.ndarray, W_hh: np.ndarray) -> np.ndarray:
    """X W_xh + H W_hh = [X, H] [W_xh; W_hh]: the two products are one."""
    side_by_side = np.concatenate([X, H], axis=-1)  # (n, d + h)
    stacked = np.concatenate([W_xh, W_hh], axis=0)  # (d + h, h)
    return side_by_side @ stacked  # (n, h)


def unroll(step: Step, w: Weights, inputs: Iterable[np.ndarray], state: State) -> Iterator[State]:
    """The state after each input. The same weights serve every step, however many there are."""
    for X in inputs:
        state = step(w, X, state)
        yield state


def output(w: Weights, H: np.ndarray) -> np.ndarray:
    """O_t = H_t W_hq + b_q: a score for each character that could come next."""
    return H @ w["W_hq"] + w["b_q"]  # (n, d)


def cross_entropy(O: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
    """loss = −ln softmax(O)[label] = ln Σ exp(O) − O[label], in nats. The label is the next character."""
    O = O - O.max(axis=-1, keepdims=True)  # the same softmax, and exp cannot overflow
    of_label = np.take_along_axis(O, np.asarray(labels)[..., None], axis=-1)[..., 0]  # (n,)
    return np.log(np.exp(O).sum(axis=-1)) - of_label  # (n,)


def rnn_step_back(w: Weights, last: State, now: State, gradient: State) -> State:
    """The chain rule through one step: from ∂L/∂H_t to ∂L/∂H_{t−1} and ∂L/∂(X_t W_xh).

    ∂L/∂H_{t−1} = (∂L/∂H_t ⊙ (1 − H_t²)) W_hhᵀ. Going back k steps multiplies by k such factors,
    so the gradient tends to vanish or to explode.
    """
    d_sum = gradient["H"] * (1 - now["H"] ** 2)  # (n, h), since tanh′ = 1 − tanh²
    return {"H": d_sum @ w["W_hh"].T, "XW": d_sum}
