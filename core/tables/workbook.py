"""The cells of an Excel or OpenDocument workbook, with the types that they have there."""

import datetime
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..archives import is_document
from ..errors import InputError, quote, quote_some, require_choice
from ..i18n import _
from .grid import Column, Grid, Kind, require_size
from .options import Account, ReadOptions
from .stray_cells import refuse_stray_cells

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
EPOCH = datetime.datetime(1970, 1, 1)
KINDS: dict[type, Kind] = {
    int: "number", float: "number", datetime.date: "date", datetime.datetime: "date",
    datetime.time: "duration", datetime.timedelta: "duration",
}  # fmt: skip


def is_workbook(data: bytes) -> bool:
    return data.startswith(OLD_EXCEL) or is_document(data)


def read_workbook(data: bytes, options: ReadOptions, account: Account) -> Grid:
    refuse_stray_cells(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet is not None:
            require_choice("sheet", options.sheet, names)
            visible = [options.sheet]
        sheet = max((_load(book, name) for name in visible or names), key=_promise, default=None)
    except CalamineError as error:
        raise InputError(
            _(
                "This workbook cannot be read: it is damaged, locked with a password, or another kind of "
                "document. Save the table as CSV."
            )
        ) from error
    if sheet is None:
        return Grid.of([])
    if others := [name for name in names if name != sheet.name]:
        account.note(
            _(
                "The sheet {name} was read, and not {others}.",
                name=quote(sheet.name),
                others=quote_some(others),
            )
        )
    require_size(sheet.height, sheet.width)
    rows = sheet.to_python()
    _fill_merged(sheet, rows)
    return replace(Grid.of([_column(cells) for cells in zip(*rows, strict=True)]), sheets=names)


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _promise(sheet: CalamineSheet) -> tuple[bool, int]:
    """A sheet of notes may be longer than the table, but it has no numbers."""
    top = sheet.to_python(nrows=50)
    return any(type(cell) in KINDS for row in top for cell in row), sheet.height * sheet.width


def _fill_merged(sheet: CalamineSheet, rows: list[list[Any]]) -> None:
    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return
    first_row, first_column = sheet.start or (0, 0)
    for (top, left), (bottom, right) in ranges:
        top, left = top - first_row, left - first_column
        if 0 <= top < sheet.height and 0 <= left < sheet.width:
            across = min(right - first_column + 1, sheet.width) - left
            for row in rows[top : bottom - first_row + 1]:
                row[left : left + across] = [rows[top][left]] * across


def _column(cells: Sequence[Any]) -> Column:
    """Cells of the commonest type keep it. The others, such as a year above dates, are text."""
    kinds = [KINDS.get(type(cell)) for cell in cells]
    counts = Counter(own for own in kinds if own)
    kind: Kind = counts.most_common(1)[0][0] if counts else "number"
    text = [None if own == kind else str(cell) for cell, own in zip(cells, kinds, strict=True)]
    typed = [_value(cell) if own == kind else np.nan for cell, own in zip(cells, kinds, strict=True)]
    return Column.of(pa.array(text, pa.string()), np.array(typed, float) if counts[kind] else None, kind)


def _value(cell: Any) -> float:
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime.timedelta):
        return cell.total_seconds()
    if isinstance(cell, datetime.time):
        return (datetime.datetime.combine(EPOCH, cell) - EPOCH).total_seconds()
    if not isinstance(cell, datetime.datetime):
        cell = datetime.datetime.combine(cell, datetime.time())
    return float(round(1000 * (cell - EPOCH).total_seconds()))
