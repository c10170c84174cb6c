"""The cost J as a bowl, in the coordinates that gradient descent walks in.

With H = XᵀX/m and b = Xᵀy/m, the gradient (1/m) Xᵀ(Xθ − y) is Hθ − b, and
J(θ) − J* = ½ (θ − θ*)ᵀ H (θ − θ*). Neither mentions the rows, so a step's cost does not grow with them.
"""

import math
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from .redundancy import TOLERANCE
from .solve import Fit

ARRIVED = 1e-8  # descent has converged when this share of its starting distance is left


class Bowl:
    def __init__(self, fit: Fit, standardise: bool = True) -> None:
        self.fit, self.standardised = fit, standardise
        design, m, p = fit.design, fit.rows_used, len(fit.names)
        first = int(design.intercept)  # the first column that is a feature

        # A few rows [A, a] that stand in for all of [X, y]: AᵀA = XᵀX and Aᵀa = Xᵀy.
        A = solve_triangular(design.T, fit.R[:, :p].T, trans="T").T
        a = fit.R[:, -1] + design.target.centre * fit.R[:, 0]
        self.means, self.spreads = np.zeros(p), np.ones(p)
        if standardise:
            if design.intercept:  # the top row holds the means, and the rest is already centred
                self.means[1:], A[0, 1:] = A[0, 1:] / A[0, 0], 0
            spreads = np.linalg.norm(A[:, first:], axis=0) / np.sqrt(m)
            varies = spreads > TOLERANCE * np.abs(self.means[first:])
            self.spreads[first:] = np.where(varies, spreads, 1)
            A[:, first:] *= varies / self.spreads[first:]

        self.shrinkage = fit.ridge / m / self.spreads**2 * (np.arange(p) >= first)
        self.root = np.vstack([A / np.sqrt(m), np.diag(np.sqrt(self.shrinkage))[: p * bool(fit.ridge)]])
        self.H, self.b = self.root.T @ self.root, A.T @ a / m

        _, singular_values, axes = np.linalg.svd(self.root, full_matrices=False)
        rank = p if fit.ridge else fit.rank
        self.eigenvalues = singular_values[:rank] ** 2  # the largest first; flat directions left out
        self._flat = axes[rank:]
        self._a_minimum = fit.theta * self.spreads
        if standardise and design.intercept:
            self._a_minimum[0] = self.b[0]  # the mean of y

    def gradient(self, theta: np.ndarray) -> np.ndarray:
        return self.H @ theta - self.b

    def minimum(self, start: np.ndarray | None = None) -> np.ndarray:
        """θ*. Where the bottom is a flat valley, the point of it that is nearest to the start."""
        away = (0 if start is None else start) - self._a_minimum
        return self._a_minimum + (self._flat @ away) @ self._flat

    def excess_cost(self, thetas: np.ndarray) -> np.ndarray:
        """J − J* for each row, with no subtraction of nearly equal costs."""
        return 0.5 * np.sum(((thetas - self._a_minimum) @ self.root.T) ** 2, axis=-1)

    def original_units(self, theta: np.ndarray) -> np.ndarray:
        """Undo the standardising. Like `fit`, give the shortest of several equally good answers."""
        theta = theta / self.spreads
        theta[0] -= self.means @ theta
        return theta if self.fit.ridge else self.fit.redundancy.shortest(theta)

    def coordinates(self, X: np.ndarray) -> np.ndarray:
        """Rows of the design matrix as descent sees them."""
        return (X - self.means) / self.spreads

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """λmin and λmax."""
        if not len(self.eigenvalues) or not self.eigenvalues[0]:
            return 1.0, 1.0  # all columns are zero, and any rate will do
        return float(max(self.eigenvalues[-1], 1e-100 * self.eigenvalues[0])), float(self.eigenvalues[0])

    @property
    def condition_number(self) -> float:
        return self.extremes[1] / self.extremes[0]

    @property
    def largest_stable_rate(self) -> float:
        """A step multiplies the error along each axis by 1 − αλ, which must stay above −1."""
        return 2 / self.extremes[1]

    @property
    def best_rate(self) -> float:
        """The steepest and the flattest direction then shrink equally fast."""
        return 2 / sum(self.extremes)

    @property
    def default_rate(self) -> float:
        """Always stable. On a round bowl it is gentle, so that there is a walk to watch."""
        return min(0.9 * self.largest_stable_rate, 0.2 / self.extremes[0])

    def predicted_steps(self, rate: float) -> float:
        """How long the slowest direction takes to arrive: an upper bound for batch descent."""
        gain = min(min(rate * value, 2 - rate * value) for value in self.extremes)  # 1 − |1 − αλ|
        if gain <= 0:
            return math.inf
        return 1 if gain >= 1 else math.ceil(math.log(ARRIVED) / math.log1p(-gain))
