"""The cost J as a bowl, in the coordinates that gradient descent walks in.

With H = XᵀX/m and b = Xᵀy/m, the gradient (1/m) Xᵀ(Xθ − y) is Hθ − b. That does not mention the
rows, so on a large table a step costs no more than on a small one.

`minimum` and `cost` use the exact answer. They measure a run, and descent never calls them.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from ..textbook.gradient_descent import largest_stable_rate
from .exact.rank import TOLERANCE
from .solve import Fit

ARRIVED = 1e-8  # descent has converged when its slope proves θ right to this share of its size


class Bowl:
    def __init__(self, fit: Fit, standardise: bool = True) -> None:
        self.fit, self.standardised = fit, standardise
        design, m, p = fit.design, fit.rows_used, len(fit.names)
        first = int(design.intercept)  # the first column that is a feature

        # A few rows [A, a] that stand in for all of [X, y]: AᵀA = XᵀX and Aᵀa = Xᵀy.
        A = solve_triangular(design.T, fit.R[:, :p].T, trans="T").T
        a = fit.R[:, -1] + design.target.centre * fit.R[:, 0]
        self.means, self.spreads, self._varies = np.zeros(p), np.ones(p), np.full(p, True)
        if standardise:
            if design.intercept:  # the top row holds the means, and the rest is already centred
                self.means[1:], A[0, 1:] = A[0, 1:] / A[0, 0], 0
            spreads = np.linalg.norm(A[:, first:], axis=0) / np.sqrt(m)
            self._varies[first:] = spreads > TOLERANCE * np.abs(self.means[first:])
            self.spreads[first:] = np.where(self._varies[first:], spreads, 1)
            A = np.where(self._varies, A / self.spreads, 0)

        self.penalty = np.zeros(p)  # ridge's λⱼ in these coordinates
        self.root = A / np.sqrt(m)  # rootᵀ root = H
        if fit.ridge:
            self.penalty[first:] = fit.ridge / self.spreads[first:] ** 2
            self.root = np.vstack([self.root, np.diag(np.sqrt(self.penalty / m))])
        self.H, self.b = self.root.T @ self.root, A.T @ a / m
        self.size_of_y = float(np.linalg.norm(a) / np.sqrt(m))

        _, singular_values, axes = np.linalg.svd(self.root, full_matrices=False)
        rank = p if fit.ridge else fit.rank
        self.eigenvalues = singular_values[:rank] ** 2  # the largest first; flat directions left out
        self._flat = axes[rank:]

    def gradient(self, theta: np.ndarray) -> np.ndarray:
        """Of one θ, or of each row."""
        return theta @ self.H - self.b

    def coordinates(self, X: np.ndarray) -> np.ndarray:
        """Rows of the design matrix as descent sees them."""
        return np.where(self._varies, (X - self.means) / self.spreads, 0)

    def original_units(self, theta: np.ndarray) -> np.ndarray:
        """Undo the standardising, of one θ or of each row."""
        theta = theta / self.spreads
        theta[..., 0] -= theta @ self.means
        return theta

    def from_original_units(self, theta: np.ndarray) -> np.ndarray:
        scaled = theta * self.spreads
        scaled[..., 0] += theta @ self.means
        return scaled

    @cached_property
    def exact(self) -> np.ndarray:
        """The normal equation's θ in these coordinates."""
        theta = self.fit.theta * self.spreads
        if self.standardised and self.fit.design.intercept:
            theta[0] = self.b[0]  # the mean of y, which is safer than a sum whose terms cancel
        return theta

    def minimum(self, start: np.ndarray | None = None) -> np.ndarray:
        """θ*. Where the bottom is a flat valley, the point of it that is nearest to the start."""
        away = (0 if start is None else start) - self.exact
        return self.exact + (self._flat @ away) @ self._flat

    def cost(self, thetas: np.ndarray) -> np.ndarray:
        """J for each row: its lowest value plus ½ (θ − θ*)ᵀ H (θ − θ*)."""
        return self.fit.cost + 0.5 * np.sum(((thetas - self.exact) @ self.root.T) ** 2, axis=-1)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """λmin and λmax."""
        if not len(self.eigenvalues) or not self.eigenvalues[0]:
            return 1.0, 1.0  # all columns are zero, and any rate will do
        return float(max(self.eigenvalues[-1], 1e-290 * self.eigenvalues[0])), float(self.eigenvalues[0])

    @property
    def condition_number(self) -> float:
        return self.extremes[1] / self.extremes[0]

    @property
    def largest_stable_rate(self) -> float:
        """Batch descent's."""
        return largest_stable_rate(self.extremes[1])

    @property
    def best_rate(self) -> float:
        """The steepest and the flattest direction then shrink equally fast."""
        return 2 / sum(self.extremes)

    @property
    def default_rate(self) -> float:
        """Always stable. On a round bowl it is gentle, so that there is a walk to watch."""
        return min(0.9 * self.largest_stable_rate, 0.2 / self.extremes[0])

    @property
    def usual_size(self) -> float:
        """A size to compare θ with, even where θ is 0."""
        return self.size_of_y / math.sqrt(self.extremes[1]) or 1.0

    def predicted_steps(self, rate: float, start: Sequence[float] | np.ndarray = ()) -> float:
        """The most steps that batch descent can need: each multiplies a slope by 1 − αλ."""
        further = math.log1p(math.hypot(*start) / self.usual_size)  # than from θ = 0
        steps = 1
        for value in self.extremes:
            gain = min(rate * value, 2 - rate * value)  # 1 − |1 − αλ|
            if gain < 1e-300:
                return math.inf
            shrink = math.log1p(-min(gain, 1 - 1e-15))
            steps = max(steps, math.ceil((math.log(ARRIVED * self.extremes[0] / value) - further) / shrink))
        return steps
