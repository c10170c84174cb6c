"""A file in; a typed frame, notes on what was done and doubts about what was guessed out."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from .. import limits
from ..archives import unpack_one
from ..doubts import Answer, Doubt
from ..errors import InputError, quote, quote_some
from ..i18n import _, ngettext
from .body import find_body
from .cells import Named, finish_column, read_column
from .clean import SAMPLE, read_clean
from .delimited import in_utf8, read_delimited
from .grid import Column, Grid, Row
from .header import find_header
from .names import distinct_names
from .numbers import decimal_mark, looks_like_number
from .options import Account, ReadOptions
from .parquet import PARQUET, read_parquet
from .preview import MOST_COLUMNS, ShownRow, preview
from .roles import ROLE_NAMES, Body, Role
from .separators import described
from .sideways import upright
from .totals import mark_totals
from .workbook import is_workbook, read_workbook

WIDE = 100  # columns, past which pandas takes one block much sooner than each by itself


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    encoding: str | None = None  # of a text file
    sheets: tuple[str, ...] = ()  # of a workbook
    preview: tuple[ShownRow, ...] = ()


def read_table(data: bytes, name: str, **options: Any) -> Table:
    """Read CSV, TSV, space-aligned text, a workbook or Parquet, recognised by content.

    `name` is only used in messages. The keywords are those of `ReadOptions`.
    """
    table = open_table(data, ReadOptions(**options))
    require_numbers(table, name)
    return table


def require_numbers(table: Table, name: str) -> None:
    if len(table.frame) == 0:
        raise InputError(_("{name} has no rows of data. A fit needs at least two.", name=quote(name)))
    if len(table.frame) == 1:
        raise InputError(_("{name} has only one row of data. A fit needs at least two.", name=quote(name)))
    if not any(kind.kind == "f" for kind in table.frame.dtypes):
        raise InputError(
            _(
                "{name} has no column of numbers, so there is nothing to predict. "
                "Check the separator and the decimal mark.",
                name=quote(name),
            )
        )


def open_table(data: bytes, options: ReadOptions) -> Table:
    """Whatever table the file holds, even one that cannot be fitted."""
    account = Account()
    if len(data) > limits.TEXT_BYTES or not is_workbook(data):
        data = unpack_one(data, limits.TEXT_BYTES)
    if data.startswith(PARQUET):
        return _table_of(read_parquet(data, account), options, account)
    if is_workbook(data):
        return _table_of(read_workbook(data, options, account), options, account)
    data, encoding = in_utf8(data, options.encoding, account)
    table = _clean_table(data, account) if options == ReadOptions() else None
    return replace(
        table or _table_of(read_delimited(data, options, account), options, account), encoding=encoding
    )


def _clean_table(data: bytes, so_far: Account) -> Table | None:
    if (clean := read_clean(data)) is None:
        return None
    grid, ends = clean
    options, account = (
        ReadOptions(),
        Account([*so_far.notes, described(grid.separator or "")], [*so_far.doubts]),
    )
    named = [
        read_column(name, column, ".", options, account)
        if column.typed is None
        else finish_column(name, column.typed, "number", None, account)
        for name, column in zip(distinct_names(grid.names or []), grid.columns, strict=True)
        if column.typed is not None or column.filled().any()
    ]
    body = Body(replace(grid, columns=grid.columns[:MOST_COLUMNS]), options, Account())
    if len(named) < len(grid.columns) or _has_totals(body, named, grid.columns) or body.account.doubts:
        return None
    numbers = [*range(1, SAMPLE + 2), *range(len(grid) + 2 - SAMPLE, len(grid) + 2)]
    shown = tuple(
        ShownRow.of(number, Role.HEADER if number == 1 else Role.DATA, row)
        for number, row in zip(numbers, ends, strict=True)
    )
    return Table(_frame(named), account.notes, account.doubts, preview=shown)


def _table_of(grid: Grid, options: ReadOptions, account: Account) -> Table:
    if grid.names is None:
        grid = upright(_unwrapped(grid, options, account), options.sideways, account)
    body = Body(grid, options, account)
    if grid.names is None:
        header = find_header(grid, options.header, account)
        find_body(body, header)
        labels = header.labels
    else:
        body.obey()
        labels = grid.names

    about_columns = Account()
    named, columns = _read_columns(body, labels, about_columns)
    if grid.names is None and _has_totals(body, named, columns):
        about_columns = Account()
        named, columns = _read_columns(body, labels, about_columns)

    for role, count in zip(*np.unique(body.roles[body.roles > Role.HEADER], return_counts=True), strict=True):
        account.note(
            ngettext(
                "{count:,} row was skipped ({reason}): {row}.",
                "{count:,} rows were skipped ({reason}), starting with {row}.",
                int(count),
                reason=ROLE_NAMES[Role(role)],
                row=grid.quoted(int(np.argmax(body.roles == role))),
            )
        )
    notes, doubts = account.notes + about_columns.notes, account.doubts + about_columns.doubts
    return Table(_frame(named), notes, doubts, None, grid.sheets, preview(grid, body.roles, options.keep))


def _unwrapped(grid: Grid, options: ReadOptions, account: Account) -> Grid:
    """A spreadsheet that expects another separator puts each whole line of a CSV in one cell."""
    if len(grid.columns) > 1 or grid.columns[0].typed is not None or options.separator:
        return grid
    lines = [line or "" for line in grid.columns[0].cells(np.arange(len(grid)))]
    if looks_like_number(lines[0]) or not any(all(mark in line for line in lines[:5]) for mark in ",;"):
        return grid
    account.notes[:] = account.notes[: -1 if grid.separator else None]  # that was the wrong separator
    return replace(read_delimited("\n".join(lines).encode(), options, account), sheets=grid.sheets)


def _has_totals(body: Body, named: list[Named], columns: list[Column]) -> bool:
    numbers = [np.asarray(values) for _name, values in named if values.dtype.kind == "f"]
    texts = [
        column for column, (_name, values) in zip(columns, named, strict=True) if values.dtype.kind == "O"
    ]
    with np.errstate(all="ignore"):
        return mark_totals(body, numbers, texts)


def _frame(named: list[Named]) -> pd.DataFrame:
    names = distinct_names([name for name, _values in named])
    if len(named) > WIDE and all(values.dtype.kind == "f" for _name, values in named):
        return pd.DataFrame(np.array([values for _name, values in named]).T, columns=names, copy=False)
    return pd.DataFrame(
        {name: values for name, (_name, values) in zip(names, named, strict=True)}, copy=False
    )


def _read_columns(body: Body, labels: Row, account: Account) -> tuple[list[Named], list[Column]]:
    """The values of each column that holds something, and its cells."""
    grid, places = body.grid, body.data()
    is_unbroken = len(places) > 0 and places[-1] - places[0] == len(places) - 1
    rows = slice(places[0], places[-1] + 1) if is_unbroken else places
    columns = [column.take(rows).compact() for column in grid.columns]
    used = [place for place, column in enumerate(columns) if not len(places) or column.filled().any()]
    if grid.separator and _lacks_first_name(labels, columns, used):
        labels = [None, *labels[:-1]]
    elif grid.separator and used and any(labels) and not any(labels[used[-1] :]):
        _ask_about_unnamed(body, columns[used[-1]], account)
    if empty := [label for place, label in enumerate(labels) if label and place not in used]:
        account.note(_("Empty columns were left out: {names}.", names=quote_some(empty)))
    columns = [columns[place] for place in used]

    mark, doubt = decimal_mark(
        (column.spellings for column in columns), grid.separator, body.options.decimal or grid.decimal
    )
    if doubt:
        account.doubts.append(doubt)
    elif mark == ",":
        account.note(_("Commas are decimal marks."))
    names = distinct_names([labels[place] for place in used])
    named = [
        read_column(name, column, mark, body.options, account)
        for name, column in zip(names, columns, strict=True)
    ]
    return named, columns


def _ask_about_unnamed(body: Body, last: Column, account: Account) -> None:
    """Numbers past the last name may mean that the names stand above the wrong columns."""
    cells = last.cells(np.flatnonzero(last.filled())[:5])
    if body.options.header is None and all(looks_like_number(cell or "") for cell in cells):
        number = int(np.flatnonzero(body.roles == Role.HEADER)[-1]) + 1
        account.doubt(
            _("The rows have more cells than the header has names. Do the names fit the columns?"),
            [Answer(_("The names are right"), {"header": number}), Answer(_("No header"), {"header": 0})],
        )


def _lacks_first_name(labels: Row, columns: list[Column], used: list[int]) -> bool:
    """R leaves its row names out of the header."""
    if not used or used[-1] == 0 or labels[used[-1]] or not all(labels[: used[-1]]):
        return False
    first = columns[0].cells(np.arange(min(50, len(columns[0].codes))))
    counts_rows = any(first == [str(row + base) for row in range(len(first))] for base in (0, 1))
    is_names = len(set(first)) == len(first) and not any(looks_like_number(cell or "0") for cell in first)
    return bool(columns[used[-1]].filled().all()) and (counts_rows or is_names)
