"""The race: the fit, the path and the cost, moving together under one play control."""

import numpy as np

from core.regression.descent import Run
from core.regression.solve import Fit

from ..common.charts.figure import POWERS_OF_TEN, Axis, Figure, Panel, padded
from ..common.charts.series import Series, dots, growing, line, reading_as, rings, xy
from ..common.literal import in_chart
from ..common.palette import GOLD, GREY, faded
from .figures import EXACT, METHOD_COLOURS, MOST_POINTS, TRUTH, Slice, shown_steps
from .solid_bowl import SolidBowl

FRAMES = 36
MOVING_POINTS, FEW_POINTS = 200, 40


class FitPanel:
    """A curve through the data if there is one feature; otherwise predicted against actual."""

    def __init__(self, fit: Fit, truth: dict[str, float] | None) -> None:
        design, first = fit.design, fit.design.variables[0]
        target = in_chart(design.target.source.name, 20)
        self.is_curve = len(design.variables) == 1 and first.level is None
        self.rows = rows = design.sample(MOST_POINTS if self.is_curve else MOVING_POINTS)
        held_out = design.held_out[:: len(design.held_out) // len(rows) + 1]
        y, y_held_out = design.y(rows), design.y(held_out)
        every_y = np.r_[y, y_held_out]
        if self.is_curve:
            x, x_held_out = (first.read(some).astype(float) for some in (rows, held_out))
            every_x = np.r_[x, x_held_out]
            grid = np.linspace(every_x.min(), every_x.max(), 140)
            self.x = grid if first.degree > 1 else grid[[0, -1]]
            inputs = {first.source.name: self.x}
            self.X = design.with_inputs(inputs).X(np.arange(len(self.x)))
            self.behind = [line(self.x, fit.predict(inputs), EXACT, "normal equation", width=4)]
            if truth:
                curve = truth["intercept"] + truth["x1"] * grid + truth["x1²"] * grid**2
                self.behind.append(line(grid, curve, TRUTH, "truth", dash="dotted", width=2))
            # A flexible curve would hide a few points, and many points would hide the curve.
            if len(rows) <= FEW_POINTS:
                self.in_front = [dots(x, y, GREY, size=9)]
            else:
                self.behind, self.in_front = [dots(x, y, faded(GREY, 0.6), size=6), *self.behind], []
            unit = ", days since 1970" if first.source.is_date else ""
            across, unseen = (
                Axis(in_chart(first.source.name, 20) + unit, padded(every_x)),
                (x_held_out, y_held_out),
            )
        else:
            self.x, self.X = y, design.X(rows)
            diagonal = line(padded(y), padded(y), GREY, dash="dotted", width=1)
            self.behind = [diagonal, rings(y, fit.fitted(rows), EXACT, "normal equation", size=9)]
            self.in_front, unseen = [], (y_held_out, fit.fitted(held_out))
            across, target = Axis(f"actual {target}", padded(every_y)), f"predicted {target}"
        if len(held_out):
            layer = self.in_front or self.behind
            layer.insert(0, dots(*unseen, GOLD, "held-out rows", size=9, symbol="diamond"))
        # Descent starts from h = 0, so show 0 too unless that would squash the data.
        reach = np.r_[every_y, 0] if np.abs(y).min() < np.ptp(y) else every_y
        self.panel = Panel("The fit", across, Axis(target, padded(reach)))

    def moving(self, run: Run, steps: np.ndarray, name: str) -> Series:
        predictions = run.path[steps] @ run.bowl.coordinates(self.X).T
        colour = METHOD_COLOURS[run.method]
        if self.is_curve:
            return line(self.x, predictions, colour, name, width=4, dash="dashed")
        return dots(self.x, predictions, colour, name, size=5)


def race(runs: list[Run], fitting: FitPanel, pair: tuple[int, int], turn: float | None) -> Figure:
    """The cost is drawn as contours or, if there is a `turn` in degrees, as a bowl."""
    cut = Slice(runs[0].bowl, pair, runs)
    solid = None if turn is None else SolidBowl(cut, turn)
    longest = max(run.steps for run in runs)
    times = np.unique(np.r_[0, np.geomspace(1, max(1, longest), FRAMES).round().astype(int)])
    series = [*fitting.behind, *(solid.walls(1) if solid else cut.contours(1))]

    all_decades = []
    for run in runs:
        colour, ends = METHOD_COLOURS[run.method], times.clip(max=run.steps)
        steps = np.union1d(shown_steps(run.steps, 60), ends)
        so_far = steps.searchsorted(ends) + 1
        decades = np.log10(np.maximum(run.bowl.excess_cost(run.path[steps]), 1e-300))
        decades = np.maximum(decades, decades[0] - 18)
        all_decades.append(decades)
        path = run.path[steps][:, pair]
        x, y = xy(solid.on_wall(path) if solid else path)
        ink = faded(colour, 0.3) if run.status == "diverged" and len(runs) > 1 else colour
        name = "gradient descent" if run.method == "batch" and len(runs) == 1 else run.method
        whole_curve = reading_as(line(steps, decades, colour, name, panel=2), 10**decades)
        series += [
            fitting.moving(run, ends, name),
            line(x, growing(y, so_far), ink, panel=1, width=2, marks=5),
            whole_curve.styled(lineStyle={"width": 2.5, "opacity": 0.2}),
            line(steps, growing(decades, so_far), colour, panel=2).styled(tooltip={"show": False}),
        ]

    title = "The cost J" if len(cut.bowl.b) <= 2 else "A slice of the cost J"
    above = Axis("J − J*", padded(np.concatenate(all_decades), 0.04), whole=True, labels=POWERS_OF_TEN)
    spread_out = longest > 8 * min(run.steps for run in runs)  # or the quick runs would be out of sight
    along = Axis("step", (int(spread_out), max(1, longest)), log=spread_out, whole=True)
    panels = [
        fitting.panel,
        (solid or cut).panel(title),
        Panel("Cost above the minimum", along, above, curves=True),
    ]
    return Figure([*series, *fitting.in_front], panels, [f"step {time:,}" for time in times])
