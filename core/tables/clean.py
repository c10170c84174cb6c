"""The short way for a clean CSV: one row of names, then full rows that Arrow's parser types by itself.

It guesses nothing. At any surprise it gives up, and the file goes the long way, to the same result.
"""

import csv
import re
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .. import limits
from .delimited import BLANKS
from .grid import Column, Grid, require_size
from .vocabulary import FOOTNOTE, is_missing

SAMPLE = 5  # rows at each end, which the preview shows
END_BYTES = 1 << 18
NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?").fullmatch
NAME = re.compile(r"(?![Ii]nf)[^\W\d][^\t,;|]*").fullmatch
NO_TEXT = pa.array([], pa.string())


def read_clean(data: bytes) -> tuple[Grid, list[list[str]]] | None:
    """The rows of data with their names, and the file's first and last rows as they are written."""
    if (written := _ends(data)) is None:
        return None
    separator, ends = written
    names, *rows = ends
    is_numeric = [any(map(NUMBER, cells)) for cells in zip(*rows, strict=True)]
    is_text = [not numeric for numeric in is_numeric]
    if not any(is_numeric) or not _are_names(names):
        return None
    if separator != "," and b"." in data and not _has_decimal_points(rows):
        return None
    if len(data) > limits.TABLE_CELLS:
        require_size(data.count(b"\n"), len(names))

    table = _parse(data, separator, names, is_numeric)
    if table is None or table.num_rows <= 2 * SAMPLE:
        return None
    no_codes = np.broadcast_to(np.int32(-1), table.num_rows)
    columns = [
        Column(NO_TEXT, no_codes, np.require(cells.to_numpy(), requirements="W"))
        if numeric
        else Column.of(cells.combine_chunks())
        for cells, numeric in zip(table.columns, is_numeric, strict=True)
    ]
    texts = (column.spellings for column in compress(columns, is_text))
    if not _are_all_data(columns, names[0]) or any(map(_has_decimals, texts)):
        return None
    return Grid(columns, np.zeros(table.num_rows, bool), separator, names=names), ends


def _ends(data: bytes) -> tuple[str, list[list[str]]] | None:
    """The separator, and the cells of the first and last lines, if those are all of one width."""
    top = data[:END_BYTES].split(b"\n", SAMPLE + 1)[:-1]
    bottom = data[-END_BYTES:].removesuffix(b"\n").rsplit(b"\n", SAMPLE)[1:]
    lines = [line.decode() for line in top + bottom]
    if len(lines) <= 2 * SAMPLE or FOOTNOTE.match(lines[-1].lower()):
        return None
    separator = next((mark for mark in "\t;" if mark in lines[0]), ",")
    try:
        rows = [next(csv.reader([line], delimiter=separator, strict=True)) for line in lines]
    except csv.Error:
        return None
    return (separator, rows) if all(len(row) == len(rows[0]) > 1 for row in rows) else None


def _are_names(names: list[str]) -> bool:
    named = names if names[0] else names[1:]  # pandas and R leave the row numbers unnamed
    are_words = all(map(NAME, named)) and not any(map(is_missing, named))
    return are_words and len(set(names)) == len(names) <= limits.TABLE_COLUMNS


def _has_decimal_points(rows: list[list[str]]) -> bool:
    """Beside tabs or semicolons, 1.200 could be 1200."""
    cells = [cell for row in rows for cell in row]
    shown = any(re.fullmatch(r"-?(0\.\d+|\d+\.(\d\d?|\d{4,}))", cell) for cell in cells)
    return shown and not any("," in cell for cell in cells)


def _has_decimals(text: pa.Array) -> bool:
    """Such as $1.50 or 1,200, whose decimal mark has to be found."""
    return bool(pc.any(pc.match_substring_regex(text, r"^\D{0,4}[\d ']*\d[.,]\d")).as_py())


def _parse(data: bytes, separator: str, names: list[str], is_numeric: list[bool]) -> pa.Table | None:
    text = pa.dictionary(pa.int32(), pa.string())
    types = {name: pa.float64() if numeric else text for name, numeric in zip(names, is_numeric, strict=True)}
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, skip_rows=1, block_size=max(1 << 19, 2_000 * len(names))
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=types, null_values=BLANKS),
        )
    except pa.ArrowInvalid:
        return None


def _are_all_data(columns: list[Column], first_name: str) -> bool:
    """A row without a number may be a remark, and one that starts as the header does may be another."""
    numbers = (column.typed for column in columns if column.typed is not None)
    if not any(not np.isnan(cells).any() for cells in numbers):
        return False
    return bool(columns[0].spellings.index(first_name).as_py() < 0)
