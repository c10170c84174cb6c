"""The LSTM and the GRU: recurrent steps whose gates choose what to keep and what to forget.

A gate is a sigmoid, so each of its h numbers lies between 0 (shut) and 1 (open). ⊙ multiplies
number by number. Shapes: n texts, h hidden units, and X is (n, e), a short embedding of the character.
The gates' matrices lie side by side in W_xh (e, 4h) and W_hh (h, 4h); the GRU has 3h in place of 4h.
`forced` holds a gate at a value of our choice, such as {"forget_gate": 0}, to see what it is for.
"""

from collections.abc import Mapping

import numpy as np

Weights = Mapping[str, np.ndarray]
State = dict[str, np.ndarray]  # what one step computed, by name
Forced = Mapping[str, float] | None


def embed(E: np.ndarray, ids: np.ndarray | int) -> np.ndarray:
    """Each character's row of E. The number −1, an unknown character, gives all zeros."""
    return E[ids] * (np.asarray(ids) >= 0)[..., None]  # (n, e)


def sigmoid(z: np.ndarray) -> np.ndarray:
    """σ(z) = 1 / (1 + exp(−z)), written so that it cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def gate(name: str, z: np.ndarray, forced: Forced) -> np.ndarray:
    if forced and name in forced:
        return np.full_like(z, forced[name])
    return sigmoid(z)


def lstm_step(w: Weights, X: np.ndarray, last: State, forced: Forced = None) -> State:
    """Long short-term memory. Each gate is σ, and the candidate is tanh, of X_t W_xh + H_{t−1} W_hh + b_h.

    C_t = forget gate ⊙ C_{t−1} + input gate ⊙ candidate
    H_t = output gate ⊙ tanh(C_t)
    """
    z_i, z_f, z_c, z_o = np.split(X @ w["W_xh"] + last["H"] @ w["W_hh"] + w["b_h"], 4, axis=-1)
    i = gate("input_gate", z_i, forced)  # (n, h), like all that follow
    f = gate("forget_gate", z_f, forced)
    o = gate("output_gate", z_o, forced)
    candidate = np.tanh(z_c)
    C = f * last["C"] + i * candidate  # the memory cell
    H = o * np.tanh(C)
    return {"H": H, "C": C, "input_gate": i, "forget_gate": f, "output_gate": o, "candidate": candidate}


def lstm_step_back(w: Weights, last: State, now: State, gradient: State) -> State:
    """The chain rule through one step, with σ′ = σ (1 − σ) and tanh′ = 1 − tanh².

    ∂L/∂C_{t−1} = ∂L/∂C_t ⊙ forget gate. No matrix is in the way: an open gate lets the gradient through.
    """
    i, f, o, candidate = now["input_gate"], now["forget_gate"], now["output_gate"], now["candidate"]
    tanh_C = np.tanh(now["C"])
    dC = gradient["C"] + gradient["H"] * o * (1 - tanh_C**2)  # (n, h)
    dz_i = dC * candidate * i * (1 - i)
    dz_f = dC * last["C"] * f * (1 - f)
    dz_c = dC * i * (1 - candidate**2)
    dz_o = gradient["H"] * tanh_C * o * (1 - o)
    dz = np.concatenate([dz_i, dz_f, dz_c, dz_o], axis=-1)  # (n, 4h)
    return {"H": dz @ w["W_hh"].T, "C": dC * f, "XW": dz}


def gru_step(w: Weights, X: np.ndarray, last: State, forced: Forced = None) -> State:
    """Gated recurrent unit, as torch has it. Each gate is σ(X_t W_xh + b_h + H_{t−1} W_hh + b_hh).

    candidate = tanh(X_t W_xh + b_h + reset gate ⊙ (H_{t−1} W_hh + b_hh))
    H_t = update gate ⊙ H_{t−1} + (1 − update gate) ⊙ candidate
    """
    x_r, x_z, x_c = np.split(X @ w["W_xh"] + w["b_h"], 3, axis=-1)  # (n, h), like all that follow
    h_r, h_z, h_c = np.split(last["H"] @ w["W_hh"] + w["b_hh"], 3, axis=-1)
    r = gate("reset_gate", x_r + h_r, forced)
    z = gate("update_gate", x_z + h_z, forced)
    candidate = np.tanh(x_c + r * h_c)
    H = z * last["H"] + (1 - z) * candidate
    return {"H": H, "reset_gate": r, "update_gate": z, "candidate": candidate, "recalled": h_c}


def gru_step_back(w: Weights, last: State, now: State, gradient: State) -> State:
    """The chain rule through one step. The share ∂L/∂H_t ⊙ update gate goes straight back."""
    r, z, candidate, dH = now["reset_gate"], now["update_gate"], now["candidate"], gradient["H"]
    d_c = dH * (1 - z) * (1 - candidate**2)  # (n, h)
    d_r = d_c * now["recalled"] * r * (1 - r)
    d_z = dH * (last["H"] - candidate) * z * (1 - z)
    through_weights = np.concatenate([d_r, d_z, d_c * r], axis=-1) @ w["W_hh"].T  # (n, h)
    return {"H": dH * z + through_weights, "XW": np.concatenate([d_r, d_z, d_c], axis=-1)}
