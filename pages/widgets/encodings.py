"""The choice of an encoding, for tables and texts alike."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from core.encodings import ENCODINGS
from core.i18n import _, language, translate

from ..frame.events import event


def option_box(
    label: str, labels: Mapping[Any, str], value: Any, key: str, choose: Callable[[Any], object]
) -> None:
    """One of a reader's options. None, which leaves it to the reader, comes first."""
    values = list(dict.fromkeys([None, *labels, value]))
    shown = [_("Automatic"), *(translate(labels.get(each, str(each))) for each in values[1:])]
    key = f"option-{key}-{values.index(value)}-{language()}"
    st.selectbox(
        translate(label),
        range(len(values)),
        values.index(value),
        shown.__getitem__,
        key=key,
        help=_("Overrules the guess."),
        on_change=event(lambda: choose(values[st.session_state.pop(key)])),
    )


def encoding_box(value: str | None, key: str, choose: Callable[[str | None], object]) -> None:
    option_box(_("Encoding"), ENCODINGS, value, f"{key}-encoding", choose)
