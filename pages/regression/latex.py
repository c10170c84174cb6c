"""Numbers, sums and matrices in LaTeX. A small matrix is written whole, and a large one with dots."""

from collections.abc import Iterable

import numpy as np

WHOLE_ROWS, WHOLE_COLUMNS = 12, 4
SHOWN = 3  # rows or columns of a larger matrix


def digits(value: float) -> str:
    """A short number is written exactly, so that it can be checked by hand. Others keep four digits."""
    exact = f"{value + 0.0:.8g}"
    if abs(float(exact) - value) <= 1e-12 * abs(value):
        return exact
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e7 else f"{value:.4g}"


def tex(value: float) -> str:
    number, _e, power = digits(value).partition("e")
    return rf"{number}{{\cdot}}10^{{{int(power)}}}" if power else number


def factor(value: float) -> str:
    return f"({tex(value)})" if value < 0 else tex(value)


def total(terms: Iterable[str], more: bool) -> str:
    joined = "+".join(terms).replace("+-", "-")
    return joined + r"+\cdots" if more else joined


def matrix(values: np.ndarray, more_rows: bool = False, more_columns: bool = False) -> str:
    """A vector becomes a column. `more_rows` and `more_columns` say that it goes on beyond `values`."""
    rows = [[tex(value) for value in row] for row in values.reshape(len(values), -1)]
    if more_columns:
        rows = [[*row, r"\cdots"] for row in rows]
    if more_rows:
        rows.append([r"\vdots"] * len(rows[0]))
    return bracketed(rows)


def bracketed(rows: Iterable[Iterable[str]]) -> str:
    return r"\begin{bmatrix}" + r"\\".join("&".join(row) for row in rows) + r"\end{bmatrix}"
