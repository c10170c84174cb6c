"""Find the table in a grid: titles above it, its header, and totals or footnotes below it."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError, quote, quote_some, require_range
from .cells import MISSING, looks_like_number
from .grid import Grid

Row = Sequence[str | None]
LOOK = 100  # rows examined at each end
TOTAL = re.compile(
    r"(?i)(grand |sub)?(totals?|totale|sum|summe|gesamt|average|mean|median"
    r"|合[计計]|总计|総計|總計|平均)[:：]?"
)
FOOTNOTE = re.compile(r"(?i)[*#©※†]|(sources?|notes?|quelle|注|备注|備考|出典|(数据|资料)?来源)\s*[:：]")
UNIT = re.compile(r"[(\[（].*[)\]）]|[%$€-]|°[CF]|[kcm]?(m|g|s)[2²]?|years?|USD|EUR")


def find_table(grid: Grid, header: int | None) -> tuple[list[str], list[pa.Array]]:
    """The names and the data of the columns. What is left out goes into the grid's notes."""
    columns = [column for column in grid.columns if column.null_count < len(column)]
    if not columns:
        raise InputError("This table is empty. Choose a file or a sheet with something in it.")
    filled = np.zeros(len(columns[0]), np.int32)
    for column in columns:
        filled += column.is_valid().to_numpy(zero_copy_only=False)
    places = np.flatnonzero(filled)
    if empty := len(filled) - len(places):
        grid.notes.append(f"Skipped {empty:,} empty {'rows' if empty > 1 else 'row'}.")

    head = _rows(columns, places[: max(LOOK, header or 0)])
    numeric = _number_columns(head)
    if header is None:
        header, start = _find_header(head, numeric)
    else:
        require_range("the header row", header, 0, len(places))
        start = header
    if titles := start - (header > 0):
        grid.notes.append(f"Skipped {titles} {'rows' if titles > 1 else 'row'} of titles above the data.")
    if not header:
        grid.notes.append("No header was found, so the columns are numbered.")
    labels: list[str | None] = list(head[header - 1]) if header else [None] * len(columns)

    places = places[start:]
    if footer := _footer(_rows(columns, places[-LOOK:]), numeric):
        grid.notes.append(f"Skipped the totals or notes below the data: {quote_some(footer)}.")
        places = places[: -len(footer)]
    if header and numeric and (label := labels[numeric[-1]]) and not looks_like_number(label):
        again = pc.equal(columns[numeric[-1]], label).fill_null(False).to_numpy(zero_copy_only=False)
        if again[places].any():
            grid.notes.append("Skipped the rows that repeat the header.")
            places = places[~again[places]]

    unbroken = len(places) and places[-1] - places[0] == len(places) - 1
    columns = [c.slice(places[0], len(places)) if unbroken else c.take(places) for c in columns]
    if header and grid.separator:
        labels = _aligned(labels, columns)
    kept = [i for i, column in enumerate(columns) if column.null_count < len(column) or not len(places)]
    if dropped := [label for i, label in enumerate(labels) if label and i not in kept]:
        grid.notes.append(f"Dropped the empty columns {quote_some(dropped)}.")
    return distinct_names([labels[i] for i in kept]), [columns[i] for i in kept]


def distinct_names(labels: Row) -> list[str]:
    names: dict[str, None] = {}
    for number, label in enumerate(labels, start=1):
        name = base = " ".join((label or "").split()) or f"column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


def _rows(columns: list[pa.Array], places: np.ndarray) -> list[Row]:
    return list(zip(*(column.take(places).to_pylist() for column in columns), strict=True))


def _values(cells: Row) -> list[str]:
    return [cell for cell in cells if cell and cell.lower() not in MISSING]


def _width(row: Row) -> int:
    return sum(cell is not None for cell in row)


