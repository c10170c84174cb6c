"""The embedding layer: a dense layer whose input is one-hot, and a task that trains it.

V is the number of words in the vocabulary and d the number of dimensions. W is (V, d), and its
row i is the vector of word i.
"""

import numpy as np


def one_hot(i: int, V: int) -> np.ndarray:
    """x_j = 1 if j = i, and 0 otherwise."""
    x = np.zeros(V)  # (V,)
    x[i] = 1
    return x


def lookup(W: np.ndarray, i: int) -> np.ndarray:
    """h = W[i]"""
    return W[i]  # (d,)


def dense(x: np.ndarray, W: np.ndarray, b: np.ndarray | None = None, relu: bool = False) -> np.ndarray:
    """h = φ(x W + b)

    With no bias b and no activation φ this is the linear map x W. If x is one-hot, its zeros
    wipe out every row of W but one, so x W = W[i]: the lookup is a short cut to this product.
    """
    h = x @ W  # (V,) @ (V, d) = (d,)
    if b is not None:
        h = h + b  # (d,)
    if relu:
        h = np.maximum(h, 0)  # (d,)
    return h


def weight_gradient(x: np.ndarray, d_product: np.ndarray) -> np.ndarray:
    """∂loss/∂W = xᵀ ∂loss/∂(x W)

    Backpropagation treats the layer like any other. For a one-hot x, only row i is not zero.
    """
    return np.outer(x, d_product)  # (V,) and (d,) make (V, d)


# The layer learns whatever its task needs. Here the task is to give each of n texts one of
# q labels. A row of X is the mean of a text's one-hot vectors.


def label_chances(X: np.ndarray, W: np.ndarray, U: np.ndarray, b: np.ndarray) -> np.ndarray:
    """P = softmax(X W U + b), where X W is the mean of each text's word vectors."""
    O = X @ (W @ U) + b  # (n, V) @ (V, d) @ (d, q) = (n, q)
    E = np.exp(O - O.max(axis=1, keepdims=True))  # (n, q); the shift prevents overflow
    return E / E.sum(axis=1, keepdims=True)  # (n, q)


def classifier_gradients(
    X: np.ndarray, Y: np.ndarray, W: np.ndarray, U: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For loss = −(1/n) Σ Y ln P with one-hot labels Y, ∂loss/∂O = (P − Y) / n."""
    dO = (label_chances(X, W, U, b) - Y) / len(Y)  # (n, q)
    per_word = X.T @ dO  # (V, q); zero for a word that is in none of the texts
    dW = per_word @ U.T  # (V, d)
    dU = W.T @ per_word  # (d, q)
    db = dO.sum(axis=0)  # (q,)
    return dW, dU, db


class Classifier:
    """An embedding layer that starts from W, with a dense layer and softmax on top."""

    def __init__(self, W: np.ndarray, q: int, frozen: bool = False, rate: float = 0.1) -> None:
        self.W = W.astype(float)  # (V, d), a copy
        self.U = np.zeros((W.shape[1], q))  # (d, q)
        self.b = np.zeros(q)  # (q,)
        self.frozen, self.rate = frozen, rate
        self.squares = [np.zeros_like(theta) for theta in (self.W, self.U, self.b)]

    def step(self, X: np.ndarray, Y: np.ndarray) -> None:
        """AdaGrad: θ ← θ − α g / √(Σ g²), so that rare words learn as fast as common ones."""
        gradients = classifier_gradients(X, Y, self.W, self.U, self.b)
        for theta, g, squares in zip((self.W, self.U, self.b), gradients, self.squares, strict=True):
            if theta is self.W and self.frozen:
                continue
            squares += g**2
            theta -= self.rate * g / np.sqrt(squares + 1e-12)

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The likeliest label of each text."""
        return label_chances(X, self.W, self.U, self.b).argmax(axis=1)  # (n,)
