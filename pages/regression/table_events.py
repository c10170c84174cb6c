"""What happens when a table is brought, or read in another way. Only one that can be fitted is put to use."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.errors import InputError, quote
from core.i18n import _
from core.tables import ReadOptions, require_numbers

from ..frame.events import change, delete, describe, keep, present, use
from ..runtime.kept import Kept
from ..runtime.tab import tab
from .settings import Settings
from .state import State
from .table_store import TABLE, WAITING, TableAbout, WaitingAbout, table_of


def waiting(settings: Settings, state: State) -> Kept[WaitingAbout] | None:
    return state.waiting if state.waiting and state.waiting.about.beside == settings.table else None


def dismiss() -> None:
    for row in tab().workspace.rows():
        if row.kind == WAITING.name:
            tab().workspace.delete(row.id)


def why_unfittable(kept: Kept[Any]) -> str | None:
    table = table_of(kept)
    try:
        require_numbers(table, kept.name)
    except InputError as error:
        return error.message
    if len(table.frame.columns) == 1:
        return _("{name} has only one column. A fit needs two: check the separator.", name=quote(kept.name))
    return None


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
    if isinstance(kept.about, WaitingAbout) and kept.about.replaces and in_use:
        kept = in_use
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
    if why_unfittable(kept):
        replaces = in_use is not None and in_use.id == kept.id
        keep(
            WAITING,
            kept.name,
            kept.content(),
            WaitingAbout(kept.about.options, present(settings).table, replaces),
        )
        return

    if any(row.id == kept.id and row.kind == TABLE.name for row in tab().workspace.rows()):
        describe(TABLE, kept, kept.about)
    else:
        kept = keep(TABLE, kept.name, kept.content(), kept.about)
    dismiss()
    use(settings, TABLE, kept.id)
    if in_use is None or list(table_of(in_use).frame) != list(table.frame):
        change(settings, target=None, features=None)
