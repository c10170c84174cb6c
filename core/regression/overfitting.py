"""How the errors on fitted and on held-out rows change as the polynomial's degree grows."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from ..errors import InputError
from .solve import Fit


def rounding_error(fit: Fit) -> float:
    """An RMSE up to this size is the computer's rounding, and no fault of the model."""
    y = fit.design.y(fit.design.sample(1_000))
    return float(1e-9 * np.ptp(y) + 1e-15 * np.abs(y).max())


def errors_by_degree(fit_at: Callable[[int], Fit], degrees: Iterable[int]) -> pd.DataFrame:
    """The RMSE on both sets of rows, for the degrees below the first one that cannot be fitted.

    Mere rounding counts as 0.
    """
    errors = {}
    for degree in degrees:
        try:
            result = fit_at(degree)
        except InputError:
            break
        pair = np.array([result.rmse, result.held_out_rmse], dtype=float)
        errors[degree] = np.where(pair <= rounding_error(result), 0, pair)
    return pd.DataFrame.from_dict(errors, orient="index", columns=["training", "held_out"], dtype=float)


def best_degree(errors: pd.DataFrame) -> int:
    """The lowest held-out error wins. Of degrees that differ only by rounding, the simplest does."""
    held_out = errors["held_out"]
    return int((held_out <= 1.000001 * held_out.min()).idxmax())
