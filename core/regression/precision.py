"""How many digits survive each way of computing θ."""

import numpy as np
import pandas as pd

from .datasets import ill_conditioned
from .solve import Fit, fit

MOST_NUMBERS = 20_000_000  # the literal inverse needs all of X in memory


def literal_inverse(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """θ = (XᵀX)⁻¹Xᵀy with no precaution. Squaring X squares its condition number."""
    return np.linalg.inv(X.T @ X) @ X.T @ y


def correct_digits(estimate: np.ndarray, truth: np.ndarray) -> float:
    """How many leading digits of the worst coefficient are right, from 0 to 16."""
    error = np.max(np.abs(estimate - truth) / np.where(truth == 0, 1, np.abs(truth)))
    return float(np.clip(-np.log10(max(error, 1e-16)), 0, 16)) if np.isfinite(error) else 0.0


def literal_digits(exact: Fit) -> float | None:
    """What the literal inverse gets right on this fit's own data. None with ridge, or on a huge table."""
    design = exact.design
    if exact.ridge or design.m * len(exact.names) > MOST_NUMBERS:
        return None
    rows = design.sample(design.m)
    X, y = design.X(rows), design.y(rows)
    try:
        with np.errstate(all="ignore"):
            # A coefficient that is 0 but for rounding has no digits to get right.
            counts = np.abs(exact.theta) * np.abs(X).max(axis=0) > 1e-9 * np.abs(y).max()
            if not counts.any():
                counts[:] = True
            return correct_digits(literal_inverse(X, y)[counts], exact.theta[counts])
    except np.linalg.LinAlgError:
        return 0.0


def digits_by_degree() -> pd.DataFrame:
    """Three solvers on polynomials whose every θⱼ is known to be 1."""
    digits = {}
    for degree in range(1, 12):
        frame, truth = ill_conditioned(degree), np.ones(degree + 1)
        X, y = np.vander(frame["x"], degree + 1, increasing=True), frame["y"].to_numpy()
        digits[degree] = {
            "literal": correct_digits(literal_inverse(X, y), truth),
            "lstsq": correct_digits(np.linalg.lstsq(X, y, rcond=None)[0], truth),
            "chalklab": correct_digits(fit(frame, "y", ["x"], degree=degree).theta, truth),
        }
    return pd.DataFrame.from_dict(digits, orient="index")
