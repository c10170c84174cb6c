"""Speed and precision: the digits that survive, and the seconds on this machine."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from functools import partial
from typing import cast

import streamlit as st

from core.i18n import _
from core.regression.timing import SIZES, STEPS, Timing, time_both

from ...frame import events
from ...runtime.kept import Outcome
from ...runtime.worker import Work
from ...widgets import training
from ...widgets.listing import show_the_code
from ...widgets.literal import as_csv
from ...widgets.numerals import number
from ...widgets.plot import plot
from ...widgets.words import notice, small
from .. import experiment
from ..figures import curves
from ..settings import Settings
from ..state import TIMINGS, State, TimingsAbout


class Stopwatch:
    """The work of timing both methods, one size at a time."""

    def __init__(self, threads: int) -> None:
        self.timings: list[Timing] = []

    @property
    def progress(self) -> float:
        return len(self.timings) / len(SIZES)

    @property
    def done(self) -> bool:
        return len(self.timings) == len(SIZES)

    def advance(self) -> None:
        self.timings.append(time_both(*SIZES[len(self.timings)]))

    def snapshot(self) -> None:
        return None

    def result(self) -> Outcome | None:
        if not self.done:
            return None
        content = as_csv([field.name for field in fields(Timing)], map(astuple, self.timings))
        return Outcome("timings", content, TimingsAbout(tuple(self.timings)))


def start(settings: Settings, state: State) -> None:
    events.start(TIMINGS, cast("partial[Work]", partial(Stopwatch)), shared=False)


def show(settings: Settings, state: State) -> None:
    digits = experiment.digits_by_degree()
    timings = state.timings.about.timings if state.timings else ()
    label, help = _("Time both methods on this machine"), _("Takes a few seconds.")
    training.panel(TIMINGS, label, help, partial(start, settings, state), can_stop=False)
    first, *others = st.columns(3 if timings else 1, gap="xsmall")
    with first:
        plot(curves.digits(digits), "digits", _("The correct digits of three solvers"), "medium")
    for place, growing in zip(others, ("rows", "features"), strict=False):
        with place:
            plot(
                curves.seconds(timings, growing),
                f"time_{growing}",
                _("The time that both methods take"),
                "medium",
            )

    last = digits.iloc[-1]
    lost = _(
        "A computer keeps about 16 digits. At degree {degree}, (XᵀX)⁻¹Xᵀy "
        "taken literally gets {literal:.0f} of "
        "them right, and Chalklab {chalklab:.0f}.",
        degree=digits.index[-1],
        literal=last["literal"],
        chalklab=last["chalklab"],
    )
    notice(lost, _timed(timings) if timings else "")
    small(
        _(
            "The test fits polynomials whose every θⱼ is known to be 1. Their powers of x are nearly "
            "parallel, and forming XᵀX makes that far worse."
        ),
        _on_present_data(experiment.problem_of(settings, state)),
        _("The normal equation takes about m·n² + n³ operations, and a step of descent about m·n."),
    )
    show_the_code("least_squares:normal_equation", "gradient_descent:gradient_descent")


def _on_present_data(problem: experiment.Problem) -> str:
    digits = experiment.literal_digits(problem)
    if digits is None:
        return ""
    if experiment.solve(problem).redundant:
        return _("On your present data XᵀX has no inverse, so the literal formula cannot be trusted at all.")
    return _("On your present data the literal formula gets {digits:.0f} right.", digits=digits)


def _timed(timings: Sequence[Timing]) -> str:
    most = max(timings, key=lambda timing: timing.rows)
    return _(
        "On {rows:,} rows the textbook's normal equation took {formula} ms, and its "
        "{steps} steps of descent {descent} ms.",
        rows=most.rows,
        formula=number(1000 * most.formula_seconds, 2),
        steps=STEPS,
        descent=number(1000 * most.descent_seconds, 2),
    )
