"""Solve the normal equation, then correct the answer by its own leftover gradient.

Rounding leaves the first answer slightly off the bottom of the bowl. The gradient there, computed
from the data to 32 digits, says how far; solving for it gives the correction.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from ...machine import in_parallel
from ..design import Design, Rows
from .double_double import DoubleDouble
from .qr import scaled_condition

SMALL = 100_000  # numbers in the matrix, below which full precision costs next to nothing
EPSILON = np.finfo(float).eps


def least_squares(
    design: Design, R: np.ndarray, columns: Sequence[int], target: int, penalty: np.ndarray | None = None
) -> tuple[DoubleDouble, float]:
    """The w that minimises ‖Z[columns] w − Z[target]‖² + ‖penalty w‖², and the first of those terms.

    The columns must be independent. Column −1 is y.
    """
    P = np.zeros((0, len(columns))) if penalty is None else penalty
    Q, factor = np.linalg.qr(np.vstack([R[:, columns], P]))
    w = DoubleDouble.of(solve_triangular(factor, Q[: len(R)].T @ R[:, target]))
    squares = float(np.sum((R[:, columns] @ w.high - R[:, target]) ** 2))

    condition = scaled_condition(factor)
    plain = design.m * len(columns) > SMALL and all(v.degree == 1 for v in design.variables)
    if plain and target == -1 and condition < 30 and squares > 1e-6 * np.sum(R[:, target] ** 2):
        return w, squares  # already as good as the data's own 16 digits allow

    precise = not plain or target != -1 or condition > 1_000
    lengths = np.linalg.norm(factor, axis=0)
    previous = np.inf
    for _ in range(12):
        gradient, squares = _leftover(design, [*columns, target], w, precise)
        correction = cho_solve((factor, False), gradient - P.T @ (P @ w.high))
        size = float(np.linalg.norm(factor @ correction))
        if not size < previous:
            break
        w, previous = w + DoubleDouble.of(correction), size / 2
        squares = squares if len(P) else max(0.0, squares - size**2)
        # The next correction would be smaller than this one by about ε × condition².
        if not precise or size * EPSILON * condition**2 <= 1e-26 * np.linalg.norm(lengths * w.high):
            break
    return w, squares


def _leftover(design: Design, columns: list[int], w: DoubleDouble, precise: bool) -> tuple[np.ndarray, float]:
    """Zᵀ(y − Z w) and ‖y − Z w‖², where y is the last of `columns`."""
    weights = DoubleDouble(np.append(-w.high, 1), np.append(-w.low, 0))

    def of_block(rows: Rows) -> DoubleDouble:
        if precise:
            block = design.precise_Zy(rows, columns)
            residual = (block * weights[:, None]).sum(axis=0)
            block.high[-1], block.low[-1] = residual.high, residual.low
            return (block * residual).sum(axis=1)
        rough = design.Zy(rows)[columns]
        rough[-1] = weights.high @ rough
        return DoubleDouble.of(rough @ rough[-1])

    blocks = design.blocks(max(200, (40_000 if precise else 200_000) // len(columns)))
    total = DoubleDouble.stack(in_parallel(of_block, blocks)).sum(axis=0).high
    return total[:-1], float(total[-1])
