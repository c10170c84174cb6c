"""The race: the fit, the path and the cost, moving together under one play control."""

import numpy as np

from core.regression.descent import Run
from core.regression.solve import Fit

from ..common.literal import in_chart
from ..common.palette import GREY, faded
from ..common.plots import Spec, axis, dots, figure, line, padded, playable, short
from .figures import EXACT, METHOD_COLOURS, MOST_POINTS, TRUTH, Slice, shown_steps

FRAMES = 36
MOVING_POINTS = 200


class FitPanel:
    """A curve through the data if there is one feature; otherwise predicted against actual."""

    def __init__(self, fit: Fit, truth: dict[str, float] | None) -> None:
        design, first = fit.design, fit.design.variables[0]
        target = in_chart(design.target.source.name, 24)
        self.is_curve = len(design.variables) == 1 and first.level is None
        self.rows = rows = design.sample(MOST_POINTS if self.is_curve else MOVING_POINTS)
        y = design.y(rows)
        if self.is_curve:
            x = first.read(rows).astype(float)
            self.x = np.linspace(x.min(), x.max(), 2 if first.degree == 1 else 80)
            inputs = {first.source.name: self.x}
            self.X = design.with_inputs(inputs).X(np.arange(len(self.x)))
            self.still = [
                dots(x, y, faded(GREY, 0.6), size=6),
                line(self.x, fit.predict(inputs), EXACT, "normal equation", width=4),
            ]
            if truth:
                grid = np.linspace(x.min(), x.max(), 40)
                curve = truth["intercept"] + truth["x1"] * grid + truth["x1²"] * grid**2
                self.still.append(line(grid, short(curve), TRUTH, "truth", dash="dot", width=2))
            across = axis(
                in_chart(first.source.name, 24) + ", days since 1970" * first.source.is_date, range=padded(x)
            )
        else:
            self.x, self.X = y, design.X(rows)
            diagonal = line(padded(y), padded(y), GREY, dash="dot", width=1)
            self.still = [
                diagonal,
                dots(y, fit.fitted(rows), EXACT, "normal equation", size=9, symbol="circle-open"),
            ]
            across, target = axis(f"actual {target}", range=padded(y)), f"predicted {target}"
        # Descent starts from h = 0, so show 0 too unless that would squash the data.
        reach = np.r_[y, 0] if np.abs(y).min() < np.ptp(y) else y
        self.panel = ("The fit", across, axis(target, range=padded(reach)))

    def predictions(self, run: Run, steps: np.ndarray) -> np.ndarray:
        values = run.path[steps] @ run.bowl.coordinates(self.X).T
        return short(values) if np.abs(values[-1]).max() < 1e4 * np.ptp(values[-1]) else values

    def trace(self, run: Run, predictions: np.ndarray, alone: bool) -> Spec:
        draw = line if self.is_curve else dots
        name = "gradient descent" if run.method == "batch" and alone else run.method
        return draw(
            self.x,
            predictions,
            METHOD_COLOURS[run.method],
            name,
            **({"dash": "dash", "width": 4} if self.is_curve else {"size": 5}),
        )


