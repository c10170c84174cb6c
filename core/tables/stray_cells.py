"""Calamine sets memory aside for the whole rectangle round a sheet's cells, so that is measured first."""

import re
import struct
from collections.abc import Iterator

from .. import limits
from ..archives import ZIP, open_zip
from ..errors import InputError
from ..i18n import _

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,9})"[^>/]*><(?!/)')
ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*|/)?>")
ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')
XLS_DIMENSIONS = re.compile(
    rb"\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0", re.S
)  # a sheet's own record


def refuse_stray_cells(data: bytes) -> None:
    for rows, columns, cells in _extents(data):
        if rows * columns > max(limits.EMPTY_CELLS, 10 * cells):
            raise InputError(
                _(
                    "This workbook has a stray cell far from its table: a sheet reaches row {rows:,} and "
                    "column {columns:,}. Delete that cell, or copy the table to a new workbook.",
                    rows=rows,
                    columns=columns,
                )
            )


def _extents(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Each sheet's last row, last column, and number of filled cells."""
    if not data.startswith(ZIP):
        for record in XLS_DIMENSIONS.findall(data):
            _top, rows, _left, columns = struct.unpack("<IIHH", record)
            yield rows, columns, len(data) // 6  # no cell takes fewer bytes
        return
    with open_zip(data, limits.WORKBOOK_BYTES) as archive:
        for name in archive.namelist():
            if name == "content.xml":
                yield _ods_extent(archive.read(name))
            elif "worksheets/" in name and name.endswith(".xml"):
                yield _xlsx_extent(archive.read(name))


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