def _number_columns(rows: list[Row]) -> list[int]:
    typical = np.median([_width(row) for row in rows if _width(row) > 1] or [1])
    body = [row for row in rows if 2 * _width(row) > typical]
    columns = [_values(column[len(column) // 3 :][-20:]) for column in zip(*body, strict=True)]
    return [
        i for i, cells in enumerate(columns) if cells and 2 * sum(map(looks_like_number, cells)) >= len(cells)
    ]


def _is_data(row: Row, numeric: list[int]) -> bool:
    cells = _values([row[i] for i in numeric])
    return 2 * sum(map(looks_like_number, cells)) > len(cells)


def _find_header(rows: list[Row], numeric: list[int]) -> tuple[int, int]:
    """The header's row, from 1 (0 for none), and how many rows come before the data."""
    if not numeric:
        return 1, 1
    data = [_is_data(row, numeric) for row in rows]
    if not any(data):
        return 1, 1
    last = max(i for i, is_data in enumerate(data) if is_data)
    settled = next((i for i in range(last) if all(data[i : i + 3])), last)
    widest = max(_width(row) for row in rows[settled : settled + 10])

    def names_columns(row: Row) -> bool:
        words = [cell for cell in _values([row[i] for i in numeric]) if not looks_like_number(cell)]
        return bool(words) and 2 * _width(row) >= widest and (_width(row) > 1 or widest == 1 or not row[0])

    candidates = [i for i in range(settled) if not data[i] and names_columns(rows[i])]
    units = [i for i in candidates[1:] if all(UNIT.fullmatch(cell) for cell in rows[i] if cell)]
    candidates = [
        i for i in candidates if i not in units and rows.index(rows[i]) == i and not _is_rule(rows[i])
    ]
    # A row with a stray word is still data if it has numbers and stands under a full header.
    pure = [i for i in candidates if not any(looks_like_number(cell) for cell in _values(rows[i]))]
    best = max(pure or candidates[:1], key=lambda i: (min(_width(rows[i]), widest), i), default=None)

    first = next(i for i, row in enumerate(rows) if data[i] and (i >= settled or 2 * _width(row) > widest))
    if (best is None or _width(rows[best]) < _width(rows[first])) and _counts_columns(rows[first:], numeric):
        return first + 1, first + 1
    if best is None:
        return 0, next(i for i, row in enumerate(rows) if i >= first or _width(row) >= widest)
    return best + 1, best + 1 + (best + 1 in units or _is_rule(rows[best + 1]))


def _is_rule(row: Row) -> bool:
    return all(re.fullmatch(r"[-=:+_ ]+", cell or "-") for cell in row)


def _counts_columns(rows: list[Row], numeric: list[int]) -> bool:
    """Whether the first row, unlike the second, is a run of years or 0, 1, 2, …"""

    def is_run(row: Row) -> bool:
        cells = _values([row[i] for i in numeric])
        if len(cells) < 2:
            return False
        if cells == [str(i) for i in range(max(3, len(cells)))]:
            return True
        years = [int(cell) for cell in cells if re.fullmatch(r"(18|19|20)\d\d", cell)]
        steps = np.diff(years)
        in_order = bool((steps > 0).all() or (steps < 0).all()) and bool((abs(steps) <= 50).all())
        return len(years) >= max(2, 0.6 * len(cells)) and in_order

    return is_run(rows[0]) and not any(map(is_run, rows[1:3]))


def _footer(rows: list[Row], numeric: list[int]) -> list[str]:
    """The first cell of each row at the end that is a total or a note."""
    footer: list[str] = []
    firsts = [next(cell for cell in row if cell) for row in rows]
    for row, first in zip(reversed(rows), reversed(firsts), strict=True):
        alone = firsts.count(first) == 1
        marked = (
            alone and (TOTAL.fullmatch(first) or FOOTNOTE.match(first)) and not re.fullmatch(r"#\w+", first)
        )
        has_number = any(looks_like_number(cell) for cell in _values([row[i] for i in numeric]))
        prose = numeric and not has_number and _values(row) and (_width(row) == 1 or " " in first)
        if not (marked or prose):
            break
        footer.insert(0, first)
    return footer


def _aligned(labels: list[str | None], columns: list[pa.Array]) -> list[str | None]:
    """The labels, checked against rows that have more cells than the header."""
    named = max(i for i, label in enumerate(labels) if label) + 1
    if named == len(labels) - 1 and len(columns[-1]) and not columns[-1].null_count:
        first = columns[0][:LOOK].to_pylist()
        counts_rows = first in ([str(i + base) for i in range(len(first))] for base in (0, 1))
        if counts_rows or not any(map(looks_like_number, _values(first))):
            return [None, *labels[:-1]]  # R leaves its row names out of the header
    for column in columns[named:]:
        spilled = column.drop_null()
        if len(spilled) and looks_like_number(spilled[0].as_py()):
            place = pc.index(column.is_valid(), True).as_py()
            row = " | ".join(_values([other[place].as_py() for other in columns]))
            raise InputError(
                f"Data row {place + 1:,}, {quote(row, 60)}, has more cells than the header has names. "
                "Name every column, and put quotation marks around values that hold the separator."
            )
    return labels
