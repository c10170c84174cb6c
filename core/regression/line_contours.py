"""The exact contours of a line's cost: ellipses for the squared error, and polygons for the absolute."""

from collections.abc import Sequence

import numpy as np

from .line_fit import LineFit

ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def contours(fit: LineFit, heights: Sequence[float]) -> list[np.ndarray]:
    """For each height above the lowest cost, the closed ring of θ at that height, (corners, 2)."""
    return _ellipses(fit, heights) if fit.loss == "squared" else _polygons(fit, heights)


def _ellipses(fit: LineFit, heights: Sequence[float]) -> list[np.ndarray]:
    """J − J* = ½ (θ − θ*)ᵀ H (θ − θ*), so each semi-axis is √(2 height / λ)."""
    curvatures, directions = np.linalg.eigh(fit.curvature)
    return [fit.best + CIRCLE * np.sqrt(2 * height / curvatures) @ directions.T for height in heights]


def _polygons(fit: LineFit, heights: Sequence[float]) -> list[np.ndarray]:
    """A contour bends only on a crease: among the lines that pass through one of the points."""
    levels = fit.best_cost + np.asarray(heights)
    x, y = fit.X[:, 1], fit.y
    crossings = []
    for pivot_x, pivot_y in fit.points:
        run, rise = x - pivot_x, y - pivot_y
        # Along a crease J is straight between the slopes that reach another point.
        bends = np.unique(rise[run != 0] / run[run != 0])
        beyond = (levels.max() + 1) / np.abs(run).mean()
        slopes = np.r_[bends[0] - beyond, bends, bends[-1] + beyond]
        costs = np.abs(slopes[:, None] * run - rise).mean(axis=1)
        lowest = int(np.argmin(costs))
        for side in (slice(lowest, None), slice(lowest, None, -1)):
            slope = np.interp(levels, costs[side], slopes[side], left=np.nan)
            crossings.append(np.column_stack([pivot_y - slope * pivot_x, slope]))
    return [_ring(corners, fit.best) for corners in np.stack(crossings, axis=1)]


def _ring(corners: np.ndarray, centre: np.ndarray) -> np.ndarray:
    corners = corners[~np.isnan(corners[:, 0])]
    across, up = (corners - centre).T
    ring = corners[np.argsort(np.arctan2(up, across))]
    return np.vstack([ring, ring[:1]])
