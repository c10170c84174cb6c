"""The regression lab, put together."""

import math

import numpy as np

from core.regression.datasets import diabetes

from ..common.lab import Lab
from ..common.lessons import Facts
from . import (
    compare,
    controls,
    convergence,
    cost,
    derivation,
    experiment,
    own_table,
    result,
    sidebar,
    take_home,
)
from .experiment import batch_run, bowl, solution

FACTS: Facts = {
    "status": lambda: batch_run().status,
    "steps": lambda: batch_run().steps,
    "rate": lambda: batch_run().rate,
    "gap": lambda: float(np.abs(batch_run().theta - solution().theta).max()),
    "limit": lambda: bowl().largest_stable_rate,
    "steepest": lambda: bowl().extremes[1],
    "condition": lambda: bowl().condition_number,
    "raw_condition": lambda: bowl(standardise=False).condition_number,
    "slope": lambda: float(solution().theta[int(solution().design.intercept)]),
    "last_slope": lambda: float(solution().theta[-1]),
    "largest_gradient": lambda: float(np.abs(bowl(standardise=False).gradient(solution().theta)).max()),
    "coefficients": lambda: len(solution().names),
    "rank": lambda: solution().rank,
    "r2": lambda: solution().r2,
    "rmse": lambda: solution().rmse,
    "held_out_rmse": lambda: solution().held_out_rmse or math.nan,
    "literal_digits": cost.literal_digits,
}

LAB = Lab(
    title="The normal equation and gradient descent",
    controls=controls.CONTROLS,
    view=controls.VIEW,
    views={
        "compare": compare.show,
        "derivation": derivation.show,
        "convergence": convergence.show,
        "cost": cost.show,
        "result": result.show,
    },
    sidebar=sidebar.show,
    above_view=own_table.preview,
    facts=FACTS,
    notebook=take_home.cells,
    own_data=experiment.own_data,
    chores=(diabetes, cost.digits_by_degree),
)
