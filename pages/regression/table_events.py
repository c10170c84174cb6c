"""What happens when a table is brought, or read in another way. Only one that can be fitted is put to use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.errors import InputError, quote
from core.i18n import _
from core.tables import ReadOptions, Table, require_numbers

from ..frame.events import change, delete, describe, keep, present, use
from ..runtime.kept import Kept
from ..runtime.tab import tab
from .settings import Settings
from .table_store import TABLE, TableAbout, table_of

WAITING = "waiting-table"


@dataclass(frozen=True)
class Waiting:
    """A file that opens but cannot be fitted as it is read. Its options stay within reach in this tab."""

    kept: Kept[TableAbout]
    cause: str
    beside: str | None  # the table that was in use, and still is


def waiting(settings: Settings) -> Waiting | None:
    held: Waiting | None = st.session_state.get(WAITING)
    return held if held and held.beside == settings.table else None


def dismiss() -> None:
    st.session_state.pop(WAITING, None)


def bring(settings: Settings, in_use: Kept[TableAbout] | None, name: str, content: bytes) -> None:
    dismiss()
    known = {row.id for row in tab().workspace.rows()}
    kept = keep(TABLE, name, content, TableAbout())
    try:
        _offer(settings, in_use, kept)
    finally:
        if kept.id not in known and kept.id != present(settings).table:
            delete(kept)


def reread(
    settings: Settings, in_use: Kept[TableAbout] | None, kept: Kept[TableAbout], options: ReadOptions
) -> None:
    _offer(settings, in_use, replace(kept, about=TableAbout(options)))


def answer(
    settings: Settings, in_use: Kept[TableAbout] | None, kept: Kept[TableAbout], options: Mapping[str, Any]
) -> None:
    reread(settings, in_use, kept, kept.about.options.answered(options))


def still_in_use(cause: str, in_use: Kept[TableAbout] | None) -> str:
    if in_use is None:
        return _("{cause} The results below are of generated data.", cause=cause)
    return _(
        "{cause} The results below are still of {name}, as it was read before.",
        cause=cause,
        name=quote(in_use.name),
    )


def _offer(settings: Settings, in_use: Kept[TableAbout] | None, kept: Kept[TableAbout]) -> None:
    try:
        table = table_of(kept)
    except InputError as error:
        cause = _("{name} could not be read. {cause}", name=quote(kept.name), cause=error.args[0])
        raise InputError(still_in_use(cause, in_use)) from error
    try:
        _require_fittable(table, kept.name)
    except InputError as error:
        held = replace(kept, source=kept.content())
        st.session_state[WAITING] = Waiting(held, error.args[0], present(settings).table)
        return

    dismiss()
    if any(row.id == kept.id for row in tab().workspace.rows()):
        describe(TABLE, kept, kept.about)
    else:
        kept = keep(TABLE, kept.name, kept.content(), kept.about)
    use(settings, TABLE, kept.id)
    if in_use is None or list(table_of(in_use).frame) != list(table.frame):
        change(settings, target=None, features=None)


def _require_fittable(table: Table, name: str) -> None:
    require_numbers(table, name)
    if len(table.frame.columns) == 1:
        raise InputError(
            _("{name} has only one column. A fit needs two: check the separator.", name=quote(name))
        )
