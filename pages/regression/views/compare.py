"""Compare: descent walks to the point that the normal equation computes."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from core.i18n import _
from core.regression.bowl import Bowl
from core.regression.descent import Run

from ...frame.events import change, event
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import number
from ...widgets.plot import markup, player, plot
from ...widgets.plot_drawing import Frame
from ...widgets.words import small
from .. import experiment, sentences
from .. import sidebar as shared
from ..figures.race import Race, Runner
from ..figures.style import EXACT, METHOD_COLOURS, METHOD_NAMES, PINNED, TRUTH, symbol, term
from ..settings import Settings
from ..spelling import LARGEST
from ..state import State

MOST_COLUMNS = 11
CODE = {
    "batch": ["gradient_descent", "batch_slope", "descent"],
    "mini-batch": ["batch_slope", "descent", "sampled_slope", "fading"],
    "stochastic": ["batch_slope", "descent", "sampled_slope", "fading"],
    "momentum": ["batch_slope", "momentum"],
    "adam": ["batch_slope", "adam"],
}


def sidebar(settings: Settings, state: State) -> None:
    shared.source(settings, state)
    shared.rate(settings)
    controls.toggle(settings, "standardise")
    shared.folds(settings, state)
    shared.descent_fold(settings, state)


def runners_of(settings: Settings, state: State) -> list[Runner]:
    """A pinned run comes first, so that it is drawn underneath."""
    runners = []
    if settings.pinned is not None:
        run = experiment.run_of(experiment.problem_of(settings, state), settings.pinned)
        runners.append(Runner(run, _pinned_name(run, settings), PINNED))
    for method in experiment.racing(settings):
        runners.append(
            Runner(experiment.run(settings, state, method), METHOD_NAMES[method], METHOD_COLOURS[method])
        )
    return runners


def show(settings: Settings, state: State) -> None:
    problem, runners = experiment.problem_of(settings, state), runners_of(settings, state)
    bowl = experiment.bowl_of(problem, settings.standardise)
    pair = experiment.slice_axes(settings, bowl.fit)
    race = Race(bowl, runners, pair, experiment.truth(problem), settings.turn if settings.bowl else None)
    runs = [runner.run for runner in runners if runner.colour != PINNED]
    true_theta = experiment.true_theta(problem)
    frames = [
        Frame(
            plots=dict(zip(("fit", "bowl", "cost"), race.at(step), strict=True)),
            parts={"sentence": _sentence(runs, step), "standings": _table(bowl, runners, true_theta, step)},
            label=_("Step {step:,}", step=step),
        )
        for step in race.times.tolist()
    ]

    # A zoom is kept while only the run changes.
    of_data = str(hash((problem.target, problem.features, settings.data, settings.table)))
    of_bowl = f"{of_data} {pair} {settings.standardise} {settings.bowl} {settings.turn}"
    with st.container(key="race"):
        left, middle, right = st.columns([4, 6, 3] if settings.bowl else [5, 5, 3], gap="xsmall")
    with left:
        plot(race.fit, "fit", _("The data, the exact fit and descent's fit"), "medium", zoom=of_data)
    with middle:
        start_here = None if settings.bowl else event(_start_at, settings, pair)
        plot(
            race.bowl,
            "bowl",
            _("The cost, and descent's path over it"),
            "medium",
            on_click=start_here,
            zoom=of_bowl,
        )
    with right:
        plot(race.cost, "cost", _("The cost at each step"), "medium", zoom=of_data)
    with st.container(horizontal=True, vertical_alignment="center", key="play"):
        with st.container(width="stretch"):
            player(
                frames,
                "player",
                restart=str(hash((problem, settings.start, *(_identity(run) for run in runs)))),
            )
        _buttons(settings, problem)
    markup(frames[-1].parts["sentence"], "sentence")
    markup(frames[-1].parts["standings"], "standings")
    small(
        "" if settings.bowl else _("Click the contours to start descent there."),
        *_which_theta(bowl, pair),
        *bowl.fit.notes,
        *sentences.rows_in_use(bowl.fit, race.rows_drawn),
        _("Result, under More, lists all the coefficients.") if len(bowl.b) > MOST_COLUMNS else "",
    )
    parts = dict.fromkeys(name for run in runs for name in CODE[run.method])
    show_the_code(
        *(f"gradient_descent:{name}" for name in parts), "least_squares:cost", "least_squares:normal_equation"
    )


def _identity(run: Run) -> tuple[object, ...]:
    return run.method, run.rate, run.steps, run.bowl.standardised


def _start_at(settings: Settings, pair: tuple[int, int], x: float, y: float) -> None:
    start = [*settings.start, *[0.0] * (max(pair) + 1 - len(settings.start))]
    for place, value in ((pair[1], y), (pair[0], x)):
        start[place] = float(f"{np.clip(value, -LARGEST, LARGEST):.4g}")
    change(settings, start=tuple(start))


def _buttons(settings: Settings, problem: experiment.Problem) -> None:
    if settings.start:
        st.button(
            _("Start from 0"), icon=":material/restart_alt:", on_click=event(change, settings, start=())
        )
    present = experiment.descent_of(settings, problem, experiment.racing(settings)[0])
    if settings.pinned != present:
        help = _("Keep this run in grey, to compare it with the next.")
        st.button(
            _("Pin this run"),
            icon=":material/keep:",
            help=help,
            on_click=event(change, settings, pinned=present),
        )
    if settings.pinned is not None:
        st.button(_("Unpin"), icon=":material/keep_off:", on_click=event(change, settings, pinned=None))


def _pinned_name(run: Run, settings: Settings) -> str:
    method = METHOD_NAMES[run.method]
    if run.bowl.standardised == settings.standardise:
        return _("pinned: {method}", method=method)
    if run.bowl.standardised:
        return _("pinned: {method}, standardised", method=method)
    return _("pinned: {method}, not standardised", method=method)


def _sentence(runs: Sequence[Run], step: int) -> str:
    if step < max(run.steps for run in runs):
        return html.notice(sentences.on_the_way(runs, step))
    return html.notice(*sentences.at_the_end(runs))


def _table(bowl: Bowl, runners: Sequence[Runner], true_theta: np.ndarray | None, step: int) -> str:
    def numbers(theta: np.ndarray) -> list[str]:
        return [number(value, 6) for value in theta[:MOST_COLUMNS]]

    fit = bowl.fit
    rows = [[html.keyed(_("normal equation"), EXACT), "", "", number(fit.cost, 6), *numbers(fit.theta)]]
    for runner in runners:
        run, taken = runner.run, min(step, runner.run.steps)
        steps = f"{taken:,}"
        if taken == run.steps:
            steps = _("{steps:,}, {ending}", steps=taken, ending=sentences.ENDINGS[run.status])
        cost, theta = number(sentences.cost_at(run, taken), 6), run.bowl.original_units(run.path[taken])
        rows.append(
            [html.keyed(runner.name, runner.colour), sentences.schedule(run), steps, cost, *numbers(theta)]
        )
    if true_theta is not None:
        rows.append([html.keyed(_("truth"), TRUTH), "", "", "", *numbers(true_theta)])
    terms = [f"{symbol(fit, j)} {term(fit, j)}" for j in range(min(len(fit.names), MOST_COLUMNS))]
    return html.table([_("θ in original units"), "α", _("steps"), _("cost J"), *terms], rows)


def _which_theta(bowl: Bowl, pair: tuple[int, int]) -> list[str]:
    said = []
    if bowl.standardised:
        j = pair[0]
        said.append(
            _(
                "The bowl shows θ′, the coefficients of the standardised features: its lowest point has "
                "{scaled} = {scaled_value}. The table shows the same fit in "
                "original units: {plain} = {value}.",
                scaled=symbol(bowl.fit, j, standardised=True),
                scaled_value=number(bowl.exact[j], 3),
                plain=symbol(bowl.fit, j),
                value=number(bowl.fit.theta[j], 3),
            )
        )
    if len(bowl.b) > 2:
        said.append(_("In the slice, the other coefficients are held at their best values."))
    return said
