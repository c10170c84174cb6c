"""Cut one long text into lanes that a network can read side by side."""

import numpy as np

from .alphabet import UNKNOWN


def scoring_lanes(ids: np.ndarray, length: int, run_up: int) -> tuple[np.ndarray, np.ndarray]:
    """Inputs and labels, each (steps, lanes), in which ids[1:] are labels exactly once.

    Every lane but the first starts `run_up` characters early to fill its state.
    Those steps, and the padding at the end, have the label UNKNOWN.
    """
    pairs = len(ids) - 1
    starts = np.arange(0, max(pairs - run_up, 1), length)
    places = np.arange(min(length + run_up, pairs))[:, None] + starts  # (steps, lanes)
    inputs = ids[places.clip(max=pairs)]
    labels = np.where(places < pairs, ids[(places + 1).clip(max=pairs)], UNKNOWN)
    labels[:run_up, 1:] = UNKNOWN
    return inputs, labels
