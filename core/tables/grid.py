"""Find the cells of a text file or a workbook, as columns of strings."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from python_calamine import CalamineError, CalamineWorkbook

from .. import limits
from ..archives import ZIP, open_zip
from ..errors import InputError, quote, require_choice
from ..machine import in_parallel
from ..text import decode
from .cells import looks_like_number

SEPARATORS = {
    "\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", "，": "full-width commas",
    "spaces": "spaces", " ": "single spaces", "gaps": "two or more spaces",
}  # fmt: skip
# Separators that are rewritten as tabs first, because CSV parsers take one plain character.
REWRITTEN = {"，": "，", "spaces": r"[ \t　]+", "gaps": r"[ 　]*\t[ \t　]*|[ 　]{2,}"}
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass
class Grid:
    columns: list[pa.Array]  # a blank cell is null
    notes: list[str]
    separator: str | None = None
    names: list[str] = field(default_factory=list)  # where the format itself has them
    encoding: str | None = None


def require_size(rows: int, columns: int) -> None:
    if columns > limits.TABLE_COLUMNS or rows * columns > limits.TABLE_CELLS:
        raise InputError(
            f"This table has {rows:,} rows and {columns:,} columns. The limits are "
            f"{limits.TABLE_COLUMNS:,} columns and {limits.TABLE_CELLS:,} cells: upload a part of it."
        )


def is_workbook(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return data.startswith(OLD_EXCEL)
    with open_zip(data, limits.WORKBOOK_BYTES) as archive:
        return bool({"[Content_Types].xml", "mimetype"} & set(archive.namelist()))


def sheet_names(data: bytes) -> list[str]:
    """Empty for anything but a readable workbook."""
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data)).sheet_names if is_workbook(data) else []
    except (CalamineError, InputError):
        return []


def from_workbook(data: bytes, sheet: str | None) -> Grid:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except CalamineError as error:
        raise InputError(
            "This workbook cannot be read: it is damaged, locked with a password, has a stray cell very far "
            "from its table, or is another kind of document. Save the table as CSV."
        ) from error
    if sheet is None:
        sheet = max(sheets, key=lambda name: sheets[name].height * sheets[name].width, default="")
    require_choice("the sheet", sheet, sheets)
    require_size(sheets[sheet].height, sheets[sheet].width)
    columns = [
        _tidy(
            pa.array([str(cell).removesuffix(".0") if type(cell) is float else str(cell) for cell in column])
        )
        for column in zip(*sheets[sheet].to_python(), strict=True)
    ]
    notes = [f"Read the sheet {quote(sheet)} of {len(sheets)}."] * (len(sheets) > 1)
    return Grid(columns, notes)


def from_text(data: bytes, encoding: str | None, separator: str | None) -> Grid:
    text, encoding = decode(data, encoding)
    sample = [line for line in text[:300_000].split("\n")[:400] if line.strip()][:200]
    if separator is None:
        separator = max(SEPARATORS, key=lambda candidate: _fitness(sample, candidate))
    elif separator not in SEPARATORS and not re.fullmatch(r"[!#-~]", separator):
        raise InputError(f"Set the separator to one character or to “spaces”, not {quote(separator)}.")
    width = _usual_width(_split(sample, separator))
    require_size(text.count("\n"), width)
    columns = _parse(*_with_plain_separator(text, separator), width)
    described = SEPARATORS.get(separator, quote(separator))
    return Grid(
        columns, [f"Read as {encoding} text, separated by {described}."], separator, encoding=encoding
    )


def _with_plain_separator(text: str, separator: str) -> tuple[str, str]:
    if separator not in REWRITTEN:
        return text, separator
    lines = pc.utf8_trim_whitespace(pc.split_pattern(pa.array([text]), "\n").flatten())
    if separator == "spaces":  # the common case, several times faster than its pattern
        lines = pc.binary_join(pc.utf8_split_whitespace(lines), "\t")
    else:
        lines = pc.replace_substring_regex(lines, REWRITTEN[separator], "\t")
    return "\n".join(lines.to_pylist()), "\t"


def _split(lines: list[str], separator: str) -> list[list[str]]:
    text, delimiter = _with_plain_separator("\n".join(lines), separator)
    return [_cells(line, delimiter) for line in text.split("\n")]


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter))
    except csv.Error as error:
        raise InputError(f"The line {quote(line)} is too long to be a row of a table.") from error


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _fitness(sample: list[str], separator: str) -> float:
    """The right separator gives rows of one width whose numbers are whole, not glued together."""
    rows = _split([line[:2_000] for line in sample[:: len(sample) // 50 + 1]], separator)
    width = _usual_width(rows)
    usual = [row for row in rows if len(row) == width]
    if width == 1:
        return 0.0
    some = [cell.strip() for row in usual for cell in row[:20]]
    numbers = sum(map(looks_like_number, some))
    glued = sum(
        not looks_like_number(cell) and bool(re.fullmatch(r'[-+.\deE"]+([\s,;|，]+[-+.\deE"]*)+', cell))
        for cell in some
    )
    regularity = (len(usual) + sum(len(row) > 1 for row in rows)) / (2 * len(rows))
    preference = 0.0 if "spaces" in SEPARATORS[separator] else 0.2 if separator == "," else 0.25
    return regularity * (1 + preference + (0.5 * numbers - glued) / len(some))


def _parse(text: str, delimiter: str, width: int) -> list[pa.Array]:
    odd_rows: dict[int, str] = {}  # titles, footnotes and rows cut short

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd_rows[row.number - 1] = row.text
        return "skip"

    names = [str(i) for i in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode() if text.endswith("\n") else f"{text}\n".encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 22),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=True, invalid_row_handler=set_aside
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid as error:
        raise _open_quote("a very long cell") from error
    rows = table.num_rows + len(odd_rows)
    odd = [_cells(line.replace("\n", " "), delimiter) for line in odd_rows.values()]
    require_size(rows, max([width, *map(len, odd)]))
    columns = [column.combine_chunks() for column in table.columns]
    last_cells = [odd_rows.get(rows - 1, ""), *(column[-1].as_py() for column in columns if len(column))]
    for cell in last_cells:
        if "\n" in cell.strip() and text.count('"') % 2:
            raise _open_quote(quote(cell))
    if odd:
        is_odd = np.isin(np.arange(rows), list(odd_rows))
        order = np.where(is_odd, table.num_rows + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
        odd_columns = [pa.array(column, pa.string()) for column in zip_longest(*odd)]
        columns = [
            pa.concat_arrays([
                pa.nulls(table.num_rows, pa.string()) if usual is None else usual,
                pa.nulls(len(odd), pa.string()) if extra is None else extra,
            ]).take(order)
            for usual, extra in zip_longest(columns, odd_columns)
        ]  # fmt: skip
    return in_parallel(_tidy, columns)


def _open_quote(where: str) -> InputError:
    return InputError(f"A quotation mark opens at {where} and never closes. Close it or remove it.")


def _tidy(column: pa.Array) -> pa.Array:
    """Trim each cell, and make it null if nothing but spaces and separators is in it."""
    letters = bytes(column.buffers()[2] or b"")
    if letters.isascii() and not any(mark in letters for mark in b" \t\n\0\x1a,;"):
        blank = pc.equal(pc.binary_length(column), 0)  # the usual case: there is nothing to trim
    else:
        if b' "' in letters:  # CSV parsers miss quotes that follow a space
            column = pc.replace_substring_regex(column, '^ "(.*)" *$', r"\1")
        column = pc.utf8_trim(column, " \t\n\u00a0\u3000\ufeff\u200b\0\x1a")
        blank = pc.equal(pc.binary_length(pc.ascii_ltrim(column, ",;")), 0)
    return pc.if_else(blank, None, column) if pc.any(blank).as_py() else column
