"""Compare: descent walks to the point that the normal equation computes."""

import numpy as np

from core.regression import descent
from core.regression.bowl import Bowl
from core.regression.descent import Run

from ..common.listing import show_the_code
from ..common.numerals import counted, number
from ..common.theme import chart
from ..common.words import keyed, notice, small, table
from . import controls as c
from . import experiment
from .figures import EXACT, METHOD_COLOURS, TRUTH, symbol
from .fit_panel import FitPanel
from .race import race


def show() -> None:
    fit, runs, truth = experiment.solution(), experiment.race(), experiment.truth()
    panel = FitPanel(fit, experiment.dataset().truth if truth else None)
    figure = race(runs, panel, experiment.slice_axes(), c.TURN.value if c.SURFACE.value else None)
    chart(figure, "The fit, the path of descent and the falling cost")
    notice(verdict(runs[0]) if len(runs) == 1 else _standings(runs), *fit.notes)

    rows: list[tuple[str, str, np.ndarray | list[float]]] = [("normal equation", EXACT, fit.theta)]
    rows += [(f"{run.method} descent, {_steps(run)}", METHOD_COLOURS[run.method], run.theta) for run in runs]
    rows += [("truth", TRUTH, truth)] if truth else []
    header = [f"{symbol(fit, j)} {name}" for j, name in enumerate(fit.names[:50])]
    table(
        ["θ in original units", *header],
        [[keyed(name, colour), *(number(v, 6) for v in theta[:50])] for name, colour, theta in rows],
    )
    small(rows_in_use(len(panel.rows)), "Result lists the other coefficients." * (len(fit.names) > 50))
    show_the_code(
        descent.gradient_descent, Bowl.gradient, descent.momentum, descent.adam, descent.stochastic_descent
    )


def rows_in_use(drawn: int) -> str:
    fit = experiment.solution()
    blank = len(experiment.dataset().frame) - fit.rows_used - len(fit.design.held_out)
    plotted = f", and the plot a random {drawn:,} of them" if drawn < fit.rows_used else ""
    left_out = f" It leaves out {counted(blank, 'row')} with a blank in a chosen column." if blank else ""
    return f"The fit uses {fit.rows_used:,} rows{plotted}.{left_out}"


def verdict(run: Run) -> str:
    bowl, rate = run.bowl, number(run.rate, 3)
    if run.status == "diverged":
        return (
            f"At α = {rate} each step overshoots further, so the run diverges: "
            f"the limit for this data is 2/λmax = {number(bowl.largest_stable_rate, 3)}."
        )
    if run.status == "converged":
        return f"After {_steps(run)} at α = {rate}, descent stands on the normal equation's answer."
    if run.method != "batch":
        return f"Unfinished after {_steps(run)}: {run.method} descent has {_left(run)} of the way left."
    remedy = "Standardising the features would shorten it."
    if bowl.standardised:
        remedy = (
            "The features are nearly dependent, which ridge would ease."
            if bowl.condition_number > 300
            else ""
        )
    needed = number(bowl.predicted_steps(run.rate), 2)
    return f"Unfinished after {_steps(run)}: at α = {rate} this bowl needs up to {needed}. {remedy}"


def _steps(run: Run) -> str:
    return counted(run.steps, "step")


def _left(run: Run) -> str:
    return f"{number(100 * run.way_left, 2)}%"


def _standings(runs: list[Run]) -> str:
    def outcome(run: Run) -> str:
        if run.status == "diverged":
            return f"{run.method} diverged"
        if run.status == "unfinished":
            return f"{run.method} has {_left(run)} of the way left after {run.steps:,}"
        return f"{run.method} arrived after {_steps(run)}"

    text = "; ".join(
        map(outcome, sorted(runs, key=lambda run: (run.status != "converged", run.steps)))
    ).capitalize()
    limit = f" Batch descent's limit is α = {number(runs[0].bowl.largest_stable_rate, 3)}."
    return f"{text}." + limit * any(run.status == "diverged" for run in runs)
