"""The arithmetic of totals: in how many columns a row is the sum, or a statistic, of other rows."""

from dataclasses import dataclass

import numpy as np


@dataclass
class Tally:
    sums: int = 0
    statistics: int = 0
    misses: int = 0
    addends: int = 0  # the most that any of the sums has, not counting zeros


def tallied(
    columns: list[np.ndarray],
    row: int,
    others: np.ndarray | slice,
    is_named: bool,
    any_statistic: bool = False,
) -> Tally:
    """A row that has a name for it may be rounded. Only sums and means count, unless `any_statistic`."""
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
        elif _agrees(value, total / len(values), is_named) or (
            any_statistic and _is_statistic(value, values)
        ):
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


def group_heads(values: np.ndarray) -> list[int]:
    """The first row of each group, if all the rows fall into several groups that start with their sum."""
    heads, row, running = [], 0, values.cumsum(axis=0)
    while row < len(values):
        apart = abs(running[row + 2 :] - running[row] - values[row])
        ends = np.flatnonzero((apart <= 1e-9 * abs(values[row])).all(axis=1))
        if not len(ends) or not values[row].any():
            return []
        heads.append(row)
        row += int(ends[0]) + 3
    is_chance = len(heads) < 2 or values.size < 12 or abs(values).max() < 10
    return [] if is_chance else heads


def _is_statistic(value: float, values: np.ndarray) -> bool:
    spreads = (values.std(), values.std(ddof=1), values.var(), values.var(ddof=1))
    others = (np.median(values), values.min(), values.max(), len(values), *spreads)
    return any(_agrees(value, other, is_named=True) for other in others)


def _agrees(value: float, exact: float, is_named: bool, roundings: int = 1) -> bool:
    """To the digits that are written. Without a label, a whole number must be exact."""
    places = decimals(value)
    slack = 0.51 * 10.0**-places * min(roundings, 4) if places or is_named else 0.0
    return bool(abs(value - exact) <= min(slack, 0.05 * abs(exact)) + 1e-9 * abs(exact))


def decimals(value: float) -> int:
    return len(f"{value:.9f}".rstrip("0").partition(".")[2])
