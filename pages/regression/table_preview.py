"""The file as it is, with its header and skipped rows marked, and the options that overrule the reader."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core.i18n import _, ngettext
from core.tables import ReadOptions, Table
from core.tables.preview import MOST_COLUMNS, ShownRow
from core.tables.roles import ROLE_NAMES, Role
from core.tables.separators import SEPARATORS

from ..frame.events import event
from ..widgets import html, words
from ..widgets.encodings import encoding_box, option_box
from ..widgets.plot import markup

MOST_NOTES, ROWS_AS_READ = 12, 5
Reread = Callable[[ReadOptions], object]


def show_preview(table: Table, options: ReadOptions, key: str, reread: Reread) -> None:
    def picked(value: str) -> None:
        action, _colon, number = value.partition(":")
        if number.isascii() and number.isdigit() and len(number) < 10:
            if action == "header":
                reread(replace(options, header=int(number)))
            elif action in ("keep", "drop"):
                reread(options.answered({action: [int(number)]}))

    words.small(_("The file as it is, without its empty rows. Only the rows marked as data are fitted."))
    markup(file_rows(table.preview), "file_rows", on_pick=event(picked))
    _options(table, options, key, reread)
    words.heading(_("As it was read"))
    head = table.frame.iloc[:ROWS_AS_READ, :MOST_COLUMNS]
    with st.container(key="first_rows"):
        words.table(list(head.columns), [map(_as_read, row) for row in head.to_numpy(object)])
    size = _("Rows: {rows:,}. Columns: {columns:,}.", rows=len(table.frame), columns=len(table.frame.columns))
    more = len(table.notes) - MOST_NOTES
    rest = (
        ngettext("{count:,} more note is not shown.", "{count:,} more notes are not shown.", more)
        if more > 0
        else ""
    )
    words.small(size, *table.notes[:MOST_NOTES], rest)


def file_rows(rows: tuple[ShownRow, ...]) -> html.Html:
    lines, last = [], 0
    for row in rows:
        if hidden := row.number - last - 1:
            between = html.escaped(ngettext("{count:,} more row", "{count:,} more rows", hidden))
            lines.append(
                f'<tr class="ck-between"><td>⋮</td><td colspan="{len(row.cells) + 2}">{between}</td></tr>'
            )
        last = row.number
        look = {Role.DATA: "data", Role.HEADER: "header"}.get(row.role, "skipped")
        cells = "".join(f"<td>{html.escaped(cell)}</td>" for cell in row.cells)
        lines.append(
            f'<tr data-row="{look}"><th>{row.number}</th><th>{html.escaped(ROLE_NAMES[row.role])}</th>'
            f"<th>{_buttons(row)}</th>{cells}</tr>"
        )
    return html.Html(f'<div class="ck-table ck-file"><table><tbody>{"".join(lines)}</tbody></table></div>')


def _buttons(row: ShownRow) -> str:
    if row.role == Role.HEADER:
        actions = {"header:0": _("No header")}
    elif row.role == Role.DATA:
        actions = {f"drop:{row.number}": _("Drop"), f"header:{row.number}": _("Make header")}
    else:
        actions = {f"keep:{row.number}": _("Keep"), f"header:{row.number}": _("Make header")}
    return "".join(
        f'<button data-pick="{pick}">{html.escaped(label)}</button>' for pick, label in actions.items()
    )


def _options(table: Table, options: ReadOptions, key: str, reread: Reread) -> None:
    def setting(name: str) -> Callable[[Any], object]:
        if name == "sideways":  # a row's number means nothing once the table is turned
            return lambda value: reread(replace(options, sideways=value, header=None, keep=(), drop=()))
        if name == "sheet":  # rows and columns of one sheet mean nothing on another
            return lambda value: reread(ReadOptions(sheet=value))
        return lambda value: reread(replace(options, **{name: value}))

    def box(name: str, label: str, labels: dict[Any, str]) -> None:
        option_box(label, labels, getattr(options, name), f"{key}-{name}", setting(name))

    with st.container(key="reading_options", horizontal=True, vertical_alignment="bottom"):
        if len(table.sheets) > 1:
            box("sheet", _("Sheet"), {name: name for name in table.sheets})
        rows = range(1, min(30, table.preview[-1].number if table.preview else 0) + 1)
        box(
            "header", _("Header"), {0: _("No header"), **{row: _("Row {number}", number=row) for row in rows}}
        )
        if table.encoding:
            box("separator", _("Separator"), dict(SEPARATORS))
            encoding_box(options.encoding, key, setting("encoding"))
        box("decimal", _("Decimal mark"), {".": _("Point: 1.5"), ",": _("Comma: 1,5")})
        box("sideways", _("Variables"), {False: _("In columns"), True: _("In rows")})
        box("day_first", _("Date order"), {True: _("Day first"), False: _("Month first")})
        typed = f"option-{key}-missing-{options.missing}"
        st.text_input(
            _("Missing value"),
            options.missing or "",
            key=typed,
            help=_("One more spelling of “no value”, such as -200."),
            on_change=event(lambda: setting("missing")(st.session_state[typed][:100].strip() or None)),
        )
        if options != ReadOptions():
            st.button(_("Undo my choices"), on_click=event(reread, ReadOptions()))


def _as_read(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, pd.Timestamp):
        return str(cell).removesuffix(" 00:00:00")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:100]
