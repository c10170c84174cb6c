"""The regression lab, put together."""

from ..frame.lab import Lab, View
from . import experiment, own_table, sidebar
from .facts import FACTS
from .hand import view as hand
from .notebooks import descent as descent_notebooks
from .notebooks import exact as exact_notebooks
from .settings import Settings
from .state import TIMINGS, State
from .views import compare, convergence, derivation, overfitting, precision, result


def above(settings: Settings, state: State) -> None:
    if settings.data == "own" and settings.view != "hand":
        own_table.above_chart(settings, state)


LAB = Lab(
    name="regression",
    settings=Settings,
    state=State,
    views={
        "hand": View(hand.show, notebook=hand.notebook),
        "compare": View(compare.show, sidebar.with_descent, descent_notebooks.compare),
        "derivation": View(derivation.show, sidebar.plain, exact_notebooks.derivation),
        "overfitting": View(overfitting.show, overfitting.sidebar, exact_notebooks.overfitting),
        "convergence": View(convergence.show, sidebar.with_descent, descent_notebooks.convergence),
        "result": View(result.show, sidebar.with_descent, exact_notebooks.result),
        "cost": View(
            precision.show, sidebar.plain, exact_notebooks.precision, runs=(TIMINGS,), train=precision.start
        ),
    },
    facts=FACTS | hand.FACTS,
    above=above,
    check=experiment.check_names,
)
