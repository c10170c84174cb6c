"""The numbers that lessons quote, claim and ask about. docs/regression.md explains each."""

import math
from collections.abc import Callable

import numpy as np

from core.errors import InputError
from core.i18n import _
from core.regression.bowl import Bowl
from core.regression.descent import Run
from core.regression.overfitting import best_degree
from core.regression.solve import Fit

from . import experiment
from .derivation import example_column, products
from .settings import Settings
from .state import State

Fact = Callable[[Settings, State], float | str]


def _of_fit(read: Callable[[Fit], float]) -> Fact:
    return lambda settings, state: read(experiment.solution(settings, state))


def _of_run(read: Callable[[Run], float | str], method: str = "batch") -> Fact:
    return lambda settings, state: read(experiment.run(settings, state, method))


def _of_bowl(read: Callable[[Bowl], float], standardise: bool | None = None) -> Fact:
    def fact(settings: Settings, state: State) -> float:
        scaled = settings.standardise if standardise is None else standardise
        return float(read(experiment.bowl_of(experiment.problem_of(settings, state), scaled)))

    return fact


def _final_cost(run: Run) -> float:
    return float(run.bowl.cost(run.path[-1]))


def _r2(fit: Fit) -> float:
    if math.isnan(fit.r2):
        raise InputError(_("There is no R², because the target is the same in every row."))
    return fit.r2


def _held_out_rmse(fit: Fit) -> float:
    if fit.held_out_rmse is None:
        raise InputError(_("No rows are held out. Raise Held-out share, under Model."))
    return fit.held_out_rmse


def _best_degree(settings: Settings, state: State) -> int:
    problem = experiment.problem_of(settings, state)
    return best_degree(experiment.errors_by_degree(problem))


def _literal_digits(settings: Settings, state: State) -> float:
    digits = experiment.literal_digits(experiment.problem_of(settings, state))
    if digits is None:
        raise InputError(_("The literal formula is not tried with ridge, or on a very large table."))
    return digits


def _xtx(bowl: Bowl) -> float:
    j = example_column(bowl.fit)
    return products(bowl)[0][j, j]


FACTS: dict[str, Fact] = {
    "status": _of_run(lambda run: run.status),
    "steps": _of_run(lambda run: run.steps),
    "rate": _of_run(lambda run: run.rate),
    "gap": _of_run(lambda run: float(np.abs(run.theta - run.bowl.fit.theta).max())),
    "descent_slope": _of_run(lambda run: float(run.theta[example_column(run.bowl.fit)])),
    "descent_last_slope": _of_run(lambda run: float(run.theta[-1])),
    "first_cost": _of_run(lambda run: float(run.bowl.cost(run.path[0]))),
    "batch_cost": _of_run(_final_cost),
    "mini_batch_cost": _of_run(_final_cost, "mini-batch"),
    "stochastic_cost": _of_run(_final_cost, "stochastic"),
    "momentum_cost": _of_run(_final_cost, "momentum"),
    "adam_cost": _of_run(_final_cost, "adam"),
    "momentum_status": _of_run(lambda run: run.status, "momentum"),
    "momentum_steps": _of_run(lambda run: run.steps, "momentum"),
    "momentum_limit": _of_run(lambda run: run.limit or math.inf, "momentum"),
    "limit": _of_bowl(lambda bowl: bowl.largest_stable_rate),
    "best_rate": _of_bowl(lambda bowl: bowl.best_rate),
    "flattest": _of_bowl(lambda bowl: bowl.extremes[0]),
    "steepest": _of_bowl(lambda bowl: bowl.extremes[1]),
    "condition": _of_bowl(lambda bowl: bowl.condition_number),
    "raw_condition": _of_bowl(lambda bowl: bowl.condition_number, standardise=False),
    "largest_gradient": _of_bowl(lambda bowl: np.abs(bowl.gradient(bowl.fit.theta)).max(), standardise=False),
    "xtx": _of_bowl(_xtx, standardise=False),
    "xty": _of_bowl(lambda bowl: products(bowl)[1][example_column(bowl.fit)], standardise=False),
    "theta0": _of_fit(lambda fit: float(fit.theta[0]) if fit.design.intercept else 0.0),
    "slope": _of_fit(lambda fit: float(fit.theta[example_column(fit)])),
    "last_slope": _of_fit(lambda fit: float(fit.theta[-1])),
    "coefficients": _of_fit(lambda fit: len(fit.names)),
    "rank": _of_fit(lambda fit: fit.rank),
    "rows_used": _of_fit(lambda fit: fit.rows_used),
    "rows_held_out": _of_fit(lambda fit: len(fit.design.held_out)),
    "best_cost": _of_fit(lambda fit: fit.cost),
    "r2": _of_fit(_r2),
    "rmse": _of_fit(lambda fit: fit.rmse),
    "held_out_rmse": _of_fit(_held_out_rmse),
    "best_degree": _best_degree,
    "literal_digits": _literal_digits,
    "test_digits": lambda settings, state: float(experiment.digits_by_degree()["literal"].iloc[-1]),
}
