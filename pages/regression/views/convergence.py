"""Why it converges: the bowl's curvatures decide the safe rate and the number of steps."""

import math

import streamlit as st

from core.i18n import _, ngettext
from core.regression.descent import Run, descend

from ...runtime.memory import cached
from ...widgets import html
from ...widgets.listing import show_the_code
from ...widgets.numerals import number
from ...widgets.palette import ORANGE, PINK
from ...widgets.plot import plot
from ...widgets.words import notice, small, table
from .. import experiment, sentences
from ..figures import bowl as bowls
from ..figures.curves import steps_by_rate
from ..figures.race import Runner
from ..figures.style import shown_steps
from ..settings import Settings
from ..state import State

TRIAL_STEPS = 1_500


def show(settings: Settings, state: State) -> None:
    problem = experiment.problem_of(settings, state)
    given, scaled = experiment.both_ways(settings, state)
    runners = [Runner(given, _("As given"), PINK), Runner(scaled, _("Standardised"), ORANGE)]
    pair = experiment.slice_axes(settings, given.bowl.fit)
    zoom = f"{experiment.subject(settings, problem)} {pair}"
    with st.container(key="two_bowls"):
        *places, last = st.columns([5, 5, 4], gap="xsmall")
    for place, runner, key in zip(places, runners, ("given", "standardised"), strict=True):
        run = runner.run
        path = run.path[shown_steps(run.steps)]
        cut = bowls.Slice(run.bowl, pair, [path])
        figure = bowls.contours(cut, runner.name)
        figure["data"].append(bowls.walk(cut, path, runner.colour, runner.name))
        with place:
            plot(figure, key, _("The cost, and descent's path over it"), "medium", zoom=zoom)
    with last:
        trials = [_trials(problem, run.bowl.standardised, tuple(run.path[0])) for run in (given, scaled)]
        figure = steps_by_rate(runners, trials)
        plot(figure, "rates", _("The steps that each learning rate needs"), "medium", zoom=zoom)

    notice(*_verdict(given, scaled))
    header = [
        "",
        "λmin",
        "λmax",
        _("κ = λmax/λmin"),
        _("limit 2/λmax"),
        _("best α"),
        _("α used"),
        _("predicted"),
        _("steps"),
    ]
    with st.container(key="curvatures"):
        table(header, map(_row, runners))
    flat = len(given.bowl.b) - len(given.bowl.eigenvalues)
    small(
        _(
            "Each eigenvalue λ of XᵀX/m is the bowl's curvature along one axis, and a step multiplies the "
            "distance left along it by 1 − αλ. In the last chart, lines are the most steps that this "
            "predicts, dots are real runs, a ring is yours, and dashes mark the limits."
        ),
        _("With ridge, its penalty is added to the diagonal of XᵀX first.") if settings.ridge else "",
        ngettext(
            "Along {count:,} more axis the bowl is flat, and descent does not move.",
            "Along {count:,} more axes the bowl is flat, and descent does not move.",
            flat,
        )
        if flat
        else "",
        sentences.SLICE if len(given.bowl.b) > 2 else "",
    )
    show_the_code(
        "gradient_descent:descent", "gradient_descent:largest_stable_rate", "least_squares:standardise"
    )


@cached
def _trials(problem: experiment.Problem, standardise: bool, start: tuple[float, ...]) -> list[Run]:
    bowl = experiment.bowl_of(problem, standardise)
    rates = [share * bowl.largest_stable_rate for share in (0.05, 0.2, 0.95)] + [bowl.best_rate]
    quick = [rate for rate in rates if bowl.predicted_steps(rate, start) <= TRIAL_STEPS]
    return [descend(bowl, rate=rate, steps=TRIAL_STEPS, start=start) for rate in quick]


def _row(runner: Runner) -> list[str]:
    run, bowl = runner.run, runner.run.bowl
    values = (*bowl.extremes, bowl.condition_number, bowl.largest_stable_rate, bowl.best_rate, run.rate)
    predicted = float(bowl.predicted_steps(run.rate, run.path[0]))
    never = math.isinf(predicted) or run.status == "bouncing"
    return [
        html.keyed(runner.name, runner.colour),
        *(number(value, 3) for value in values),
        _("never") if never else f"≤ {number(predicted)}",
        sentences.steps_and_ending(run),
    ]


def _verdict(given: Run, scaled: Run) -> list[str]:
    before, after = given.bowl.condition_number, scaled.bowl.condition_number
    fields = {"before": number(before, 3), "after": number(after, 3)}
    if after < before / 1.1:
        shape = _(
            "As given, the bowl curves {before} times as sharply one way as another, and α must suit the "
            "steepest way. Standardising makes it rounder: κ falls to {after}.",
            **fields,
        )
    else:
        shape = _(
            "Standardising hardly helps this bowl, or not at all: κ goes from {before} to {after}.", **fields
        )
    if given.status == scaled.status == "converged":
        steps = _(
            "Steps to arrive: {given:,} as given, {scaled:,} standardised.",
            given=given.steps,
            scaled=scaled.steps,
        )
    elif scaled.status == "converged":
        steps = _("With these settings, only the standardised run arrives.")
    elif given.status == "converged":
        steps = _("With these settings, only the run on the features as given arrives.")
    else:
        steps = _("With these settings, neither run arrives.")
    return [shape, steps]
