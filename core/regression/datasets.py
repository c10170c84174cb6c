"""Data to start from: made to order with a known θ, or a small real table."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import require_range


@dataclass(frozen=True)
class Recipe:
    rows: int = 100
    features: int = 1
    noise: float = 2.0  # the standard deviation added to y
    correlation: float = 0.0  # between every two features
    scale_ratio: float = 1.0  # how many times wider the last feature's range is
    outliers: float = 0.0  # the share of rows that are far off
    curve: float = 0.0  # the coefficient of x1²
    duplicate: bool = False  # add a copy of x1
    seed: int = 0


def generate(recipe: Recipe) -> tuple[pd.DataFrame, dict[str, float]]:
    """A table with the columns x1, x2, … and y, and the true θ by name."""
    require_range("rows", recipe.rows, 2, 10**6)
    require_range("features", recipe.features, 1, 200)
    require_range("correlation", recipe.correlation, 0.0, 1.0)
    m, n = recipe.rows, recipe.features
    random = np.random.default_rng(recipe.seed)
    slopes = random.integers(10, 40, n) / 10 * np.resize([1, -1], n)
    scales = np.geomspace(recipe.scale_ratio, 1, n)[::-1]

    own, shared = random.standard_normal((n, m)), random.standard_normal(m)
    x = 2 + np.sqrt(1 - recipe.correlation) * own + np.sqrt(recipe.correlation) * shared
    y = 4 + slopes @ x + recipe.curve * x[0] ** 2 + recipe.noise * random.standard_normal(m)
    spoiled = random.permutation(m)[: round(recipe.outliers * m)]
    y[spoiled] += 6 * y.std() * random.uniform(0.5, 1, len(spoiled))

    columns = {f"x{j + 1}": x[j] * scales[j] for j in range(n)}
    truth = {"intercept": 4.0, **dict(zip(columns, (slopes / scales).tolist(), strict=True))}
    truth["x1²"] = recipe.curve / scales[0] ** 2
    if recipe.duplicate:
        columns["x1 again"] = columns["x1"]
    return pd.DataFrame({**columns, "y": y}, copy=False), truth


def diabetes() -> pd.DataFrame:
    """442 patients and how far their disease progressed in a year (Efron et al. 2004)."""
    from sklearn.datasets import load_diabetes  # slow to import

    return load_diabetes(as_frame=True, scaled=False).frame.rename(columns={"target": "progression"})


def made_up_marks() -> pd.DataFrame:
    return pd.DataFrame({"hours studied": [1.0, 2, 3, 5, 6, 8], "mark": [48.0, 55, 54, 70, 71, 86]})


def ill_conditioned(degree: int) -> pd.DataFrame:
    """y = 1 + x + … + xᵈ on x = 0…20, plus errors that no polynomial of that degree can follow.

    The errors are a (d + 1)th difference, which is orthogonal to every lower power of x. Up to
    degree 11 all values are whole numbers below 2⁵³, so every θⱼ is exactly 1.
    """
    require_range("degree", degree, 1, 11)
    x = np.arange(21.0)
    errors = [(-1) ** i * math.comb(degree + 1, i) for i in range(len(x))]
    return pd.DataFrame({"x": x, "y": np.vander(x, degree + 1).sum(axis=1) + errors})
