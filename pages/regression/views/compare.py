"""Compare: descent walks to the point that the normal equation computes."""

import numpy as np
import streamlit as st

from core.i18n import _, language
from core.regression.bowl import Bowl

from ...frame.events import change, event
from ...widgets.listing import show_the_code
from ...widgets.numerals import number
from ...widgets.plot import markup, player, plot
from ...widgets.words import small
from .. import experiment, sentences
from ..figures.style import symbol
from ..film import MOST_COLUMNS, Lineup, film
from ..settings import Settings
from ..spelling import LARGEST, Descent
from ..state import State

CODE = {
    "batch": ["gradient_descent", "batch_slope", "descent"],
    "mini-batch": ["batch_slope", "descent", "sampled_slope", "fading"],
    "stochastic": ["batch_slope", "descent", "sampled_slope", "fading"],
    "momentum": ["batch_slope", "momentum"],
    "adam": ["batch_slope", "adam"],
}


def show(settings: Settings, state: State) -> None:
    problem = experiment.problem_of(settings, state)
    lineup, bowl = Lineup.of(settings, problem), experiment.bowl_of(problem, settings.standardise)
    pair = experiment.slice_axes(settings, bowl.fit)
    drawn = film(lineup, pair, settings.turn if settings.bowl else None, language())

    of_data = experiment.subject(settings, problem)
    of_bowl = f"{of_data} {pair} {settings.standardise} {settings.bowl} {settings.turn}"
    # The pictures shrink to leave room for each run's row of the table.
    st.html(f"<style>.st-key-race {{ --ck-runs: {len(lineup.runners())}; }}</style>")
    with st.container(key="race"):
        left, middle, right = st.columns([4, 6, 3] if settings.bowl else [5, 5, 3], gap="xsmall")
    with left:
        plot(drawn.figures["fit"], "fit", _("The data, the exact fit and descent's fit"), zoom=of_data)
    with middle:
        start_here = None if settings.bowl else event(_start_at, settings, pair)
        alt = _("The cost, and descent's path over it")
        plot(drawn.figures["bowl"], "bowl", alt, on_click=start_here, zoom=of_bowl)
    with right:
        plot(drawn.figures["cost"], "cost", _("The cost at each step"), zoom=of_data)
    with st.container(horizontal=True, vertical_alignment="center", key="play"):
        with st.container(width="stretch"):
            player(drawn.frames, "player", restart=str(hash((problem, lineup.racing))))
        _buttons(settings, lineup.racing[0])
    for key, finish in drawn.frames[-1].parts.items():
        markup(finish, key)
    small(
        "" if settings.bowl else _("Click the contours to start descent there."),
        *_which_theta(bowl, pair),
        *bowl.fit.notes,
        *sentences.rows_in_use(bowl.fit, drawn.rows_drawn),
        _("Result, under More, lists all the coefficients.") if len(bowl.b) > MOST_COLUMNS else "",
    )
    parts = dict.fromkeys(name for descent in lineup.racing for name in CODE[descent.method])
    show_the_code(
        *(f"gradient_descent:{name}" for name in parts), "least_squares:cost", "least_squares:normal_equation"
    )


def _start_at(settings: Settings, pair: tuple[int, int], x: float, y: float) -> None:
    start = [*settings.start, *[0.0] * (max(pair) + 1 - len(settings.start))]
    for place, value in ((pair[1], y), (pair[0], x)):
        start[place] = float(f"{np.clip(value, -LARGEST, LARGEST):.4g}")
    change(settings, start=tuple(start))


def _buttons(settings: Settings, present: Descent) -> None:
    if settings.start:
        st.button(
            _("Start from 0"), icon=":material/restart_alt:", on_click=event(change, settings, start=())
        )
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


def _which_theta(bowl: Bowl, pair: tuple[int, int]) -> list[str]:
    said: list[str] = []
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
        said.append(sentences.SLICE)
    return said
