"""Flatten many dimensions into two or three, and say what was lost."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Axes:
    centre: np.ndarray  # (dimensions,)
    directions: np.ndarray  # (axes, dimensions)
    explained: np.ndarray  # each axis's share of the variance

    def project(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.directions.T


def pca(points: np.ndarray, axes: int = 2) -> Axes:
    """The directions of greatest variance: the top singular vectors of the centred points."""
    centre = points.mean(axis=0, dtype=float)
    _, singular_values, directions = np.linalg.svd(points - centre, full_matrices=False)
    missing = max(0, axes - len(directions))  # with too few points, the spare axes are flat
    directions = np.pad(directions[:axes], ((0, missing), (0, 0)))
    variances = np.pad(singular_values**2, (0, missing))
    # A direction's sign is arbitrary. Make its largest entry positive, so that maps never flip.
    largest = directions[np.arange(axes), np.abs(directions).argmax(axis=1)]
    return Axes(centre, directions * np.sign(largest)[:, None], variances[:axes] / (variances.sum() or 1))


def along(points: np.ndarray, start: np.ndarray, end: np.ndarray) -> Axes:
    """The axis from `start` to `end`, and the greatest variance that is left across it."""
    direction = (end - start) / (np.linalg.norm(end - start) or 1)
    across = pca(points - np.outer(points @ direction, direction), axes=1).directions[0]
    across -= (across @ direction) * direction  # in case no variance was left to point it
    directions = np.array([direction, across])
    explained = (points @ directions.T).var(axis=0) / (points.var(axis=0).sum() or 1)
    return Axes((start + end) / 2, directions, explained)


def clusters(unit: np.ndarray, count: int) -> np.ndarray:
    """k-means by cosine. Starting from points that are far apart makes it the same every time."""
    centres = unit[:1]
    while len(centres) < min(count, len(unit)):
        centres = np.vstack([centres, unit[(unit @ centres.T).max(axis=1).argmin()]])
    for _ in range(15):
        labels = (unit @ centres.T).argmax(axis=1)
        centres = np.eye(len(centres))[labels].T @ unit
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-12
    return labels


def false_friends(unit: np.ndarray, flat: np.ndarray, focus: int) -> list[int]:
    """Points among the nearest to `focus` on the map that are far from it in the full space."""
    near = min(8, len(unit) // 4)
    on_map = np.argsort(np.linalg.norm(flat - flat[focus], axis=1), kind="stable")[: near + 1]
    true_rank = np.argsort(np.argsort(-(unit @ unit[focus])))
    return [int(point) for point in on_map if point != focus and true_rank[point] > 2 * near]
