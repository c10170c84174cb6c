"""Gradient descent and its relatives: feel the slope, step downhill, and repeat.

X      (m, n + 1)  one example in each row, with x₀ = 1 in front
y      (m,)        the right answer for each example
theta  (n + 1,)    the coefficients θ
rate               the learning rate α
slope              a function that gives ∇J(θ), (n + 1,)

Each method yields θ after every step, for as long as you ask. None of them knows the answer.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice, repeat

import numpy as np

Slope = Callable[[np.ndarray], np.ndarray]
BETA = 0.8  # the share of its last step that momentum keeps
FADE = 200  # a fading rate has halved after this many steps


def gradient_descent(
    X: np.ndarray, y: np.ndarray, rate: float, steps: int, start: np.ndarray | None = None
) -> np.ndarray:
    """Batch descent on the least-squares cost. Gives the whole path, the start first."""
    theta = np.zeros(X.shape[1]) if start is None else np.asarray(start, dtype=float)
    walk = descent(batch_slope(X, y), theta, repeat(rate))
    return np.array([theta, *islice(walk, steps)])  # (steps + 1, n + 1)


def batch_slope(X: np.ndarray, y: np.ndarray) -> Slope:
    """∇J(θ) = (1/m) Xᵀ(Xθ − y), from all the rows."""
    return lambda theta: X.T @ (X @ theta - y) / len(y)


def descent(slope: Slope, theta: np.ndarray, rates: Iterable[float]) -> Iterator[np.ndarray]:
    """θ ← θ − α ∇J(θ)"""
    for rate in rates:
        theta = theta - rate * slope(theta)
        yield theta


def largest_stable_rate(steepest: float, beta: float = 0.0) -> float:
    """α must stay below 2/λmax, or below 2(1 + β)/λmax with momentum.

    λmax, the bowl's steepest curvature, is the largest eigenvalue of XᵀX/m. Along that direction
    a plain step multiplies the distance left by 1 − αλmax. At −1 it bounces, and beyond it grows.
    """
    return 2 * (1 + beta) / steepest


def momentum(slope: Slope, theta: np.ndarray, rate: float, beta: float = BETA) -> Iterator[np.ndarray]:
    """v ← βv − α ∇J(θ), then θ ← θ + v. Like a heavy ball, it keeps some of its speed."""
    velocity = np.zeros_like(theta)  # (n + 1,)
    while True:
        velocity = beta * velocity - rate * slope(theta)
        theta = theta + velocity
        yield theta


def adam(slope: Slope, theta: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """θ ← θ − α m̂ / (√v̂ + ε), where m̂ averages the recent slopes and v̂ their squares.

    The division cancels the slope's size, so each coefficient moves by about α at first.
    """
    mean = np.zeros_like(theta)  # (n + 1,)
    square = np.zeros_like(theta)  # (n + 1,)
    for t in count(1):
        g = slope(theta)
        mean = 0.9 * mean + 0.1 * g
        square = 0.999 * square + 0.001 * g**2
        m_hat = mean / (1 - 0.9**t)  # both averages began at 0, so early ones are too small
        v_hat = square / (1 - 0.999**t)
        theta = theta - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        yield theta


# Stochastic and mini-batch descent are descent(sampled_slope(...), theta, fading(rate)).


def sampled_slope(X: np.ndarray, y: np.ndarray, size: int, random: np.random.Generator) -> Slope:
    """∇J(θ) guessed from `size` random rows: cheap, noisy, and right on average."""

    def slope(theta: np.ndarray) -> np.ndarray:
        rows = random.integers(len(y), size=size)  # (size,)
        return batch_slope(X[rows], y[rows])(theta)

    return slope


def fading(rate: float) -> Iterator[float]:
    """αₜ = α / (1 + t/200). At a fixed rate the noise would never let θ settle."""
    for t in count():
        yield rate / (1 + t / FADE)
