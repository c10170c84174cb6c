"""Gradient descent and its relatives. Each is a generator that yields θ after every step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from .. import limits
from ..errors import require_choice, require_range
from .bowl import ARRIVED, Bowl

METHODS = ("batch", "mini-batch", "stochastic", "momentum", "adam")
RUNAWAY = 1e3  # a run is stopped once it is this many times further away than it started
Gradient = Callable[[np.ndarray], np.ndarray]


def gradient_descent(gradient: Gradient, theta: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """θ ← θ − α ∇J(θ)"""
    while True:
        theta = theta - rate * gradient(theta)
        yield theta


def momentum(gradient: Gradient, theta: np.ndarray, rate: float, beta: float = 0.8) -> Iterator[np.ndarray]:
    """Keep a share β of the last step, like a heavy ball."""
    velocity = np.zeros_like(theta)
    while True:
        velocity = beta * velocity - rate * gradient(theta)
        theta = theta + velocity
        yield theta


def adam(gradient: Gradient, theta: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """Momentum, with each coefficient's step divided by the usual size of its gradient."""
    mean, square = np.zeros_like(theta), np.zeros_like(theta)
    for t in count(1):
        g = gradient(theta)
        mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        theta = theta - rate * (mean / (1 - 0.9**t)) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
        yield theta


def stochastic_descent(
    bowl: Bowl, theta: np.ndarray, rate: float, size: int, seed: int
) -> Iterator[np.ndarray]:
    """Take the gradient from `size` random rows. The rate fades, or the noise would never settle."""
    design, random = bowl.fit.design, np.random.default_rng(seed)
    # A few rows can be much steeper than the average of all, so the rate is scaled to match.
    steepest_row = np.max(np.sum(bowl.coordinates(design.X(design.sample(2_000))) ** 2, axis=1))
    rate /= 1 + steepest_row / size / bowl.extremes[1]
    for start in count(0, 100):
        rows = np.asarray(design.frame_rows(random.integers(design.m, size=100 * size)))
        batches = bowl.coordinates(design.X(rows)).reshape(100, size, -1)
        for t, X, y in zip(count(start), batches, design.y(rows).reshape(100, size)):
            gradient = X.T @ (X @ theta - y) / size + bowl.shrinkage * theta
            theta = theta - rate / (1 + t / 200) * gradient
            yield theta


@dataclass(frozen=True, eq=False)
class Run:
    bowl: Bowl
    method: str
    rate: float
    path: np.ndarray  # (steps + 1, coefficients), in the bowl's coordinates
    status: str  # "converged", "diverged" or "unfinished"

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def way_left(self) -> float:
        """The distance still to go, as a share of the distance at the start."""
        goal = self.bowl.minimum()
        return float(np.linalg.norm(self.path[-1] - goal) / (np.linalg.norm(goal) or 1))

    @property
    def theta(self) -> np.ndarray:
        """Where the run ended, in original units."""
        return self.bowl.original_units(self.path[-1])


def descend(
    bowl: Bowl,
    method: str = "batch",
    *,
    rate: float | None = None,
    steps: int = 10_000,
    batch_size: int = 16,
    seed: int = 0,
    stop_early: bool = True,
) -> Run:
    """Walk from θ = 0 until converged, diverged or out of steps."""
    require_choice("method", method, METHODS)
    require_range("steps", steps, 1, limits.DESCENT_STEPS)
    require_range("batch_size", batch_size, 1, 1_024)
    rate = bowl.default_rate if rate is None else rate
    require_range("rate", rate, 1e-300, 1e300)
    start, goal = np.zeros(len(bowl.b)), bowl.minimum()
    if method == "batch":
        walk = gradient_descent(bowl.gradient, start, rate)
    elif method == "momentum":
        walk = momentum(bowl.gradient, start, rate)
    elif method == "adam":  # its steps are in θ's own units, so its rate is a share of the way
        walk = adam(bowl.gradient, start, min(rate / bowl.largest_stable_rate, 1) * 0.2 * np.abs(goal).max())
    else:
        walk = stochastic_descent(bowl, start, rate, 1 if method == "stochastic" else batch_size, seed)

    whole_way = np.linalg.norm(goal)
    pieces, taken, status = [start[None]], 0, "unfinished"
    with np.errstate(all="ignore"):
        while taken < steps and status == "unfinished":
            piece = np.array(list(islice(walk, min(100, steps - taken))))
            left = np.linalg.norm(piece - goal, axis=1)
            lost, arrived = ~(left <= RUNAWAY * whole_way), (left <= ARRIVED * whole_way) & stop_early
            if (ended := lost | arrived).any():
                end = ended.argmax()
                status = "converged" if arrived[end] else "diverged"
                piece = piece[: end + (left[end] < 1e100)]
            pieces.append(piece)
            taken += len(piece)
    path = np.concatenate(pieces)
    if status == "unfinished" and np.linalg.norm(path[-1] - goal) <= ARRIVED * whole_way:
        status = "converged"
    elif status == "unfinished" and method == "batch" and rate > bowl.largest_stable_rate:
        status = "diverged"
    return Run(bowl, method, rate, path, status)
