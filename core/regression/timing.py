"""The textbook's two methods against the clock, on the same X and y."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..textbook.gradient_descent import gradient_descent
from ..textbook.least_squares import normal_equation

STEPS = 100
SIZES = (
    *(("rows", rows, 10) for rows in (100, 1_000, 10_000, 100_000)),
    *(("features", 1_000, features) for features in (3, 12, 50, 200, 600)),
)


@dataclass(frozen=True)
class Timing:
    growing: str  # "rows" or "features"
    rows: int
    features: int
    formula_seconds: float
    descent_seconds: float


def time_both(growing: str, rows: int, features: int) -> Timing:
    random = np.random.default_rng(0)
    X = np.column_stack([np.ones(rows), random.standard_normal((rows, features))])
    y = random.standard_normal(rows)
    formula = _best_time(lambda: normal_equation(X, y))
    descent = _best_time(lambda: gradient_descent(X, y, 0.1, STEPS))
    return Timing(growing, rows, features, formula, descent)


def _best_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.05:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)
