"""Double-double arithmetic: about 32 digits, from pairs of ordinary floats (Dekker 1971)."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class DoubleDouble:
    """Arrays of numbers high + low, where `low` holds what rounding took from `high`."""

    high: np.ndarray
    low: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray | float) -> "DoubleDouble":
        high = np.asarray(values, dtype=float)
        return cls(high, np.zeros_like(high))

    @classmethod
    def stack(cls, rows: list["DoubleDouble"]) -> "DoubleDouble":
        return cls(np.stack([row.high for row in rows]), np.stack([row.low for row in rows]))

    def __getitem__(self, index: Any) -> "DoubleDouble":
        return DoubleDouble(self.high[index], self.low[index])

    def __neg__(self) -> "DoubleDouble":
        return DoubleDouble(-self.high, -self.low)

    def __add__(self, other: "DoubleDouble") -> "DoubleDouble":
        rough = two_sum(self.high, other.high)
        return two_sum(rough.high, rough.low + self.low + other.low)

    def __mul__(self, other: "DoubleDouble") -> "DoubleDouble":
        product = self.high * other.high
        (a, a_rest), (b, b_rest) = _split(self.high), _split(other.high)
        lost = ((a * b - product) + a * b_rest + a_rest * b) + a_rest * b_rest
        return DoubleDouble(product, lost + self.high * other.low + self.low * other.high)

    def sum(self, axis: int) -> "DoubleDouble":
        """Cut the terms at a common digit, twice: the parts above a cut add up with no rounding."""
        rest, totals = self.high, []
        for _ in range(2):
            bound = 2.0 * rest.shape[axis] * np.abs(rest).max(axis, keepdims=True)
            shift = np.ldexp(1.0, np.frexp(bound)[1])
            above = (rest + shift) - shift
            rest = rest - above
            totals.append(above.sum(axis))
        return two_sum(*totals) + DoubleDouble.of((rest + self.low).sum(axis))


def two_sum(a: np.ndarray, b: np.ndarray | float) -> DoubleDouble:
    total = a + b
    from_b = total - a
    return DoubleDouble(total, (a - (total - from_b)) + (b - from_b))


def _split(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """x as two numbers of 26 bits, whose products are exact."""
    spread = (2.0**27 + 1) * x
    upper = spread - (spread - x)
    return upper, x - upper
