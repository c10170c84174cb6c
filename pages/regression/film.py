"""Compare's three figures, with its sentence and its table at each step that the play bar can show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.i18n import _, speaking
from core.regression.descent import Run
from core.regression.solve import Fit

from ..runtime.memory import cached
from ..widgets import html
from ..widgets.numerals import number
from ..widgets.plot_drawing import Frame
from . import experiment, sentences
from .experiment import Problem
from .figures.plain import Figure
from .figures.race import Race, Runner
from .figures.style import EXACT, METHOD_COLOURS, METHOD_NAMES, PINNED, TRUTH, symbol, term
from .settings import Settings
from .spelling import Descent

MOST_COLUMNS = 11
PLOTS = ("fit", "bowl", "cost")


@dataclass(frozen=True)
class Lineup:
    problem: Problem
    racing: tuple[Descent, ...]
    pinned: Descent | None

    @classmethod
    def of(cls, settings: Settings, problem: Problem) -> "Lineup":
        racing = (experiment.descent_of(settings, problem, method) for method in experiment.racing(settings))
        return cls(problem, tuple(racing), settings.pinned)

    def runs(self) -> list[Run]:
        return [experiment.run_of(self.problem, descent) for descent in self.racing]

    def runners(self) -> list[Runner]:
        """A pinned run comes first, so that it is drawn underneath."""
        runners = [Runner(run, METHOD_NAMES[run.method], METHOD_COLOURS[run.method]) for run in self.runs()]
        if self.pinned is None:
            return runners
        name = _pinned_name(self.pinned, self.racing[0])
        return [Runner(experiment.run_of(self.problem, self.pinned), name, PINNED), *runners]


@dataclass(frozen=True)
class Film:
    figures: dict[str, Figure]
    frames: list[Frame]
    rows_drawn: int


@cached
def film(lineup: Lineup, pair: tuple[int, int], turn: int | None, language: str) -> Film:
    """A class shares it. The language is part of the key."""
    with speaking(language):
        runs, runners = lineup.runs(), lineup.runners()
        bowl, true_theta = runs[0].bowl, experiment.true_theta(lineup.problem)
        race = Race(bowl, runners, pair, experiment.truth(lineup.problem), turn)
        standings = _standings(bowl.fit, runners, true_theta)
        frames = [
            Frame(
                plots=dict(zip(PLOTS, race.at(step), strict=True)),
                parts={
                    "sentence": _sentence(runs, step),
                    "standings": standings(step),
                },
                label=_("Step {step:,}", step=step),
            )
            for step in race.times.tolist()
        ]
    return Film(dict(zip(PLOTS, (race.fit, race.bowl, race.cost), strict=True)), frames, race.rows_drawn)


def _pinned_name(pinned: Descent, present: Descent) -> str:
    method = METHOD_NAMES[pinned.method]
    if pinned.standardise == present.standardise:
        return _("pinned: {method}", method=method)
    if pinned.standardise:
        return _("pinned: {method}, standardised", method=method)
    return _("pinned: {method}, not standardised", method=method)


def _sentence(runs: Sequence[Run], step: int) -> str:
    if step < max(run.steps for run in runs):
        return html.notice(sentences.on_the_way(runs, step))
    return html.notice(*sentences.at_the_end(runs))


def _standings(fit: Fit, runners: Sequence[Runner], true_theta: np.ndarray | None) -> Callable[[int], str]:
    """The table at each step. What stays the same from step to step is written once."""
    terms = [f"{symbol(fit, j)} {term(fit, j)}" for j in range(min(len(fit.names), MOST_COLUMNS))]
    header = _written([_("θ in original units"), "α", _("steps"), _("cost J"), *terms])
    exact = [html.keyed(_("normal equation"), EXACT), "", "", number(fit.cost, 6), *_numbers(fit.theta)]
    above, below = [_written(exact)], []
    if true_theta is not None:
        below.append(_written([html.keyed(_("truth"), TRUTH), "", "", "", *_numbers(true_theta)]))
    names = [[html.keyed(runner.name, runner.colour), sentences.schedule(runner.run)] for runner in runners]

    def at(step: int) -> str:
        rows = [name + _progress(runner.run, step) for name, runner in zip(names, runners, strict=True)]
        return html.table(header, [*above, *rows, *below])

    return at


def _written(cells: Sequence[str]) -> list[str]:
    return [html.Html(html.escaped(cell)) for cell in cells]


def _progress(run: Run, step: int) -> list[str]:
    taken = min(step, run.steps)
    steps = sentences.steps_and_ending(run) if taken == run.steps else f"{taken:,}"
    theta = run.bowl.original_units(run.path[taken])
    return [steps, number(sentences.cost_at(run, taken), 6), *_numbers(theta)]


def _numbers(theta: np.ndarray) -> list[str]:
    return [number(value, 6) for value in theta[:MOST_COLUMNS]]
