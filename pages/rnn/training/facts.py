"""What lessons may quote of Train."""

import math
from collections.abc import Callable

from core.rnn.curves import Curves, perplexity
from core.rnn.plan import Split

from ...runtime.state import NotReady
from ..settings import Settings
from ..state import State
from . import sentences
from .runs import finished_run
from .source import split_of
from .state import source_of


def _of_run(fact: Callable[[Curves], float | None]) -> Callable[[Settings, State], float]:
    def of_finished_run(settings: Settings, state: State) -> float:
        value = fact(finished_run(settings, state).about.curves)
        if value is None:
            raise NotReady(sentences.NOTHING_HELD_OUT)
        return value

    return of_finished_run


def _as_perplexity(loss: Callable[[Settings, State], float]) -> Callable[[Settings, State], float]:
    return lambda settings, state: perplexity(loss(settings, state))


def _split(settings: Settings, state: State) -> Split:
    return split_of(source_of(settings, state))


FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "text_length": lambda settings, state: _split(settings, state).length,
    "blind_loss": lambda settings, state: math.log(len(_split(settings, state).alphabet)),
    "training_loss": _of_run(lambda curves: curves.checks[-1].training_loss),
    "held_out_loss": _of_run(lambda curves: curves.held_out_loss),
    "training_perplexity": _as_perplexity(_of_run(lambda curves: curves.checks[-1].training_loss)),
    "last_perplexity": _as_perplexity(_of_run(lambda curves: curves.checks[-1].held_out_loss)),
    "kept_perplexity": _as_perplexity(_of_run(lambda curves: curves.held_out_loss)),
    "trained_steps": _of_run(lambda curves: curves.steps),
    "trained_units": _of_run(lambda curves: curves.hidden),
    "kept_step": _of_run(lambda curves: curves.kept_step),
    "worst_loss": _of_run(lambda curves: max(check.training_loss for check in curves.checks)),
    "longest_gradient": _of_run(lambda curves: max(check.gradient_length for check in curves.checks)),
    "clipped_steps": _of_run(lambda curves: curves.clipped_steps),
    "exploded": _of_run(lambda curves: int(curves.exploded)),
}
