"""How much each earlier character mattered to a prediction."""

import numpy as np
import torch

from . import network
from .alphabet import UNKNOWN
from .reading import Reading


def influence(reading: Reading) -> np.ndarray:
    """‖∂ ln p(the likeliest next character) / ∂(input t)‖ for each character t of the text."""
    model, ids = reading.model, torch.from_numpy(reading.ids)
    w = {name: torch.tensor(weight) for name, weight in model.weights.items()}
    X = (network.input_table(w)[ids] * (ids != UNKNOWN)[:, None]).requires_grad_()
    start = tuple(torch.tensor(part)[None] for part in model.start_state)
    H, _ = network.hidden_states(model.cell, w, X[:, None], start)
    (gradient,) = torch.autograd.grad(network.scores(w, H[-1]).log_softmax(dim=1).max(), X)
    return gradient.double().norm(dim=1).numpy()
