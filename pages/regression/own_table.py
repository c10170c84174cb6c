"""Bring a table: upload or paste it, settle the reader's doubts, and see what is predicted from what."""

from collections import defaultdict
from functools import partial

import streamlit as st

from core import limits
from core.errors import quote, quote_some
from core.i18n import _, ngettext
from core.regression.features import left_out

from ..frame.events import event
from ..runtime.kept import Kept
from ..runtime.memory import cached
from ..widgets import controls
from ..widgets.doubts import show_doubts
from ..widgets.uploads import paste_box, uploader
from ..widgets.words import error, fold, small
from . import data, table_events
from .settings import Settings
from .state import State
from .table_preview import show_preview
from .table_store import TableAbout, table_of


def intake(settings: Settings, state: State) -> None:
    bring = partial(table_events.bring, settings, state.table)

    def paste() -> None:
        help = _("Copy cells from a spreadsheet, or type CSV.")
        # The byte-order mark says that this is UTF-8, also to a spreadsheet that opens the download.
        paste_box(
            _("Rows"), help, "table", lambda text: bring("pasted.csv", text.encode("utf-8-sig", "replace"))
        )

    help = _("CSV, TSV, aligned text, Excel or Parquet.")
    uploader(_("Upload a table"), help, "table", limits.TEXT_BYTES, lambda files: bring(*files[0]))
    fold(_("Paste a table"), "paste", paste)
    controls.kept_picker(settings, "table")


def above_chart(settings: Settings, state: State) -> None:
    if waiting := table_events.waiting(settings, state):
        with st.container(key="waiting_table", border=True, gap="xsmall"):
            error(table_events.still_in_use(table_events.why_unfittable(waiting) or "", state.table))
            _doubts(settings, state, waiting)
            fold(
                _("See this file, and choose how to read it"),
                "waiting",
                partial(_preview, settings, state, waiting),
            )
            st.button(_("Dismiss"), on_click=event(table_events.dismiss))
    if state.table is None:
        return
    if not waiting:
        _doubts(settings, state, state.table)
    _target(settings, state, state.table)
    if not waiting:
        fold(
            _("What was read: check it, or overrule a guess"),
            "read",
            partial(_preview, settings, state, state.table),
        )


def _doubts(settings: Settings, state: State, kept: Kept) -> None:
    show_doubts(table_of(kept).doubts, "table", partial(table_events.answer, settings, state.table, kept))


def _preview(settings: Settings, state: State, kept: Kept) -> None:
    reread = partial(table_events.reread, settings, state.table, kept)
    show_preview(table_of(kept), kept.about.options, kept.id, reread)


def _target(settings: Settings, state: State, kept: Kept[TableAbout]) -> None:
    target, features = data.columns(settings, state)
    model = ngettext(
        "{target} is predicted from {count:,} column, on {used:,} of the {rows:,} rows of {name}.",
        "{target} is predicted from {count:,} columns, on {used:,} of the {rows:,} rows of {name}.",
        len(features),
        target=quote(target),
        used=_full_rows(kept, (target, *features)),
        rows=len(table_of(kept).frame),
        name=quote(kept.name),
    )
    names: dict[str, list[str]] = defaultdict(list)
    for name, reason in _left_out(kept, target).items():
        if name not in features:
            names[reason].append(name)
    reasons = [
        _("Left out: {names} ({reason}).", names=quote_some(some, 3), reason=reason)
        for reason, some in names.items()
    ]
    with st.container(key="own_target", horizontal=True, vertical_alignment="center"):
        controls.select_among(settings, "target", data.number_columns(kept), target, width=270)
        small(model, *reasons)


@cached
def _left_out(kept: Kept[TableAbout], target: str) -> dict[str, str]:
    return left_out(table_of(kept).frame, target)


@cached
def _full_rows(kept: Kept[TableAbout], columns: tuple[str, ...]) -> int:
    return int(table_of(kept).frame[list(columns)].notna().all(axis=1).sum())
