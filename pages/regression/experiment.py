"""What the settings make of the data: the exact fit and the runs of descent. Nothing here draws."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core import limits
from core.errors import InputError, require_choice
from core.i18n import _
from core.regression import overfitting, precision
from core.regression.bowl import Bowl
from core.regression.datasets import Recipe
from core.regression.descent import METHODS, Run, automatic_rate, descend
from core.regression.solve import Fit, fit

from ..runtime.memory import cached
from . import data
from .settings import Settings
from .spelling import Descent
from .state import State

# Limits on rows × coefficients, so that no link can start heavy work.
MOST_GENERATED = 2_100_000
MOST_FOR_EACH_DEGREE = 600_000
MOST_IN_A_PATH = 5_000_000
USUAL_STEPS = 10_000
RIVAL_STEPS = 2_000  # for the methods that race against batch descent
HELD_OUT_FOR_OVERFITTING = 0.4  # that view needs held-out rows, so it has these if the settings give none
DEGREES = range(1, 13)


@dataclass(frozen=True)
class Problem:
    source: data.Origin
    target: str
    features: tuple[str, ...]
    degree: int
    intercept: bool
    ridge: float
    held_out: float
    seed: int


def problem_of(settings: Settings, state: State) -> Problem:
    held_out = settings.held_out
    if settings.view == "overfitting" and not held_out:
        held_out = HELD_OUT_FOR_OVERFITTING
    target, features = data.columns(settings, state)
    source = data.origin(settings, state)
    return Problem(
        source, target, features, settings.degree, settings.intercept, settings.ridge, held_out, settings.seed
    )


@cached
def solve(problem: Problem) -> Fit:
    frame = data.frame_of(problem.source)
    if (
        isinstance(problem.source, Recipe)
        and len(frame) * len(problem.features) * problem.degree > MOST_GENERATED
    ):
        raise InputError(
            _("That is too much to generate at once. Lower the rows, the features or the degree.")
        )
    return fit(
        frame,
        problem.target,
        problem.features,
        degree=problem.degree,
        intercept=problem.intercept,
        ridge=problem.ridge,
        held_out=problem.held_out,
        seed=problem.seed,
    )


def solution(settings: Settings, state: State) -> Fit:
    return solve(problem_of(settings, state))


def truth(problem: Problem) -> dict[str, float] | None:
    """The θ that generated the data, by name, when the model has the same features."""
    if not isinstance(problem.source, Recipe):
        return None
    if (problem.target, problem.features) != data.first_choice(problem.source, None):
        return None
    return data.generated(problem.source)[1]


def true_theta(problem: Problem) -> np.ndarray | None:
    known = truth(problem)
    return None if known is None else np.array([known.get(name, 0.0) for name in solve(problem).names])


@cached
def bowl_of(problem: Problem, standardise: bool) -> Bowl:
    return Bowl(solve(problem), standardise)


@cached
def _automatic_rate(problem: Problem, standardise: bool, method: str) -> float:
    return automatic_rate(bowl_of(problem, standardise), method)


def descent_of(settings: Settings, problem: Problem, method: str = "batch") -> Descent:
    if settings.rate_from == "typed":
        rate = settings.rate
    elif settings.rate_from == "limit":
        rate = settings.share * bowl_of(problem, settings.standardise).largest_stable_rate
    else:
        rate = _automatic_rate(problem, settings.standardise, method)
    return Descent(method, rate, settings.standardise, settings.steps, settings.start)


@cached
def run_of(problem: Problem, descent: Descent) -> Run:
    bowl = bowl_of(problem, descent.standardise)
    start = np.zeros(len(bowl.b))
    start[: len(descent.start)] = descent.start[: len(start)]
    if descent.method == "batch":
        needed = bowl.predicted_steps(descent.rate, start)
        steps = descent.steps or (
            int(needed) if USUAL_STEPS < needed <= limits.DESCENT_STEPS else USUAL_STEPS
        )
    else:
        steps = min(descent.steps or RIVAL_STEPS, USUAL_STEPS)
    steps = min(steps, MOST_IN_A_PATH // len(start))
    return descend(bowl, descent.method, rate=descent.rate, steps=steps, start=start, seed=problem.seed)


def run(settings: Settings, state: State, method: str = "batch") -> Run:
    problem = problem_of(settings, state)
    return run_of(problem, descent_of(settings, problem, method))


def racing(settings: Settings) -> list[str]:
    return [method for method in settings.methods if method in METHODS] or ["batch"]


def both_ways(settings: Settings, state: State) -> tuple[Run, Run]:
    """Batch descent on the features as given and standardised. A start belongs to one of the two bowls."""
    given, standardised = (
        run(
            settings if scaled == settings.standardise else replace(settings, standardise=scaled, start=()),
            state,
        )
        for scaled in (False, True)
    )
    return given, standardised


def check_names(settings: Settings, state: State) -> None:
    """A link's unknown column is passed over, but a lesson's author should hear of it."""
    if settings.data == "own" and state.table is None:
        return
    source = data.origin(settings, state)
    if settings.target is not None:
        require_choice("target", settings.target, data.number_columns(source))
    target = data.columns(settings, state)[0]
    for feature in settings.features or ():
        require_choice("features", feature, list(data.frame_of(source).columns.drop(target)))
    for name, coefficient in (("across", settings.across), ("up", settings.up)):
        if coefficient is not None:
            require_choice(name, coefficient, solution(settings, state).names)


def subject(settings: Settings, problem: Problem) -> str:
    """What the pictures are of. A visitor's zoom is kept until this changes."""
    return str(hash((settings.data, settings.table, problem.target, problem.features)))


def slice_axes(settings: Settings, exact: Fit) -> tuple[int, int]:
    """The two coefficients that the contours are drawn over."""
    names = exact.names
    across, up = (1, 2) if len(names) > 2 and settings.intercept else (0, min(1, len(names) - 1))
    if settings.across in names:
        across = names.index(settings.across)
    if settings.up in names:
        up = names.index(settings.up)
    return across, up if up != across else (across + 1) % len(names)


def errors_by_degree(problem: Problem) -> pd.DataFrame:
    """Every degree that is quick to fit, and the chosen one."""
    errors, exact = _errors_of_quick_degrees(replace(problem, degree=1)), solve(problem)
    if exact.held_out_rmse is None:
        raise InputError(
            _("No rows are held out. That needs at least three rows, and a held-out share above 0.")
        )
    if problem.degree not in errors.index:
        errors = pd.concat([errors, overfitting.errors_by_degree(lambda degree: exact, [problem.degree])])
    return errors


@cached
def _errors_of_quick_degrees(straight: Problem) -> pd.DataFrame:
    line = solve(straight)
    size = line.rows_used * (len(line.names) - straight.intercept)
    degrees = [degree for degree in DEGREES if degree == 1 or size * degree <= MOST_FOR_EACH_DEGREE]
    return overfitting.errors_by_degree(lambda degree: solve(replace(straight, degree=degree)), degrees)


digits_by_degree = cached(precision.digits_by_degree)


@cached
def literal_digits(problem: Problem) -> float | None:
    return precision.literal_digits(solve(problem))
