"""The regression lab's controls."""

import streamlit as st

from core.regression.descent import METHODS

from ..common.words import fold
from . import controls as c
from . import editor, experiment, own_table

WITH_DESCENT = ("compare", "convergence", "result")


def show() -> None:
    source = c.SOURCE.show()
    if source == "generated":
        c.WIDTH.show()
        c.NOISE.show()
    elif source == "editable":
        editor.show()
    elif source == "own":
        own_table.intake()

    data = experiment.dataset()
    if source != "generated" and data.truth is None:
        _columns(data)
    if c.VIEW.value in WITH_DESCENT:
        _rate()

    if source == "generated":
        fold("More about the data", _recipe)
    fold("Model", lambda: _model(data))
    if c.VIEW.value in WITH_DESCENT:
        fold("Descent and its picture", _descent)


def _rate() -> None:
    if c.RATE_FROM.show_buttons() == "limit":
        c.SHARE.show()
    elif c.RATE_FROM.value == "typed":
        c.RATE.show_box("%g")
    c.STANDARDISE.show()


def _columns(data: experiment.Dataset) -> None:
    target = c.TARGET.show_among(experiment.number_columns(data), data.target)
    with st.container(key="features"):
        c.FEATURES.show([name for name in data.frame.columns if name != target], experiment.columns(data)[1])


def _recipe() -> None:
    c.ROWS.show_slider()
    if c.WIDTH.value > 1:
        c.CORRELATION.show()
    c.SCALES.show_slider()
    c.OUTLIERS.show()
    c.CURVE.show()
    c.DUPLICATE.show()


def _model(data: experiment.Dataset) -> None:
    if data.truth is not None:
        _columns(data)
    c.DEGREE.show()
    c.INTERCEPT.show()
    c.RIDGE.show_box("%g")
    c.HELD_OUT.show()
    c.SEED.show_box()


def _descent() -> None:
    c.STEPS.show_box()
    if c.VIEW.value == "compare":
        c.METHODS.show(METHODS, [])
        if c.SURFACE.show():
            c.TURN.show()
    names = experiment.solution().names
    if len(names) > 2 and c.VIEW.value != "result":
        for control, place in zip((c.ACROSS, c.UP), experiment.slice_axes(), strict=True):
            control.show_among(names, names[place])
