"""Which rows are data, and which are titles, footnotes, or have slipped out of their columns."""

import numpy as np
import pyarrow.compute as pc

from .grid import Row, mask
from .header import Header
from .interruptions import mark_interruptions
from .numbers import looks_like_number
from .roles import Body, Role
from .shape import Shape, values, width
from .vocabulary import FOOTNOTE


def find_body(body: Body, header: Header) -> None:
    """Give a role to everything but the totals, which are known only once the numbers are read."""
    grid, shape = body.grid, header.shape
    body.roles[: header.start] = Role.TITLE
    if header.rows:
        body.roles[header.rows[-1] : header.start] = Role.UNDER_HEADER
        body.roles[list(header.rows)] = Role.HEADER
    if body.options.header is None:
        above = np.flatnonzero(body.roles == Role.TITLE)
        rows = zip(above.tolist(), grid.rows(above), strict=True)
        body.leave_out(
            [place for place, row in rows if shape.is_data(row) and shape.numbers(row)], Role.TITLE
        )
    if shape.numeric:
        mark_interruptions(body, header)
        _mark_footer(body, shape)
        _mark_misfits(body, header)
    body.obey()


def _mark_footer(body: Body, shape: Shape) -> None:
    last = body.data()[-30:].tolist()
    with_numbers: list[int] = []
    for place, row in reversed(list(zip(last, body.grid.rows(last), strict=True))):
        if not _is_footnote(row, shape):
            break
        if shape.numbers(row):
            with_numbers.insert(0, place)
        else:
            body.roles[place] = Role.REMARK
    body.leave_out(with_numbers, Role.REMARK)


def _is_footnote(row: Row, shape: Shape) -> bool:
    first = next(cell for cell in row if cell)
    if looks_like_number(first) or not values(row):
        return False
    if FOOTNOTE.match(first.lower()):
        return ":" in first or len(shape.numbers(row)) < len(shape.numeric)
    if width(row) == 1 < shape.width:
        return 0 in shape.numeric or len(first) > 20 or ":" in first
    if shape.is_spaced:
        return width(row) != shape.width and not shape.is_data(row)
    return (
        " " in first and bool(shape.words(row)) and not shape.numbers(row) and not shape.has_excuses(row, [])
    )


def _mark_misfits(body: Body, header: Header) -> None:
    """Rows whose cells may have slipped: a number past the last name, or too few cells between spaces."""
    grid, is_data = body.grid, body.roles == Role.DATA
    named = max((place + 1 for place, label in enumerate(header.labels) if label), default=header.shape.width)
    misfit = np.zeros(len(grid), bool)
    if grid.separator and (header.rows or grid.is_spaced):
        for column in grid.columns[named:]:
            spilled = column.where(mask(pc.match_substring_regex(column.spellings, r"^[-+]?[\d.,]+$")))
            if column.typed is None and 2 * (column.filled() & is_data).sum() <= is_data.sum():
                misfit |= spilled
    if grid.is_spaced and header.shape.width <= len(grid.columns):
        misfit |= ~grid.columns[min(named, header.shape.width) - 1].filled()
    body.leave_out(np.flatnonzero(misfit & is_data).tolist(), Role.MISFIT)
