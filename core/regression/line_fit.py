"""A line through a few points, under the squared or the absolute error. θ is (intercept, slope)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError, require_choice
from ..i18n import _
from ..textbook import least_absolute, least_squares
from ..textbook.gradient_descent import descent, largest_stable_rate

Pair = tuple[float, float]
LOSSES = ("squared", "absolute")
CLOSE = 1.01  # a cost within this factor of the best counts as the bottom
TINY = 1e-4  # and so does one this near to it, since the best may be 0
FARTHEST = 1e4  # descent is stopped before a coefficient passes this


@dataclass(frozen=True)
class LineFit:
    points: tuple[Pair, ...]
    loss: str = "squared"

    def __post_init__(self) -> None:
        require_choice("loss", self.loss, LOSSES)
        require_spread(self.points)

    @cached_property
    def X(self) -> np.ndarray:
        return np.array([(1.0, x) for x, y in self.points])  # (m, 2)

    @cached_property
    def y(self) -> np.ndarray:
        return np.array([y for x, y in self.points], dtype=float)  # (m,)

    def errors(self, theta: np.ndarray) -> np.ndarray:
        return least_squares.predict(self.X, theta) - self.y

    def cost(self, theta: np.ndarray) -> float:
        textbook = least_squares if self.loss == "squared" else least_absolute
        return textbook.cost(self.X, self.y, theta)

    def gradient(self, theta: np.ndarray) -> np.ndarray:
        textbook = least_squares if self.loss == "squared" else least_absolute
        return textbook.gradient(self.X, self.y, theta)

    @cached_property
    def best(self) -> np.ndarray:
        if self.loss == "squared":
            return least_squares.normal_equation(self.X, self.y)
        return least_absolute.best_line(self.X, self.y)

    @cached_property
    def best_cost(self) -> float:
        return self.cost(self.best)

    @cached_property
    def curvature(self) -> np.ndarray:
        """Of the squared error's bowl."""
        return self.X.T @ self.X / len(self.y)  # (2, 2)

    @property
    def largest_rate(self) -> float:
        """Descent on the squared error converges below this α."""
        return largest_stable_rate(float(np.linalg.eigvalsh(self.curvature)[-1]))

    def is_close(self, theta: np.ndarray) -> bool:
        return self.cost(theta) <= max(CLOSE * self.best_cost, self.best_cost + TINY)

    def path(self, start: np.ndarray, rate: float, steps: int) -> np.ndarray:
        """Descent's path, the start first. It ends early only if it flies off."""
        path = [start]
        for theta in descent(self.gradient, start, [rate] * steps):
            if max(map(abs, theta.tolist())) > FARTHEST:
                break
            path.append(theta)
        return np.array(path)  # (at most steps + 1, 2)

    def steps_to_bottom(self, path: np.ndarray) -> int | None:
        """After how many steps a path is first close to the best, if it ever is."""
        return next((step for step, theta in enumerate(path) if self.is_close(theta)), None)


def require_spread(points: Sequence[Pair]) -> None:
    if len({x for x, y in points}) < 2:
        raise InputError(_("Keep at least two points with different x. Otherwise no one line fits best."))
