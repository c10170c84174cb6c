"""The race: the fit, the path and the cost, moving together under one play control."""

import numpy as np

from core.regression.descent import Run

from ..common.charts.figure import POWERS_OF_TEN, Axis, Figure, Panel, padded
from ..common.charts.series import growing, line, reading_as, xy
from ..common.palette import faded
from .figures import METHOD_COLOURS, Slice, shown_steps
from .fit_panel import FitPanel
from .solid_bowl import SolidBowl

FRAMES = 36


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
    ticks = [rounded(values) for values in all_decades for rounded in (np.floor, np.ceil)]
    above = Axis("J − J*", padded(np.concatenate(ticks), 0.04), whole=True, labels=POWERS_OF_TEN)
    spread_out = longest > 8 * min(run.steps for run in runs)  # or the quick runs would be out of sight
    along = Axis("step", (int(spread_out), max(1, longest)), log=spread_out, whole=True)
    panels = [
        fitting.panel,
        (solid or cut).panel(title),
        Panel("Cost above the minimum", along, above, curves=True),
    ]
    return Figure([*series, *fitting.in_front], panels, [f"step {time:,}" for time in times])
