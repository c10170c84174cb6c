"""Cost and precision: seconds on this machine, and digits that survive."""

from functools import cache

from core.regression import costs, refine
from core.regression.solve import literal_normal_equation

from ..common import training
from ..common.listing import show_the_code
from ..common.numerals import number
from ..common.theme import chart
from ..common.visitor import remember, state
from ..common.words import notice, small
from . import experiment
from .figures import cost_and_precision

MOST_NUMBERS = 60_000_000  # the literal inverse needs all of X in memory
digits_by_degree = cache(costs.digits_by_degree)


def literal_digits() -> float:
    fit = experiment.solution()
    return remember("literal", fit, lambda: costs.literal_digits(fit))


def show() -> None:
    runs, digits = state(experiment.RegressionState).timings, digits_by_degree()
    runs.collect()
    help = "Takes a few seconds."
    training.panel(runs, "Time both methods on this machine", lambda: runs.start(costs.Stopwatch), help)
    timings = runs.latest or []
    chart(cost_and_precision(digits, timings), "Correct digits and running times")

    last = digits.iloc[-1]
    sentences = [
        f"At degree {digits.index[-1]}, (XᵀX)⁻¹Xᵀy taken literally keeps {last['literal inverse']:.0f} "
        "correct digits, "
        f"and Chalklab {last['Chalklab']:.0f}: forming XᵀX squares the condition number."
    ]
    if by_rows := [timing for timing in timings if timing.growing == "rows"]:
        most = by_rows[-1]
        exact, walk = (
            number(1000 * most.seconds[name], 2) for name in ("normal equation", "descent over the rows")
        )
        sentences.append(
            f"On {most.size:,} rows the normal equation took {exact} ms, and {costs.STEPS} steps over "
            f"the rows {walk} ms."
        )
    notice(*sentences)

    fit = experiment.solution()
    comparable = not fit.ridge and fit.rows_used * len(fit.names) <= MOST_NUMBERS
    small(
        "The digits are from fitting y = 1 + x + … + xᵈ on x = 0…20, where every θⱼ must be 1.",
        f"On your present data the literal inverse keeps {literal_digits():.0f} of 16." if comparable else "",
        "The normal equation costs about m·n² + n³; a step over the rows m·n; a step from XᵀX only n².",
    )
    show_the_code(literal_normal_equation, costs.textbook_descent, refine.least_squares)
