"""The arithmetic of totals: in how many columns a row is the sum, or a statistic, of other rows."""

from dataclasses import dataclass

import numpy as np


@dataclass
class Tally:
    sums: int = 0
    statistics: int = 0
    misses: int = 0
    addends: int = 0  # the most that any of the sums has, not counting zeros


def tallied(columns: list[np.ndarray], row: int, others: np.ndarray | slice, is_named: bool) -> Tally:
    """A row that calls itself a total or a statistic may be rounded, and may be more than a sum or a mean."""
    filled = [column for column in columns if np.isfinite(column[row])]
    tally = Tally()
    for column in filled:
        value, values = column[row], column[others]
        if not np.isfinite(total := values.sum()):
            values = values[np.isfinite(values)]
            total = values.sum()
        if len(values) < 2:
            tally.misses += 1
        elif value and _agrees(value, total, is_named, len(values)) and abs(value) != abs(values).max():
            tally.sums += 1
            tally.addends = max(tally.addends, int(np.count_nonzero(values)))
        elif _is_statistic(value, values, total, is_named):
            tally.statistics += 1
        else:
            tally.misses += 1
        if tally.misses > max(1, len(filled) // 2):
            return Tally(misses=len(filled))
    return tally


def adds_up(columns: list[np.ndarray], row: int, others: slice) -> bool:
    """Whether every number in the row is a sum, and they are too many for chance."""
    tally = tallied(columns, row, others, is_named=False)
    return not tally.misses and tally.sums * tally.addends >= 4


def _is_statistic(value: float, values: np.ndarray, total: float, is_named: bool) -> bool:
    if _agrees(value, total / len(values), is_named):
        return True
    if not is_named:
        return False
    spreads = (values.std(), values.std(ddof=1), values.var(), values.var(ddof=1))
    others = (np.median(values), values.min(), values.max(), len(values), *spreads)
    return any(_agrees(value, other, is_named) for other in others)


def _agrees(value: float, exact: float, is_named: bool, roundings: int = 1) -> bool:
    """To the digits that are written. Without a label, a whole number must be exact."""
    places = decimals(value)
    slack = 0.51 * 10.0**-places * min(roundings, 4) if places or is_named else 0.0
    return bool(abs(value - exact) <= min(slack, 0.05 * abs(exact)) + 1e-9 * abs(exact))


def decimals(value: float) -> int:
    return len(f"{value:.9f}".rstrip("0").partition(".")[2])
