"""A network's loss on held-out text, a piece at a time."""

from collections.abc import Generator

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from ..alphabet import UNKNOWN
from .network import Network

PIECE = 2_000  # characters, which take about as long as a step of training, or less


def score(network: Network, inputs: np.ndarray, labels: np.ndarray) -> Generator[None, None, np.ndarray]:
    """−ln p of each label, for lanes of shape (steps, lanes). It yields after each piece."""
    state, losses = network.blank_state(inputs.shape[1]), []
    rows = max(1, PIECE // inputs.shape[1])
    for ids, label in zip(*(torch.tensor(part).long().split(rows) for part in (inputs, labels)), strict=True):
        with torch.no_grad():
            O, state = network(ids, state)
        losses.append(cross_entropy(O, label.flatten(), ignore_index=UNKNOWN, reduction="none"))
        yield
    return torch.cat(losses).double().numpy()[labels.flatten() != UNKNOWN]
