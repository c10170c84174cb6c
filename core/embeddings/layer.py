"""Three spellings of one layer, on real torch modules."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn


@dataclass(frozen=True)
class LayerTrial:
    W: np.ndarray  # after the lookup, which max_norm may have changed
    lookup: np.ndarray
    product: np.ndarray
    linear: np.ndarray
    gradient: np.ndarray  # ∂loss/∂W, the shape of W


def try_layer(
    W: np.ndarray, token: int, padding_idx: int | None = None, max_norm: float | None = None
) -> LayerTrial:
    words, dimensions = W.shape
    weights = torch.tensor(W)
    if padding_idx is not None:
        weights[padding_idx] = 0  # as a new nn.Embedding does
    layer = nn.Embedding.from_pretrained(weights, freeze=False, padding_idx=padding_idx, max_norm=max_norm)
    lookup = layer(torch.tensor(token))

    one_hot = nn.functional.one_hot(torch.tensor(token), words).float()
    product = one_hot @ layer.weight

    dense = nn.Linear(words, dimensions, bias=False, device="meta")
    dense.weight = nn.Parameter(layer.weight.detach().T)
    linear = dense(one_hot)

    loss = 0.5 * (lookup - 1).square().sum()  # any loss will do
    (gradient,) = torch.autograd.grad(loss, layer.weight)
    return LayerTrial(
        *(value.detach().numpy() for value in (layer.weight, lookup, product, linear, gradient))
    )
