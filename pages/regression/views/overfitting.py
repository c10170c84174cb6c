"""Overfitting: a more flexible curve fits its own rows better, and new rows perhaps worse."""

import pandas as pd
import streamlit as st

from core.i18n import _
from core.regression.overfitting import best_degree

from ...frame.events import change, event
from ...widgets import controls
from ...widgets.listing import show_the_code
from ...widgets.numerals import number
from ...widgets.plot import plot
from ...widgets.words import notice, small
from .. import experiment, sentences
from .. import sidebar as shared
from ..figures.curves import error_by_degree, highest_error_shown
from ..figures.fit import FitPicture
from ..settings import Settings
from ..state import State

CLEARLY = 1.1  # how many times the lowest held-out error counts as worse


def sidebar(settings: Settings, state: State) -> None:
    controls.slider(settings, "degree")
    shared.plain(settings, state)


def show(settings: Settings, state: State) -> None:
    problem = experiment.problem_of(settings, state)
    exact, errors = experiment.solve(problem), experiment.errors_by_degree(problem)
    picture = FitPicture(exact, experiment.truth(problem), room=0.25)
    with st.container(key="overfitting"):
        left, right = st.columns([5, 3], gap="small")
    with left:
        title = _("A polynomial of degree {degree}", degree=settings.degree)
        of_data = experiment.subject(settings, problem)
        plot(picture.figure(title, _("the fit")), "curve", _("The fit and the rows"), "tall", zoom=of_data)
    with right:
        alt = _("The error on training and held-out rows, for each degree")
        plot(
            error_by_degree(errors, settings.degree), "errors", alt, "tall", on_pick=event(_choose, settings)
        )
    notice(*_verdict(errors, settings.degree))
    small(
        _("Raise the degree and use fewer rows to watch the curve chase the noise.")
        if settings.data == "generated" and settings.noise and settings.degree == 1
        else "",
        *sentences.rows_in_use(exact, len(picture.rows)),
        _("Held-out rows, which it never sees: {rows:,}.", rows=len(exact.design.held_out)),
        _("A triangle marks an error that is off the top of the chart.")
        if errors.max(axis=None) > highest_error_shown(errors)
        else "",
        _("Higher degrees are left off the chart: the table, or a number in it, is too large for them.")
        if len(errors) < len(experiment.DEGREES)
        else "",
        *exact.notes,
    )
    show_the_code(
        "least_squares:predict",
        "least_squares:ridge_equation" if settings.ridge else "least_squares:normal_equation",
    )


def _choose(settings: Settings, picked: str) -> None:
    for degree in experiment.DEGREES:
        if picked == str(degree):
            change(settings, degree=degree)


def _verdict(errors: pd.DataFrame, degree: int) -> list[str]:
    best = best_degree(errors)
    here, there = errors.loc[degree], errors.loc[best]
    if here["held_out"] == 0:
        return [
            _(
                "At degree {degree} the fit passes through the held-out rows: there is no noise to learn.",
                degree=degree,
            )
        ]
    measured = _(
        "At degree {degree} the fit is typically off by {training} on its training rows, "
        "and by {held_out} on held-out rows.",
        degree=degree,
        training=number(here["training"], 3),
        held_out=number(here["held_out"], 3),
    )
    fields = {"best": best, "error": number(there["held_out"], 3)}
    if degree == best:
        return [measured, _("No degree on the chart does better on held-out rows.")]
    if here["held_out"] <= CLEARLY * there["held_out"]:
        return [measured, _("Degree {best} does only a little better on held-out rows ({error}).", **fields)]
    if degree > best:
        return [
            measured,
            _("It overfits: the simpler degree {best} does better on held-out rows ({error}).", **fields),
        ]
    return [measured, _("The more flexible degree {best} does better on held-out rows ({error}).", **fields)]
