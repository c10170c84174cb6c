"""Flatten many dimensions into two or three, and say what was lost."""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from .vectors import Vectors

MOST_NEAR = 8  # dots that count as looking close to a word
FARTHEST = 0.25  # of the map's diagonal: a dot beyond that does not look close, however few are nearer


@dataclass(frozen=True)
class Axes:
    centre: np.ndarray  # (dimensions,)
    directions: np.ndarray  # (axes, dimensions)
    explained: np.ndarray  # each axis's share of the variance

    def project(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.directions.T


def pca(points: np.ndarray, axes: int = 2) -> Axes:
    """The directions of greatest variance. With too few points or dimensions, the spare axes are flat."""
    directions, explained = np.zeros((axes, points.shape[1])), np.zeros(axes)
    if np.ptp(points, axis=0).any():
        count = min(axes, len(points) - 1, points.shape[1])
        solver = "full" if len(points) < 10 * points.shape[1] else "covariance_eigh"  # both are exact
        fitted = PCA(count, svd_solver=solver).fit(points)
        directions[:count], explained[:count] = fitted.components_, fitted.explained_variance_ratio_
    return Axes(points.mean(axis=0, dtype=float), directions, explained)


def along(points: np.ndarray, start: np.ndarray, end: np.ndarray) -> Axes:
    """The axis from `start` to `end`, and the greatest variance that is left across it."""
    direction = (end - start) / (np.linalg.norm(end - start) or 1)
    across = pca(points - np.outer(points @ direction, direction), axes=1).directions[0]
    across -= (across @ direction) * direction  # in case no variance was left to point it
    directions = np.array([direction, across])
    explained = (points @ directions.T).var(axis=0) / (points.var(axis=0).sum() or 1)
    return Axes((start + end) / 2, directions, explained)


def ladder(tails: np.ndarray, heads: np.ndarray) -> Axes:
    """Axes for many arrows, which PCA would pile up: one along the first two, and one that sets all apart.

    The second is fitted to the arrows' middles alone, so their slopes are their own.
    """
    direction = (heads - tails)[:2].sum(axis=0)
    direction /= np.linalg.norm(direction) or 1
    middles = (tails + heads) / 2
    rest = middles - middles.mean(axis=0)
    rest -= np.outer(rest @ direction, direction)
    rungs = np.arange(len(rest), dtype=float)
    rungs[0] = -1  # more room between the first two
    across = np.linalg.lstsq(rest, rungs.mean() - rungs, rcond=1e-4)[0]
    directions = np.array([direction, across / (np.linalg.norm(across) or 1)])
    points = np.vstack([tails, heads])
    explained = (points @ directions.T).var(axis=0) / (points.var(axis=0).sum() or 1)
    return Axes(points.mean(axis=0), directions, explained)


def clusters(unit: np.ndarray, count: int) -> np.ndarray:
    """Each point's k-means cluster. They are numbered as they first appear, with no number left out."""
    sample = unit[:: len(unit) // 3_000 + 1]
    count = min(count, len(np.unique(sample.round(4), axis=0)))
    labels = KMeans(count, n_init=3, random_state=0).fit(sample).predict(unit)
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[labels]


@dataclass(frozen=True)
class NearDot:
    """One of the dots nearest to a word on a map."""

    place: int  # among the map's dots
    rank: int  # among all the words, in the full space: 1 is the nearest
    only_looks_close: bool


def close_ranks(words: int) -> int:
    """How many words count as close to a word: the nearest 1%, or more of a small vocabulary."""
    return max(words // 100, min(50, words // 4), min(MOST_NEAR, words - 1))


def near_dots(vectors: Vectors, rows: np.ndarray, points: np.ndarray, focus: int) -> list[NearDot]:
    """The dots nearest to dot `focus`, each with its rank in the whole vocabulary, drawn or not."""
    distances = np.linalg.norm(points - points[focus], axis=1)
    in_reach = np.flatnonzero(distances <= FARTHEST * np.linalg.norm(np.ptp(points, axis=0)))
    by_distance = in_reach[np.argsort(distances[in_reach], kind="stable")]
    count = min(MOST_NEAR, max(2, len(rows) // 4))
    cosines = vectors.cosines(vectors.matrix[rows[focus]])
    cosines[rows[focus]] = -np.inf
    dots = []
    for place in by_distance[by_distance != focus][:count].tolist():
        rank = 1 + int((cosines > cosines[rows[place]]).sum())
        dots.append(NearDot(place, rank, rank > close_ranks(len(vectors.words))))
    return dots
