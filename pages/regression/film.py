"""Compare's three figures, with its sentence and its table at each step that the play bar can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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
    figures: dict[str, dict[str, Any]]
    frames: list[Frame]
    rows_drawn: int


@cached
def film(lineup: Lineup, pair: tuple[int, int], turn: int | None, language: str) -> Film:
    """Drawing costs more than descending, so a class shares it. The language is part of the key."""
    with speaking(language):
        runs, runners = lineup.runs(), lineup.runners()
        bowl, true_theta = runs[0].bowl, experiment.true_theta(lineup.problem)
        race = Race(bowl, runners, pair, experiment.truth(lineup.problem), turn)
        frames = [
            Frame(
                plots=dict(zip(PLOTS, race.at(step), strict=True)),
                parts={
                    "sentence": _sentence(runs, step),
                    "standings": _table(bowl.fit, runners, true_theta, step),
                },
                label=_("Step {step:,}", step=step),
            )
            for step in race.times.tolist()
        ]
    figures = (figure.to_dict() for figure in (race.fit, race.bowl, race.cost))
    return Film(dict(zip(PLOTS, figures, strict=True)), frames, race.rows_drawn)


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


def _table(fit: Fit, runners: Sequence[Runner], true_theta: np.ndarray | None, step: int) -> str:
    def numbers(theta: np.ndarray) -> list[str]:
        return [number(value, 6) for value in theta[:MOST_COLUMNS]]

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
