"""The regression lab's controls. Each view asks for those that change what it shows."""

import streamlit as st

from core.i18n import _
from core.regression.datasets import Recipe

from ..widgets import controls
from ..widgets.words import fold
from . import data, editor, experiment, own_table
from .figures.style import METHOD_NAMES, term
from .settings import Settings
from .state import State


def plain(settings: Settings, state: State) -> None:
    """For a view with no descent in it."""
    _source(settings, state)
    _folds(settings, state)


def with_descent(settings: Settings, state: State) -> None:
    _source(settings, state)
    _rate(settings)
    if settings.view != "convergence":  # which shows it both ways
        controls.toggle(settings, "standardise")
    _folds(settings, state)
    fold(_("Descent and its picture"), "descent", lambda: _descent(settings, state))


def _source(settings: Settings, state: State) -> None:
    controls.select(settings, "data")
    if settings.data == "generated":
        if settings.view == "overfitting":
            controls.choice_slider(settings, "rows")
            controls.slider(settings, "curve")
        else:
            controls.slider(settings, "width")
        controls.slider(settings, "noise")
    elif settings.data == "editable":
        editor.show(data.frame_of(data.Edited(state.edited)))
    elif settings.data == "own":
        own_table.intake(settings, state)
    if settings.data == "diabetes" or (settings.data == "own" and state.table is not None):
        _columns(settings, state)


def _rate(settings: Settings) -> None:
    controls.buttons(settings, "rate_from")
    if settings.rate_from == "limit":
        controls.slider(settings, "share")
    elif settings.rate_from == "typed":
        controls.number_box(settings, "rate", "%g")


def _folds(settings: Settings, state: State) -> None:
    if settings.data == "generated":
        fold(_("More about the data"), "recipe", lambda: _recipe(settings))
    fold(_("Model"), "model", lambda: _model(settings, state))


def _columns(settings: Settings, state: State) -> None:
    origin = data.origin(settings, state)
    target, features = data.columns(settings, state)
    if settings.data != "own":  # whose target is chosen above the view
        controls.select_among(settings, "target", data.number_columns(origin), target)
    with st.container(key="features"):
        others = [name for name in data.frame_of(origin).columns if name != target]
        controls.multiselect(settings, "features", others, features)


def _recipe(settings: Settings) -> None:
    if settings.view == "overfitting":
        controls.slider(settings, "width")
    else:
        controls.choice_slider(settings, "rows")
        controls.slider(settings, "curve")
    if settings.width > 1:
        controls.slider(settings, "correlation")
    controls.choice_slider(settings, "scales")
    controls.slider(settings, "outliers")
    controls.toggle(settings, "duplicate")


def _model(settings: Settings, state: State) -> None:
    if (
        isinstance(data.origin(settings, state), Recipe | data.Edited | data.Points)
        and settings.data != "own"
    ):
        _columns(settings, state)
    if settings.view != "overfitting":  # which has it at the top
        controls.slider(settings, "degree")
    controls.toggle(settings, "intercept")
    controls.number_box(settings, "ridge", "%g")
    least = 0.05 if settings.view == "overfitting" else 0.0
    controls.slider(settings, "held_out", value=experiment.problem_of(settings, state).held_out, low=least)
    controls.number_box(settings, "seed")


def _descent(settings: Settings, state: State) -> None:
    controls.number_box(settings, "steps")
    if settings.view == "compare":
        controls.multiselect(settings, "methods", METHOD_NAMES, experiment.racing(settings))
        controls.toggle(settings, "bowl")
        if settings.bowl:
            controls.slider(settings, "turn")
    exact = experiment.solution(settings, state)
    if len(exact.names) > 2 and settings.view != "result":
        terms = {name: term(exact, j) for j, name in enumerate(exact.names)}
        for name, place in zip(("across", "up"), experiment.slice_axes(settings, exact), strict=True):
            controls.select_among(settings, name, terms, exact.names[place])
