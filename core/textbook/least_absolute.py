"""Least absolute deviations: count each error by its size, not by its square.

X      (m, 2)  one example in each row: x₀ = 1, then x
y      (m,)    the right answer for each example
theta  (2,)    the line's intercept and slope
"""

import numpy as np


def cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """J(θ) = (1/m) Σᵢ |h(x⁽ⁱ⁾) − y⁽ⁱ⁾|"""
    errors = X @ theta - y  # (m,)
    return float(np.sum(np.abs(errors)) / len(y))


def gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """∂J/∂θⱼ = (1/m) Σᵢ sign(h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾

    Only an error's sign counts, so a far point pulls no harder than a near one. Where an error
    is 0 the bowl has a crease and no slope; taking sign(0) = 0 there gives a subgradient.
    """
    errors = X @ theta - y  # (m,)
    return X.T @ np.sign(errors) / len(y)  # (2,)


def best_line(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The slopes jump, so "set them to zero" gives no equation to solve. We have to search.

    The bowl is made of flat pieces, so its lowest place includes a corner, where two errors
    are 0. That is a line through two of the points. Try them all.
    """
    x = X[:, 1]  # (m,)
    i, j = np.nonzero(x[:, None] < x)  # every pair with different x, (pairs,) each
    slopes = (y[j] - y[i]) / (x[j] - x[i])  # (pairs,)
    lines = np.column_stack([y[i] - slopes * x[i], slopes])  # (pairs, 2)
    totals = np.abs(lines @ X.T - y).sum(axis=1)  # (pairs,)
    return lines[np.argmin(totals)]  # (2,)
