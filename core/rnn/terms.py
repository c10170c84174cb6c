"""One step's sum, taken apart."""

from dataclasses import dataclass

import numpy as np

from ..textbook.rnn import one_product
from .reading import Reading


@dataclass(frozen=True)
class StepTerms:
    """The sum inside the activation. For a gated cell it is that of the gate that keeps the past."""

    from_input: np.ndarray  # X_t W_xh
    from_state: np.ndarray  # H_{t−1} W_hh
    biases: dict[str, np.ndarray]  # b_h, and the GRU's b_hh
    one_product: np.ndarray  # [X_t, H_{t−1}] times W_xh stacked on W_hh, plus the biases

    @property
    def total(self) -> np.ndarray:
        return self.from_input + self.from_state + sum(self.biases.values())

    @property
    def disagreement(self) -> float:
        return float(np.abs(self.total - self.one_product).max())


def step_terms(reading: Reading, t: int) -> StepTerms:
    """Step t, counted from 1."""
    model, h = reading.model, reading.model.hidden_units
    w, X, H = model.weights, model.inputs(reading.ids[t - 1]), reading.states[t - 1]["H"]
    # The forget gate and the update gate each have the second block of columns.
    columns = slice(h, 2 * h) if "E" in w else slice(0, h)
    W_xh = w["W_xh"][:, columns]
    W_hh = w["W_hh"][:, columns] if "W_hh" in w else np.zeros((h, h), np.float32)
    biases = {name: w[name][columns] for name in ("b_h", "b_hh") if name in w}
    return StepTerms(X @ W_xh, H @ W_hh, biases, one_product(X, H, W_xh, W_hh) + sum(biases.values()))
