"""A small table to edit in the sidebar. Plain boxes open several times faster than Streamlit's grid."""

import math

import streamlit as st

from core.tables import Table

from ..common.visitor import state
from ..common.words import small
from . import experiment
from .experiment import Dataset, RegressionState

MOST_ROWS = 40


def show() -> None:
    frame = experiment.dataset().frame
    rows = frame.to_numpy().tolist()
    rows += [[math.nan, math.nan]] if len(rows) < MOST_ROWS else []
    with st.container(key="editor"):
        for row, values in enumerate(rows):
            with st.container(horizontal=True, wrap=False, gap="xxsmall"):
                for name, value in zip(frame.columns, values, strict=True):
                    _cell(row, name, None if math.isnan(value) else value)
    small("Fill the last row to add one. A row with an empty box is left out.")


def _cell(row: int, name: str, value: float | None) -> None:
    key = f"cell-{row}-{name}"
    st.session_state.setdefault(key, value)  # a box forgets its value while it is hidden
    st.number_input(
        name,
        value=None,  # lets the box be emptied
        format="%g",
        key=key,
        label_visibility="collapsed" if row else "visible",
        on_change=_write,
        args=(row, name, key),
    )


def _write(row: int, name: str, key: str) -> None:
    frame, value = experiment.dataset().frame.copy(), st.session_state[key]
    frame.loc[row, name] = math.nan if value is None else value
    feature, target = frame.columns
    state(RegressionState).edited = Dataset("your edited table", Table(frame), target, [feature])
