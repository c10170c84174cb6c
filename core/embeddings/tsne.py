"""t-SNE (van der Maaten and Hinton 2008), by scikit-learn, in rounds so that a page can show progress.

It keeps neighbours together. Its distances between groups mean nothing.
"""

import numpy as np
from sklearn.manifold import TSNE

from .projection import pca

EXAGGERATIONS = (12, 1)  # attraction is stronger in the first round, so that groups form first
ROUNDS = len(EXAGGERATIONS)
STEPS = 250  # a round: the fewest that scikit-learn takes
PERPLEXITY = 20
FEWEST = 5  # points; fewer keep their PCA positions


def tsne_start(points: np.ndarray, axes: int = 2) -> np.ndarray:
    """The PCA map, shrunk as scikit-learn shrinks it."""
    start = pca(points, axes).project(points)
    return (start * 1e-4 / (start[:, 0].std() or 1)).astype(np.float32)


def tsne_round(points: np.ndarray, start: np.ndarray, exaggeration: float) -> np.ndarray:
    if len(points) < FEWEST or not start.any() or points.shape[1] < 2:
        return start
    exaggeration = min(exaggeration, max(1, len(points) / 50))  # more would pull a few points into one
    return TSNE(
        start.shape[1],
        perplexity=min(PERPLEXITY, len(points) / 4),
        early_exaggeration=exaggeration,
        learning_rate=max(len(points) / (4 * exaggeration), 2),
        max_iter=STEPS,
        init=start.copy(),  # scikit-learn moves it in place
        min_grad_norm=0,
        angle=0.7,
    ).fit_transform(points)


def tsne(points: np.ndarray, axes: int = 2) -> np.ndarray:
    places = tsne_start(points, axes)
    for exaggeration in EXAGGERATIONS:
        places = tsne_round(points, places, exaggeration)
    return places
