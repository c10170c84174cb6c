"""Find the columns that other columns already account for."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, qr, solve_triangular

from ..design import Design
from .double_double import DoubleDouble
from .iterative_refinement import least_squares

# Spreadsheets save 15 digits, so a relation that holds to this share of the values is exact.
TOLERANCE = 2e-14
SHORT_RELATION = 12  # columns; relations up to this long are worth refining


@dataclass(frozen=True)
class Redundancy:
    independent: list[int]  # a largest set of independent columns
    at_fault: list[int]  # every column that takes part in a relation
    null_w: np.ndarray  # (coefficients, relations), with Z null_w = 0
    null_theta: np.ndarray  # the same directions in original units: X null_theta = 0

    def surplus(self, theta: np.ndarray) -> np.ndarray:
        """How far θ has gone along each direction that changes no prediction."""
        factor = np.linalg.qr(self.null_theta, mode="r")
        return cho_solve((factor, False), self.null_theta.T @ theta)

    def shortest(self, theta: np.ndarray) -> np.ndarray:
        """Of all the θ that predict the same, the one of minimum norm."""
        for _ in range(3 if self.at_fault else 0):  # later rounds remove the first one's rounding
            theta = theta - self.null_theta @ self.surplus(theta)
        return theta


def find_redundancy(design: Design, R: np.ndarray) -> Redundancy:
    """Decide the rank on columns scaled by their own rounding error."""
    p = len(design.names)
    noise = _noise_levels(design, R)
    scaled = R[:, :p] / noise
    pivoted, order = qr(scaled, mode="r", pivoting=True)
    rank = min(design.m, int(np.sum(np.abs(pivoted.diagonal()) > TOLERANCE)))
    kept, extra = order[:rank], order[rank:]
    recipes = solve_triangular(pivoted[:rank, :rank], pivoted[:rank, rank:])
    lengths = np.linalg.norm(scaled, axis=0)

    null_w, null_theta = np.zeros((p, len(extra))), np.zeros((p, len(extra)))
    at_fault = set(extra.tolist())
    for k, (column, recipe) in enumerate(zip(extra, recipes.T, strict=True)):
        matters = np.abs(recipe) * lengths[kept] > 1e-10 * lengths[column] + TOLERANCE
        at_fault.update(kept[matters].tolist())
        matters |= (kept == 0) & design.intercept
        parts = kept[matters]
        direction = DoubleDouble.of(np.eye(1, p, column)[0])
        if 0 < len(parts) <= SHORT_RELATION:
            w, _ = least_squares(design, R, parts.tolist(), column)
            direction.high[parts], direction.low[parts] = -w.high, -w.low
            null_theta[:, k] = design.original_units(direction)
        else:
            direction.high[parts] = -recipe[matters] * noise[column] / noise[parts]
            null_theta[:, k] = design.T @ direction.high
        null_w[:, k] = direction.high
    return Redundancy(sorted(kept.tolist()), sorted(at_fault), null_w, null_theta)


def _noise_levels(design: Design, R: np.ndarray) -> np.ndarray:
    """What rounding x to 16 digits does to each column, in units of 10⁻¹⁶.

    Centring hides the size of x but not its rounding error, which grows with that size.
    """
    lengths = np.linalg.norm(R[:, :-1], axis=0)
    noise = lengths.copy()
    for j, (v, power) in enumerate(design.terms[:-1]):
        if v is not None:
            first = lengths[j - power + 1]
            offset = abs(v.centre) / v.scale * np.sqrt(design.m) if design.intercept else 0.0
            noise[j] *= power * (1 + offset / first) if first else 0
    return np.where(noise > 0, noise, 1)
