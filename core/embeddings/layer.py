"""The textbook's layer, tried on one token with the options of torch's nn.Embedding."""

from dataclasses import dataclass

import numpy as np

from ..textbook.embedding_layer import dense, lookup, one_hot, weight_gradient


@dataclass(frozen=True, eq=False)
class LayerTrial:
    W: np.ndarray  # after padding and max_norm have changed it
    b: np.ndarray | None
    lookup: np.ndarray
    output: np.ndarray  # of the dense layer
    d_product: np.ndarray  # ∂loss/∂(x W), for loss = ½‖output − 1‖²
    gradient: np.ndarray  # ∂loss/∂W, the shape of W

    @property
    def disagreement(self) -> float:
        return float(np.abs(self.output - self.lookup).max())

    @property
    def rows_touched(self) -> int:
        return int(self.gradient.any(axis=1).sum())


def try_layer(
    W: np.ndarray,
    token: int,
    *,
    bias: bool = False,
    relu: bool = False,
    padding: bool = False,
    max_norm: float = 0.0,
) -> LayerTrial:
    """With `padding` the token's row is zero and never learns. A row over `max_norm` is shrunk to it."""
    W = W.astype(float)
    b = example_bias(W) if bias else None
    if padding:
        W[token] = 0
    length = np.linalg.norm(W[token])
    if 0 < max_norm < length:
        W[token] *= max_norm / length
    x = one_hot(token, len(W))
    output = dense(x, W, b, relu)
    d_product = output - 1  # any loss will do
    if relu:
        d_product[output <= 0] = 0
    gradient = np.zeros_like(W) if padding else weight_gradient(x, d_product)
    return LayerTrial(W, b, lookup(W, token), output, d_product, gradient)


def example_bias(W: np.ndarray) -> np.ndarray:
    """Made-up numbers of about the weights' size, with signs in turn, so that they can be seen."""
    size = float(f"{np.abs(W).mean():.1g}") or 1.0
    return size * (-1.0) ** np.arange(W.shape[1])
