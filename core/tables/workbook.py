"""The cells of an Excel or OpenDocument workbook, with the types that they have there."""

import datetime
import io
import re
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

from .. import limits
from ..archives import ZIP, is_document, open_zip
from ..errors import InputError, quote, quote_some, require_choice
from ..i18n import _
from .grid import Column, Grid, Kind, require_size
from .options import Account, ReadOptions

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
EPOCH = datetime.datetime(1970, 1, 1)
KINDS: dict[type, Kind] = {
    int: "number", float: "number", datetime.date: "date", datetime.datetime: "date",
    datetime.time: "duration", datetime.timedelta: "duration",
}  # fmt: skip
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,9})"[^>/]*><(?!/)')
ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*|/)?>")
ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith(OLD_EXCEL) or is_document(data)


def read_workbook(data: bytes, options: ReadOptions, account: Account) -> Grid:
    if data.startswith(ZIP):
        _refuse_stray_cells(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet is not None:
            require_choice("sheet", options.sheet, names)
            visible = [options.sheet]
        sheet = max((_load(book, name) for name in visible or names), key=_area, default=None)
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


def _area(sheet: CalamineSheet) -> int:
    return sheet.height * sheet.width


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


def _refuse_stray_cells(data: bytes) -> None:
    """Calamine sets memory aside for the whole rectangle round a sheet's cells, so that is measured first."""
    with open_zip(data, limits.WORKBOOK_BYTES) as archive:
        for name in archive.namelist():
            if name == "content.xml":
                rows, columns, cells = _ods_extent(archive.read(name))
            elif "worksheets/" in name and name.endswith(".xml"):
                rows, columns, cells = _xlsx_extent(archive.read(name))
            else:
                continue
            if rows * columns > max(limits.EMPTY_CELLS, 10 * cells):
                raise InputError(
                    _(
                        "This workbook has a stray cell far from its table: a sheet reaches row {rows:,} and "
                        "column {columns:,}. Delete that cell, or copy the table to a new workbook.",
                        rows=rows,
                        columns=columns,
                    )
                )


def _xlsx_extent(xml: bytes) -> tuple[int, int, int]:
    letters, last_row, cells = set(), 0, 0
    for start in range(0, len(xml), 1 << 22):
        if found := FILLED_CELL.findall(xml, start, start + (1 << 22) + 200):
            letters |= {letter for letter, _row in found}
            last_row, cells = max(last_row, int(found[-1][1])), cells + len(found)
    last = max(letters, key=lambda letter: (len(letter), letter), default=b"")
    return last_row, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last))), cells


def _ods_extent(xml: bytes) -> tuple[int, int, int]:
    row = column = rows = columns = cells = 0
    for part in ODS_PART.finditer(xml):
        repeats = ODS_REPEATS.search(part[0])
        count = int(repeats[1]) if repeats else 1
        if part[1] == b"table":
            row = 0
        elif part[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in part[0]:
                rows, columns, cells = max(rows, row), max(columns, column), cells + 1
    return rows, columns, cells
