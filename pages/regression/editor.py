"""A small table to edit in the sidebar. Every edit is kept in the workspace."""

import secrets
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.i18n import _

from ..frame.events import event, keep
from ..widgets.words import small
from .state import EDITED, EditedAbout

MOST_ROWS = 200
LARGEST = 1e100


def show(frame: pd.DataFrame) -> None:
    # The grid reports all edits since it was drawn, and loses its cursor if its data changes. So it
    # keeps the table that it began with, for as long as that and the edits give the kept one.
    key, first = st.session_state.get("editor", ("no editor yet", frame))
    if key not in st.session_state or not edited(first, st.session_state[key]).equals(frame):
        key, first = st.session_state["editor"] = (f"editor-{secrets.token_hex(4)}", frame)
    column = st.column_config.NumberColumn(format="plain", min_value=-LARGEST, max_value=LARGEST)
    st.data_editor(
        first,
        key=key,
        num_rows="dynamic",
        hide_index=True,
        column_config=dict.fromkeys(frame.columns, column),
        on_change=event(lambda: save(edited(first, st.session_state[key]))),
    )
    small(
        _("Hours studied and marks are made up."),
        _("Click a number to change it, or the last row to add one. A row with a blank is left out."),
    )


def save(frame: pd.DataFrame) -> None:
    if len(frame) > MOST_ROWS:
        raise InputError(
            _("This table holds {rows} rows at most. Upload or paste a longer one.", rows=MOST_ROWS)
        )
    keep(EDITED, "edited table", frame.to_csv(index=False).encode(), EditedAbout(len(frame)))


def edited(first: pd.DataFrame, edits: dict[str, Any]) -> pd.DataFrame:
    rows = [
        row | edits["edited_rows"].get(place, {})
        for place, row in enumerate(first.to_dict("records"))
        if place not in edits["deleted_rows"]
    ]
    return pd.DataFrame(rows + edits["added_rows"], columns=first.columns).astype(float)
