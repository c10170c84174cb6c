"""Least squares: a line, the cost of its errors, and the θ at which that cost is lowest.

X      (m, n + 1)  one example in each row, with x₀ = 1 in front
y      (m,)        the right answer for each example
theta  (n + 1,)    the coefficients θ
"""

import numpy as np


def predict(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """h(x) = θᵀx, for every row at once."""
    return X @ theta  # (m,)


def cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """J(θ) = (1/2m) Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²"""
    m = len(y)
    errors = predict(X, theta) - y  # (m,)
    return float(np.sum(errors**2) / (2 * m))


def gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """∂J/∂θⱼ = (1/m) Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾, by the chain rule.

    The sum over i is row j of Xᵀ times the errors, so one product gives every j.
    """
    m = len(y)
    errors = predict(X, theta) - y  # (m,)
    return X.T @ errors / m  # (n + 1,)


def normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """At the bottom every slope is zero: XᵀXθ − Xᵀy = 0, so θ = (XᵀX)⁻¹Xᵀy."""
    X = np.asarray(X, dtype=float)  # whole numbers could overflow when squared
    XtX = X.T @ X  # (n + 1, n + 1)
    Xty = X.T @ y  # (n + 1,)
    if np.linalg.matrix_rank(XtX) == len(XtX):
        return np.linalg.inv(XtX) @ Xty  # (n + 1,)
    # XᵀX is singular: some column is made from the others, so many θ fit equally well.
    # The generalised inverse picks the shortest. pinv(X) is (XᵀX)⁺Xᵀ.
    return np.linalg.pinv(X, rcond=1e-14) @ y  # (n + 1,)


def standardise(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """xⱼ ← (xⱼ − μⱼ) / σⱼ. Features on one scale make a rounder bowl, which descent likes."""
    means = X.mean(axis=0)  # μ, (n + 1,)
    spreads = X.std(axis=0)  # σ, (n + 1,)
    means[0] = 0  # x₀ stays 1
    spreads[np.ptp(X, axis=0) == 0] = 1  # a constant column has no spread to divide by
    return (X - means) / spreads, means, spreads


def original_units(theta: np.ndarray, means: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """Turn a θ for standardised features into the θ that predicts the same from X as it was."""
    theta = theta / spreads  # (n + 1,)
    theta[0] -= means @ theta
    return theta


# Ridge regression adds (1/2m) Σⱼ λⱼθⱼ² to the cost, which keeps the coefficients small.
# penalty, (n + 1,), holds the λⱼ. The intercept's is 0.


def ridge_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray, penalty: np.ndarray) -> np.ndarray:
    """Each slope gains λⱼθⱼ/m, a pull towards zero."""
    return gradient(X, y, theta) + penalty * theta / len(y)  # (n + 1,)


def ridge_equation(X: np.ndarray, y: np.ndarray, penalty: np.ndarray) -> np.ndarray:
    """θ = (XᵀX + Λ)⁻¹Xᵀy, with the λⱼ on the diagonal of Λ.

    That is the normal equation after adding a made-up example √λⱼ θⱼ ≈ 0 for each coefficient.
    """
    made_up = np.diag(np.sqrt(penalty))  # (n + 1, n + 1)
    return normal_equation(np.vstack([X, made_up]), np.append(y, np.zeros(len(made_up))))
