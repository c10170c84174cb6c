"""The race: the fit, the path and the cost of each run, and how the three change from step to step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.i18n import _, translate
from core.regression.bowl import Bowl
from core.regression.descent import Run

from ...widgets.plot_drawing import Change
from . import bowl as bowls
from .fit import FitPicture
from .plain import Figure, axis, figure, scatter
from .style import EXACT, padded, shown_steps

FRAMES = 40


@dataclass(frozen=True)
class Runner:
    run: Run
    name: str
    colour: str


class Race:
    """The figures show the finish. `at(step)` gives the changes that turn them back to that step."""

    def __init__(
        self,
        bowl: Bowl,
        runners: Sequence[Runner],
        pair: tuple[int, int],
        truth: Mapping[str, float] | None,
        turn: float | None,
    ) -> None:
        self.runners = runners
        longest = max(runner.run.steps for runner in runners)
        self.times = np.unique(np.r_[0, np.geomspace(1, max(1, longest), FRAMES).round()]).astype(int)
        self._steps = [
            np.union1d(shown_steps(runner.run.steps, 60), self.times.clip(max=runner.run.steps))
            for runner in runners
        ]
        self._picture = FitPicture(bowl.fit, truth, with_zero=True)
        self.rows_drawn = len(self._picture.rows)
        self.fit = self._picture.figure(_("The fit"), _("normal equation"))
        self.fit["layout"]["showlegend"] = False  # the table under the figures is their key
        paths = [
            _path_in(bowl, runner.run, steps) for runner, steps in zip(runners, self._steps, strict=True)
        ]
        cut = bowls.Slice(bowl, pair, paths)
        title = _bowl_title(bowl)
        self.bowl = bowls.contours(cut, title) if turn is None else bowls.surface(cut, title, turn)
        draw = bowls.walk if turn is None else bowls.walk_on_surface
        for runner, path in zip(runners, paths, strict=True):
            heights = self._heights(runner.run, longest)
            self.fit["data"].append(self._picture.moving(heights, runner.colour, translate(runner.name)))
            self.bowl["data"].append(draw(cut, path, runner.colour, translate(runner.name)))
        self.cost = _cost_curves(runners, self._steps)

    def at(self, step: int) -> tuple[Change, Change, Change]:
        """For the fit, the bowl and the cost. In each figure the runners' traces come last."""

        def places(drawn: Figure) -> range:
            return range(len(drawn["data"]) - len(self.runners), len(drawn["data"]))

        lines = [{"y": self._heights(runner.run, step)} for runner in self.runners]
        counts = [int(steps.searchsorted(step, "right")) for steps in self._steps]
        return (
            Change(traces=dict(zip(places(self.fit), lines, strict=True))),
            Change(first=dict(zip(places(self.bowl), counts, strict=True))),
            Change(first=dict(zip(places(self.cost), counts, strict=True))),
        )

    def _heights(self, run: Run, step: int) -> np.ndarray:
        return self._picture.heights(run.bowl, run.path[min(step, run.steps)])


def _bowl_title(bowl: Bowl) -> str:
    if len(bowl.b) > 2:
        return _("A slice of J, standardised θ′") if bowl.standardised else _("A slice of J")
    return _("J for each standardised θ′") if bowl.standardised else _("J for each θ")


def _path_in(bowl: Bowl, run: Run, steps: np.ndarray) -> np.ndarray:
    """A pinned run may have walked in the other coordinates."""
    if run.bowl.standardised == bowl.standardised:
        return run.path[steps]
    return bowl.from_original_units(run.bowl.original_units(run.path[steps]))


def _cost_curves(runners: Sequence[Runner], shown: Sequence[np.ndarray]) -> Figure:
    lowest = runners[0].run.bowl.fit.cost
    lengths = [max(1, runner.run.steps) for runner in runners]
    costs = [
        runner.run.bowl.cost(runner.run.path[steps]) for runner, steps in zip(runners, shown, strict=True)
    ]
    curves = [
        scatter(
            x=steps,
            y=cost,
            name=translate(runner.name),
            mode="lines",
            line={"color": runner.colour, "width": 3},
        )
        for runner, steps, cost in zip(runners, shown, costs, strict=True)
    ]
    floor = scatter(
        x=[0, 1, max(lengths)],
        y=[lowest] * 3,
        name=_("lowest possible"),
        mode="lines",
        line={"color": EXACT, "width": 2, "dash": "dot"},
    )
    along = axis(_("step"), range=padded([0, max(lengths)], 0.03))
    if max(lengths) > 150:  # or the fall would be squeezed against the axis
        along |= {
            "type": "log",
            "range": padded([0, np.log10(max(lengths))], 0.03),
            "dtick": 1,
            "tickformat": "~s",
        }
    # A run that diverges leaves through the top, so that the others can still be read.
    top = min(max(cost.max() for cost in costs), 4 * max(cost[0] for cost in costs))
    up = axis("J", range=padded([0, top], 0.04), tickformat=",.4~g" if top < 1e4 else "~s")
    return figure(_("The cost"), [floor, *curves], showlegend=False, xaxis=along, yaxis=up)
