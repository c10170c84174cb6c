"""What each method costs: in seconds on this machine, and in correct digits."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .bowl import Bowl
from .datasets import Recipe, generate
from .descent import descend
from .solve import Fit, fit, literal_normal_equation

STEPS = 100
SIZES = {
    "rows": [(rows, 10) for rows in (300, 3_000, 30_000, 300_000)],
    "features": [(5_000, features) for features in (3, 12, 50, 200)],
}


def textbook_descent(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """Every step reads all the rows."""
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - rate * (X.T @ (X @ theta - y)) / len(y)
    return theta


@dataclass(frozen=True)
class Timing:
    growing: str  # "rows" or "features"
    size: int
    seconds: dict[str, float]


@dataclass
class Stopwatch:
    """Times one size for each call of `advance`, so that a page can show progress."""

    timings: list[Timing] = field(default_factory=list)

    @property
    def progress(self) -> float:
        return len(self.timings) / sum(map(len, SIZES.values()))

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def advance(self) -> None:
        growing, m, n = [(name, *size) for name in SIZES for size in SIZES[name]][len(self.timings)]
        frame, _ = generate(Recipe(rows=m, features=n))
        features = list(frame.columns[:-1])
        exact = fit(frame, "y", features)
        X, y = exact.design.X(np.arange(m)), frame["y"].to_numpy()
        seconds = {
            "normal equation": _best_time(lambda: fit(frame, "y", features)),
            "descent over the rows": _best_time(lambda: textbook_descent(X, y, 1e-4, STEPS)),
            "descent from XᵀX": _best_time(lambda: _descend_from_scratch(frame, features)),
        }
        self.timings.append(Timing(growing, m if growing == "rows" else n, seconds))

    def result(self) -> list[Timing]:
        return self.timings


def _descend_from_scratch(frame: pd.DataFrame, features: list[str]) -> None:
    descend(Bowl(fit(frame, "y", features)), steps=STEPS, stop_early=False)


def _best_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 3 and sum(times) < 0.1:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def correct_digits(estimate: np.ndarray, truth: np.ndarray) -> float:
    """How many leading digits of the worst coefficient are right, from 0 to 16."""
    error = np.max(np.abs(estimate - truth) / np.where(truth == 0, 1, np.abs(truth)))
    return float(np.clip(-np.log10(max(error, 1e-16)), 0, 16)) if np.isfinite(error) else 0.0


def literal_digits(exact: Fit) -> float:
    """What the literal inverse gets right on this fit's own data."""
    design = exact.design
    rows = design.sample(design.m)
    try:
        with np.errstate(all="ignore"):
            return correct_digits(literal_normal_equation(design.X(rows), design.y(rows)), exact.theta)
    except np.linalg.LinAlgError:
        return 0.0


def digits_by_degree() -> pd.DataFrame:
    """Fit y = 1 + x + … + xᵈ on x = 0…20. The data are exact integers, so every θⱼ must be 1."""
    x, rows = np.arange(21.0), []
    for degree in range(1, 12):
        X, truth = x[:, None] ** np.arange(degree + 1), np.ones(degree + 1)
        y = X @ truth
        exact = fit(pd.DataFrame({"x": x, "y": y}), "y", ["x"], degree=degree)
        rows.append({
            "degree": degree,
            "literal inverse": correct_digits(literal_normal_equation(X, y), truth),
            "numpy's lstsq": correct_digits(np.linalg.lstsq(X, y)[0], truth),
            "Chalklab": correct_digits(exact.theta, truth),
        })  # fmt: skip
    return pd.DataFrame(rows).set_index("degree")
