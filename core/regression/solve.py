"""Least squares by the normal equation: θ = (XᵀX)⁻¹Xᵀy, to the last digit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular

from ..errors import InputError, quote_some, require_range
from ..i18n import _
from .design import Design, Rows
from .exact.double_double import DoubleDouble
from .exact.iterative_refinement import least_squares
from .exact.qr import r_factor
from .exact.rank import Redundancy, find_redundancy
from .preparation import build_design


def fit(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str],
    *,
    degree: int = 1,
    intercept: bool = True,
    ridge: float = 0.0,
    held_out: float = 0.0,
    seed: int = 0,
) -> "Fit":
    """Minimise J(θ) = (1/2m) [ Σᵢ (θᵀx⁽ⁱ⁾ − y⁽ⁱ⁾)² + ridge × Σⱼ θⱼ² ], the intercept unpenalised.

    Rows with a blank in a chosen column are left out, and so is a random `held_out` share.
    If many θ fit equally well, the shortest is returned and `.redundant` names the columns.
    """
    require_range("ridge", ridge, 0.0, 1e18)
    design = build_design(frame, target, features, degree, intercept, held_out, seed)
    try:
        return solve(design, ridge)
    except OverflowError as error:
        raise InputError(_("A coefficient overflows. Change the units or lower the degree.")) from error


def solve(design: Design, ridge: float = 0.0) -> "Fit":
    R = r_factor(design)
    redundancy = find_redundancy(design, R)
    p = len(design.names)
    columns = list(range(p)) if ridge else redundancy.independent

    w = DoubleDouble.of(np.zeros(p))
    squares = float(R[:, -1] @ R[:, -1])
    if columns:
        solved, squares = least_squares(design, R, columns, -1, _penalty(design, ridge)[:, columns])
        w.high[columns], w.low[columns] = solved.high, solved.low
    theta = design.original_units(w, offset=design.target.centre)
    if ridge or not redundancy.at_fault:
        return Fit(design, ridge, R, redundancy, theta, w.high, squares)
    shortest_w = w.high - redundancy.null_w @ redundancy.surplus(theta)
    return Fit(design, ridge, R, redundancy, redundancy.shortest(theta), shortest_w, squares)


def _penalty(design: Design, ridge: float) -> np.ndarray:
    """Ridge is least squares with a made-up row √λ θⱼ ≈ 0 for each penalised coefficient."""
    return np.sqrt(ridge) * design.T[design.intercept :] if ridge else np.zeros((0, len(design.names)))


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    design: Design
    ridge: float
    R: np.ndarray  # see exact/qr.py
    redundancy: Redundancy
    theta: np.ndarray  # in original units
    w: np.ndarray  # the same model on the centred columns Z, where it is safe to evaluate
    residual_squares: float

    def __repr__(self) -> str:
        terms = ", ".join(f"{name}: {value:.6g}" for name, value in zip(self.names, self.theta, strict=True))
        return f"Fit({terms}; R² = {self.r2:.6g} on {self.rows_used:,} rows)"

    @property
    def names(self) -> list[str]:
        return self.design.names

    @property
    def rows_used(self) -> int:
        return self.design.m

    @property
    def rank(self) -> int:
        return len(self.redundancy.independent)

    @property
    def redundant(self) -> list[str]:
        return [self.names[j] for j in self.redundancy.at_fault if j >= self.design.intercept]

    @property
    def notes(self) -> list[str]:
        if not self.redundant:
            return []
        if self.rows_used < len(self.names):
            cause = _(
                "XᵀX is singular: {coefficients:,} coefficients are more than {rows:,} rows can fix.",
                coefficients=len(self.names),
                rows=self.rows_used,
            )
        else:
            cause = _(
                "XᵀX is singular, for these columns are constant or made from one another: {names}.",
                names=quote_some(self.redundant, 8),
            )
        if self.ridge:
            return [cause, _("Ridge picks one θ.")]
        return [cause, _("Many θ fit equally well, and the normal equation gives the shortest.")]

    @property
    def cost(self) -> float:
        """J at the bottom of the bowl."""
        penalised = self.theta[self.design.intercept :]
        penalty = self.ridge * float(penalised @ penalised) if self.ridge else 0.0
        return (self.residual_squares + penalty) / (2 * self.rows_used)

    @property
    def r2(self) -> float:
        """The share of y's spread that is explained: about its mean, or about 0 with no intercept."""
        total = float(np.sum(self.R[self.design.intercept :, -1] ** 2))
        return 1 - self.residual_squares / total if total else float("nan")

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.residual_squares / self.rows_used))

    @cached_property
    def held_out_rmse(self) -> float | None:
        rows = self.design.held_out
        if not len(rows):
            return None
        return float(np.sqrt(np.mean((self.design.y(rows) - self.fitted(rows)) ** 2)))

    @cached_property
    def standard_errors(self) -> np.ndarray:
        """The roots of the diagonal of σ²(XᵀX)⁻¹. NaN where the data cannot fix a coefficient."""
        columns = list(range(len(self.names))) if self.ridge else self.redundancy.independent
        penalty = _penalty(self.design, self.ridge)[:, columns]
        Q, factor = np.linalg.qr(np.vstack([self.R[:, columns], penalty]))
        noise_to_theta = self.design.T[:, columns] @ solve_triangular(factor, Q[: len(self.R)].T)
        freedom = self.rows_used - self.rank
        sigma = np.sqrt(self.residual_squares / freedom) if freedom else np.nan
        errors = sigma * np.linalg.norm(noise_to_theta, axis=1)
        if not self.ridge:
            null = np.abs(self.redundancy.null_theta)
            errors[(null > 1e-10 * null.max(axis=0)).any(axis=1)] = np.nan
        return errors

    def fitted(self, rows: np.ndarray) -> np.ndarray:
        """h(x) for those rows of the frame."""
        return np.concatenate(
            [self._evaluate(self.design, part) for part in np.array_split(rows, len(rows) // 8192 + 1)]
        )

    def predict(self, inputs: Mapping[str, object]) -> np.ndarray:
        """h(x) for new inputs: a value, or an array of numbers, for each feature."""
        return self._evaluate(self.design.with_inputs(inputs), slice(None))

    def _evaluate(self, design: Design, rows: Rows) -> np.ndarray:
        return self.w @ design.Zy(rows)[:-1] + design.target.centre
