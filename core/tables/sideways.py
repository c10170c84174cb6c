"""A textbook's table, with x along one row and y along the next."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..doubts import Answer
from ..i18n import _
from .grid import Column, Grid, require_size
from .numbers import looks_like_number
from .options import Account


def upright(grid: Grid, given: bool | None, account: Account) -> Grid:
    """The grid, turned if its rows are the table's columns."""
    if given is None and _looks_sideways(grid):
        turned = Answer(_("Variables are in rows"), {"sideways": True})
        as_it_is = Answer(_("Variables are in columns"), {"sideways": False})
        account.doubt(_("This table seems to lie on its side, so it was turned."), [turned, as_it_is])
    elif not given:
        return grid
    require_size(len(grid.columns), len(grid))
    blank = np.full(len(grid), np.nan)
    typed = np.array(
        [one.typed if one.typed is not None and one.kind == "number" else blank for one in grid.columns]
    )
    columns = [
        Column.of(
            pa.array(row, pa.string(), mask=~np.isnan(numbers)), None if np.isnan(numbers).all() else numbers
        )
        for row, numbers in zip(grid.rows(range(len(grid))), typed.T, strict=True)
    ]
    return replace(grid, columns=columns, after_gap=np.zeros(len(grid.columns), bool))


def _looks_sideways(grid: Grid) -> bool:
    """Two long rows, each a name and then numbers. As they stand, there would be nothing to fit."""
    if len(grid) != 2 or len(grid.columns) < 4:
        return False
    return all(
        name and not looks_like_number(name) and all(looks_like_number(cell or "") for cell in cells)
        for name, *cells in grid.rows([0, 1])
    )