def race(runs: list[Run], panel: FitPanel, pair: tuple[int, int], surface: bool, stacked: bool) -> Spec:
    cut = Slice(runs[0].bowl, pair, runs)
    longest = max(run.steps for run in runs)
    times = np.unique(np.r_[0, np.geomspace(1, max(1, longest), FRAMES).round().astype(int)])
    still = [*panel.still, *(_surface(cut) if surface else cut.contours(2))]

    moving: list[Spec] = []
    frames: dict[str, list[Spec]] = {f"{time:,}": [] for time in times}
    all_costs = []
    for run in runs:
        colour, ends = METHOD_COLOURS[run.method], times.clip(max=run.steps)
        steps = np.union1d(shown_steps(run.steps, 60), ends)
        costs = np.maximum(run.bowl.excess_cost(run.path[steps]), 1e-300)
        costs = np.maximum(costs, 1e-18 * costs[0])
        all_costs.append(costs)
        predictions = panel.predictions(run, ends)
        path = _path_in_space(cut, run, steps) if surface else cut.path(run, steps, 2)
        path["opacity"] = 0.3 if run.status == "diverged" and len(runs) > 1 else 1
        cost = line(steps, short(costs) if 1e-10 < costs[0] < 1e20 else costs, colour, panel=3)
        still.append(line(steps, cost["y"], faded(colour, 0.2), panel=3))
        moving += [panel.trace(run, predictions[-1], len(runs) == 1), path, cost]
        for frame, count, predicted in zip(
            frames.values(), steps.searchsorted(ends) + 1, predictions, strict=True
        ):
            frame.append({"type": "scatter", "y": predicted})
            frame += [{"type": t["type"], **{k: t[k][:count] for k in "xyz" if k in t}} for t in (path, cost)]

    title = "The cost J" if len(cut.bowl.b) <= 2 else "A slice of the cost J"
    decades = padded(np.log10(np.concatenate(all_costs)), 0.04)
    above = axis("J − J*", type="log", range=decades, minexponent=2)
    along = axis("step", range=[0, max(1, longest)])
    if longest > 8 * min(run.steps for run in runs):  # or the quick runs would be squeezed out of sight
        along = axis("step", type="log", range=[0, np.log10(longest)], dtick=1)
    panels = [
        panel.panel,
        (title, *cut.axes(2)),
        ("Cost above the minimum", along, above),
    ]
    spec = figure(still + moving, panels, stacked)
    if surface:
        _set_scene(spec["layout"], cut)
    return playable(spec, frames, list(range(len(still), len(still) + len(moving))), "step ", redraw=surface)


def _surface(cut: Slice) -> list[Spec]:
    x, y = (np.linspace(centre - 1.6 * cut.half, centre + 1.6 * cut.half, 25) for centre in cut.centre)
    z = cut.cost(np.stack(np.meshgrid(x, y), axis=-1))
    return [
        {
            "type": "surface",
            "x": x,
            "y": y,
            "z": z,
            "opacity": 0.5,
            "showscale": False,
            "hoverinfo": "skip",
            "colorscale": [[0, EXACT], [1, "#cfe3f6"]],
        },
        {
            "type": "scatter3d",
            "x": cut.centre[:1],
            "y": cut.centre[1:],
            "z": [0],
            "mode": "markers",
            "marker": {"color": EXACT, "size": 6},
            "showlegend": False,
        },
    ]


def _path_in_space(cut: Slice, run: Run, steps: np.ndarray) -> Spec:
    points, colour = run.path[steps][:, cut.pair], METHOD_COLOURS[run.method]
    x, y = short(points.T)
    return {
        "type": "scatter3d",
        "mode": "lines+markers",
        "x": x,
        "y": y,
        "z": short(cut.cost(points)),
        "line": {"color": colour, "width": 5},
        "marker": {"color": colour, "size": 3},
        "showlegend": False,
    }


def _set_scene(layout: Spec, cut: Slice) -> None:
    x, y = layout.pop("xaxis2"), layout.pop("yaxis2")
    reach = 1.6 * cut.half
    top = float(cut.cost(cut.centre + reach * np.array([[1, 1], [1, -1]])).max())
    layout["scene"] = {
        "domain": {"x": [max(0, x["domain"][0] - 0.05), x["domain"][1]], "y": y["domain"]},
        "aspectmode": "cube",
        "camera": {"eye": {"x": 0.9, "y": -2.0, "z": 1.0}},
        "zaxis": {"title": {"text": "J − J*"}, "range": [0, top], "showticklabels": False},
        **{
            name: {
                "title": {"text": flat["title"]["text"].split()[0]},
                "range": [centre - reach, centre + reach],
                "nticks": 4,
            }
            for name, flat, centre in zip(("xaxis", "yaxis"), (x, y), cut.centre, strict=True)
        },
    }
