"""The design matrix, handed out a block of rows at a time so that it never fills memory.

X has the columns 1, x, x², … of the textbook. Powers of a number like 2024 are nearly parallel,
so the solver works on Z, with the columns 1, u, u², … for u = (x − centre) / scale. The two span
the same models: Z = X T, and Z w = X θ for θ = T w.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, quote, require_choice
from ..i18n import _
from .exact.double_double import DoubleDouble, two_sum
from .features import Source, days

Rows = slice | np.ndarray
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Variable:
    """A number x with its powers, or the 0/1 indicator of one level of a category."""

    source: Source
    level: int | None = None
    degree: int = 1
    centre: float = 0.0
    scale: float = 1.0  # a power of two, so dividing by it is exact

    def read(self, rows: Rows) -> np.ndarray:
        values = self.source.values[rows]
        return values if self.level is None else values == self.level

    @property
    def names(self) -> list[str]:
        name = self.source.name
        if self.level is not None and self.source.levels:
            return [f"{name} = {self.source.levels[self.level]}"]
        return [name, *(name + str(k).translate(SUPERSCRIPTS) for k in range(2, self.degree + 1))]


@dataclass(frozen=True, eq=False)
class Design:
    variables: tuple[Variable, ...]
    target: Variable
    intercept: bool
    rows: np.ndarray | None  # the frame's rows that are fitted; None for all
    held_out: np.ndarray  # the rows set aside

    @property
    def m(self) -> int:
        return len(self.target.source.values if self.rows is None else self.rows)

    @cached_property
    def names(self) -> list[str]:
        names = [name for v in self.variables for name in v.names]
        return ["intercept", *names] if self.intercept else names

    @cached_property
    def terms(self) -> list[tuple[Variable | None, int]]:
        """The variable and the power behind each column of [Z, y]."""
        powers = [(v, k) for v in (*self.variables, self.target) for k in range(1, v.degree + 1)]
        return [(None, 0), *powers] if self.intercept else [*powers]

    def frame_rows(self, places: Rows) -> Rows:
        return places if self.rows is None else self.rows[places]

    def blocks(self, size: int) -> list[Rows]:
        return [self.frame_rows(slice(at, at + size)) for at in range(0, self.m, size)]

    def sample(self, most: int) -> np.ndarray:
        """All the fitted rows, or the same random `most` of them every time."""
        places = np.arange(self.m) if self.m <= most else np.random.default_rng(0).choice(self.m, most, False)
        return np.asarray(self.frame_rows(np.sort(places)))

    def X(self, rows: np.ndarray) -> np.ndarray:
        """The textbook's matrix, (rows, coefficients)."""
        columns = [
            np.ones(len(rows)) if v is None else v.read(rows).astype(float) ** k for v, k in self.terms
        ]
        return np.column_stack(columns[:-1])

    def y(self, rows: Rows) -> np.ndarray:
        return self.target.read(rows).astype(float)

    def Zy(self, rows: Rows) -> np.ndarray:
        """[Z, y − its centre] transposed: (coefficients + 1, rows)."""
        block = np.empty((len(self.terms), len(self.target.read(rows))))
        for j, (v, power) in enumerate(self.terms):
            if v is None:
                block[j] = 1
            elif power == 1:
                # Without an intercept a shift would change the model: x, x·u, x·u², … are used.
                np.subtract(v.read(rows), v.centre if self.intercept else 0.0, out=block[j], dtype=float)
                if v.scale != 1:
                    block[j] /= v.scale
            else:
                block[j] = block[j - 1] * (np.subtract(v.read(rows), v.centre, dtype=float) / v.scale)
        return block

    def precise_Zy(self, rows: Rows, columns: Sequence[int]) -> DoubleDouble:
        """Those columns of `Zy`, to 32 digits."""
        terms = [self.terms[j] for j in columns]
        ones = np.ones(len(self.target.read(rows)))
        x = np.stack([ones if v is None else v.read(rows) / np.float64(v.scale) for v, _power in terms])
        centres = np.array([[0.0 if v is None else v.centre / v.scale] for v, _power in terms])
        u = two_sum(x, -centres)
        block = two_sum(x, -centres if self.intercept else 0.0)
        powers = np.array([power for _variable, power in terms])
        for power in range(2, powers.max() + 1):
            higher = powers >= power
            product = block[higher] * u[higher]
            block.high[higher], block.low[higher] = product.high, product.low
        return block

    @cached_property
    def expansion(self) -> list[tuple[int, int, Fraction]]:
        """The non-zero entries (i, j, value) of T, exactly, by the binomial theorem."""
        entries = []
        for j, (v, power) in enumerate(self.terms[:-1]):
            shifted = power if self.intercept else power - 1  # how many factors are (x − centre)
            for drop in range(shifted + 1):
                value = Fraction(1)
                if v is not None:
                    value = (
                        math.comb(shifted, drop) * Fraction(-v.centre) ** drop / Fraction(v.scale) ** power
                    )
                entries.append((0 if drop == power else j - drop, j, value))
        return entries

    @cached_property
    def T(self) -> np.ndarray:
        T = np.zeros((len(self.names), len(self.names)))
        for i, j, value in self.expansion:
            T[i, j] = value
        return T

    def original_units(self, w: DoubleDouble, offset: float = 0.0) -> np.ndarray:
        """T w, plus `offset` on the intercept. In exact arithmetic, because its terms cancel."""
        exact = [Fraction(high) + Fraction(low) for high, low in zip(w.high, w.low, strict=True)]
        theta = [Fraction(offset)] + [Fraction(0)] * (len(exact) - 1)
        for i, j, value in self.expansion:
            theta[i] += value * exact[j]
        return np.array(theta, dtype=float)

    def with_inputs(self, inputs: Mapping[str, object]) -> "Design":
        """The same columns over new rows. Each input is one value or an array of numbers."""
        values = np.broadcast_arrays(*(_as_numbers(v.source, inputs) for v in self.variables))
        variables = tuple(
            replace(v, source=replace(v.source, values=own))
            for v, own in zip(self.variables, values, strict=True)
        )
        target = replace(self.target, source=Source("", np.zeros(len(values[0]))))
        return replace(self, variables=variables, target=target, rows=None)


def out_of_range(name: str) -> InputError:
    return InputError(
        _(
            "The values of {column} are too large or too small to square. "
            "Change their unit or lower the degree.",
            column=quote(name),
        )
    )


def _as_numbers(source: Source, inputs: Mapping[str, object]) -> np.ndarray:
    if source.name not in inputs:
        raise InputError(_("Give a value for {column}.", column=quote(source.name)))
    value = inputs[source.name]
    if source.levels is not None:
        require_choice(quote(source.name), value, source.levels)
        return np.array([source.levels.index(str(value))])
    try:
        if source.is_date and not isinstance(value, np.ndarray):
            return days(pd.Series([pd.Timestamp(str(value))])).to_numpy()
        return np.atleast_1d(np.asarray(value, dtype=float))
    except (TypeError, ValueError) as error:
        fields = {"column": quote(source.name), "value": quote(value)}
        if source.is_date:
            raise InputError(_("Give a date for {column}, not {value}.", **fields)) from error
        raise InputError(_("Give a number for {column}, not {value}.", **fields)) from error
