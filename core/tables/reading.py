"""A file in; a typed frame, notes on what was done and doubts about what was guessed out."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .. import limits
from ..archives import unpack_one
from ..doubts import Answer, Doubt
from ..errors import InputError, quote, quote_some
from ..i18n import _, ngettext
from .body import find_body
from .cells import read_column
from .delimited import read_delimited
from .grid import Column, Grid, Row
from .header import find_header
from .names import distinct_names
from .numbers import decimal_mark, looks_like_number
from .options import Account, ReadOptions
from .parquet import PARQUET, read_parquet
from .preview import ShownRow, preview
from .roles import ROLE_NAMES, Body, Role
from .totals import mark_totals
from .workbook import is_workbook, read_workbook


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
    grid = _read_grid(data, options, account)
    body = Body(grid, options, account)
    if grid.names is None:
        header = find_header(grid, options.header, account)
        find_body(body, header)
        labels = header.labels
    else:
        body.obey()
        labels = grid.names

    about_columns = Account()
    frame, texts = _read_columns(body, labels, about_columns)
    numbers = [frame[name].to_numpy() for name, kind in frame.dtypes.items() if kind.kind == "f"]
    with np.errstate(all="ignore"):
        has_totals = grid.names is None and mark_totals(body, numbers, texts)
    if has_totals:
        about_columns = Account()
        frame, texts = _read_columns(body, labels, about_columns)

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
    return Table(frame, notes, doubts, grid.encoding, grid.sheets, preview(grid, body.roles, options.keep))


def _read_grid(data: bytes, options: ReadOptions, account: Account) -> Grid:
    if len(data) > limits.TEXT_BYTES or not is_workbook(data):
        data = unpack_one(data, limits.TEXT_BYTES)
    if data.startswith(PARQUET):
        return read_parquet(data, account)
    if is_workbook(data):
        return read_workbook(data, options, account)
    return read_delimited(data, options, account)


def _read_columns(body: Body, labels: Row, account: Account) -> tuple[pd.DataFrame, list[Column]]:
    """The frame, and the cells of its columns that are not numbers."""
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
    series = [
        read_column(name, column, mark, body.options, account)
        for name, column in zip(names, columns, strict=True)
    ]
    frame = pd.DataFrame(
        dict(zip(distinct_names([str(one.name) for one in series]), series, strict=True)), copy=False
    )
    return frame, [column for column, one in zip(columns, series, strict=True) if one.dtype.kind == "O"]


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
