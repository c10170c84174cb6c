"""t-SNE (van der Maaten and Hinton 2008): move points on a map until neighbours there are the true ones.

It keeps neighbours together. Its distances between groups mean nothing.
"""

import numpy as np

from .projection import pca

STEPS, EARLY_STEPS = 200, 50
EXAGGERATION = 6  # attraction is this much stronger in the early steps, so that groups form first


def tsne(points: np.ndarray, axes: int = 2, perplexity: float = 20) -> np.ndarray:
    """Descend on KL(P ‖ Q) from the PCA map. Every pair is compared, which suits hundreds of points."""
    Y = pca(points, axes).project(points).astype(np.float32)  # (n, axes)
    if len(points) < 5 or not Y.any():
        return Y
    Y *= 1e-2 / Y[:, 0].std()
    P = neighbour_chances(points, min(perplexity, len(points) / 4))
    rate, velocity, gains = len(Y) / (4 * EXAGGERATION), np.zeros_like(Y), np.ones_like(Y)
    for step in range(STEPS):
        early = step < EARLY_STEPS
        slope = gradient(P, Y, EXAGGERATION if early else 1)
        # A coordinate that keeps going downhill speeds up, and one that overshoots slows down.
        gains = np.where(slope * velocity < 0, gains + 0.2, np.maximum(0.8 * gains, 0.01))
        velocity = (0.5 if early else 0.8) * velocity - (1 if early else EXAGGERATION) * rate * gains * slope
        Y += velocity
    return Y


def neighbour_chances(points: np.ndarray, perplexity: float) -> np.ndarray:
    """P: each point picks neighbours by a Gaussian, whose width leaves it `perplexity` real choices."""
    D = squared_distances(points.astype(np.float32))
    np.fill_diagonal(D, 1e4)  # no point picks itself
    D -= D.min(axis=1, keepdims=True)
    log_sharpness = np.full((len(D), 1), 2, np.float32)
    for stride in 0.5 ** np.arange(-3, 11, dtype=np.float32):  # bisection, for all the points at once
        energy = np.minimum(np.exp(log_sharpness) * D, 40)
        weights = np.exp(-energy)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + np.vecdot(weights, energy)[:, None] / total
        log_sharpness += np.where(entropy > np.log(perplexity), stride, -stride)
    P = weights / total
    np.fill_diagonal(P, 0)
    return (P + P.T) / (2 * len(P))


def gradient(P: np.ndarray, Y: np.ndarray, exaggeration: float = 1) -> np.ndarray:
    """∂KL/∂yᵢ = 4 Σⱼ (pᵢⱼ − qᵢⱼ) wᵢⱼ (yᵢ − yⱼ), where wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²) and Q = W / ΣW."""
    W = squared_distances(Y, plus=1)
    np.reciprocal(W, out=W)
    np.fill_diagonal(W, 0)
    total = (W @ np.ones(len(W), W.dtype)).sum()
    pull = exaggeration * total * P  # (P − Q) W, times ΣW. Working in place makes it twice as quick.
    pull -= W
    pull *= W
    sums = pull @ np.column_stack([Y, np.ones(len(Y), Y.dtype)])  # Σⱼ pullᵢⱼ yⱼ, and Σⱼ pullᵢⱼ
    return 4 * (sums[:, -1:] * Y - sums[:, :-1]) / total


def squared_distances(Y: np.ndarray, plus: float = 0) -> np.ndarray:
    """‖yᵢ − yⱼ‖² = −2 yᵢ·yⱼ + ‖yᵢ‖² + ‖yⱼ‖², as one product."""
    squares, ones = np.vecdot(Y, Y), np.ones(len(Y), Y.dtype)
    return np.column_stack([-2 * Y, squares + plus, ones]) @ np.column_stack([Y, ones, squares]).T
