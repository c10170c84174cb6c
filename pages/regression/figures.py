"""The regression lab's charts, except for the race."""

import numpy as np
import pandas as pd

from core.regression.bowl import Bowl
from core.regression.costs import Timing
from core.regression.descent import Run
from core.regression.solve import Fit

from ..common.literal import in_chart
from ..common.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK, SKY, faded
from ..common.plots import Spec, axis, dots, figure, line, padded, short, xy

EXACT, TRUTH = BLUE, GREEN
METHOD_COLOURS = {"batch": ORANGE, "mini-batch": GOLD, "stochastic": SKY, "momentum": PINK, "adam": "#8f7be8"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MOST_POINTS = 1_000


def symbol(fit: Fit, j: int) -> str:
    return "θ" + str(j + (not fit.design.intercept)).translate(SUBSCRIPTS)


def shown_steps(steps: int, most: int = 100) -> np.ndarray:
    """All the early steps, then ever fewer. Odd gaps keep a zigzag visible."""
    if steps <= most:
        return np.arange(steps + 1)
    later = np.geomspace(most // 2, steps, most // 2).astype(int)
    later += (later + np.arange(len(later))) % 2
    return np.unique(np.r_[np.arange(most // 2), later.clip(max=steps), steps])


class Slice:
    """The bowl cut along two coefficients through its minimum, with room for the paths."""

    def __init__(self, bowl: Bowl, pair: tuple[int, int], runs: list[Run]) -> None:
        self.bowl, self.pair = bowl, list(pair)
        self.centre = bowl.minimum()[self.pair]
        self.H = bowl.H[np.ix_(self.pair, self.pair)] * (1 if pair[0] != pair[1] else np.eye(2))
        reach = float(np.linalg.norm(self.centre)) or 1.0
        points = np.vstack([self.centre, *(run.path[:, self.pair] for run in runs)])
        points = points[np.linalg.norm(points - self.centre, axis=1) <= 2.5 * reach]
        self.half = 0.68 * float(np.ptp(points, axis=0).max()) or 1.0
        self.middle = (points.min(axis=0) + points.max(axis=0)) / 2

    def cost(self, points: np.ndarray) -> np.ndarray:
        away = points - self.centre
        return 0.5 * np.einsum("...i,ij,...j", away, self.H, away)

    def axes(self, panel: int) -> tuple[Spec, Spec]:
        fit, scaled = self.bowl.fit, ", standardised" * self.bowl.standardised
        x, y = (
            axis(
                f"{symbol(fit, j)} ({in_chart(fit.names[j], 14)}{scaled})",
                range=[middle - self.half, middle + self.half],
                showgrid=False,
                constrain="domain",
            )
            for j, middle in zip(self.pair, self.middle, strict=True)
        )
        # Both axes have one scale, or circles would not be round.
        return x, {**y, "scaleanchor": f"x{panel}".replace("x1", "x"), "constraintoward": "top"}

    def contours(self, panel: int) -> list[Spec]:
        """Curves of equal cost are ellipses whose axes are H's eigenvectors, each 1/√λ long."""
        values, vectors = np.linalg.eigh(self.H)
        lengths = (
            1 / np.sqrt(np.maximum(values, 1e-4 * values[-1]) / values[-1]) if values[-1] > 0 else np.ones(2)
        )
        angles = np.linspace(0, 2 * np.pi, 61)
        ellipse = vectors @ (lengths[:, None] * np.array([np.cos(angles), np.sin(angles)]))
        rings = [
            self.centre[:, None] + size * ellipse for size in self.half * np.linspace(0.33, 1.55, 8) ** 2
        ]
        filled = {"fill": "toself", "fillcolor": faded(EXACT, 0.035), "hoverinfo": "skip"}
        traces = [
            line(*xy(short(ring.T)), faded(EXACT, 0.4), panel=panel, width=1) | filled for ring in rings
        ]
        return [*traces, dots(*xy(self.centre), EXACT, panel=panel, size=15, symbol="star")]

    def path(self, run: Run, steps: np.ndarray, panel: int) -> Spec:
        colour = METHOD_COLOURS[run.method]
        trace = line(*xy(short(run.path[steps][:, self.pair])), colour, panel=panel, width=2)
        return trace | {"mode": "lines+markers", "marker": {"size": 5, "color": colour}}


def convergence(
    raw: Run, scaled: Run, present: Run, trials: list[Run], pair: tuple[int, int], stacked: bool
) -> Spec:
    data, panels = [], []
    for panel, (title, run) in enumerate((("As given", raw), ("Standardised", scaled)), start=1):
        cut = Slice(run.bowl, pair, [run])
        data += [*cut.contours(panel), cut.path(run, shown_steps(run.steps), panel)]
        panels.append((f"{title}: κ = {run.bowl.condition_number:,.3g}", *cut.axes(panel)))

    bowl, limit = present.bowl, present.bowl.largest_stable_rate
    rates = np.sort(np.r_[np.linspace(0.02, 0.995, 80) * limit, bowl.best_rate])
    predicted = np.array([min(bowl.predicted_steps(rate), 1e30) for rate in rates], dtype=float)
    arrived = [run for run in trials if run.status == "converged"]
    data += [
        line(rates, predicted, GREY, "predicted from λ", 3),
        dots([run.rate for run in arrived], [run.steps for run in arrived], ORANGE, "actual runs", 3, size=9),
        line(
            [limit, limit], [predicted.min(), predicted.max()], PINK, "limit 2/λmax", 3, dash="dash", width=2
        ),
    ]
    if present.status == "converged":
        data.append(
            dots([present.rate], [present.steps], ORANGE, "your rate", 3, size=18, symbol="circle-open")
        )
    panels.append(
        (
            "Steps to arrive",
            axis("learning rate α", range=[0, 1.1 * limit]),
            axis("steps", type="log", dtick=1),
        )
    )
    return figure(data, panels, stacked)


def cost_and_precision(digits: pd.DataFrame, timings: list[Timing], stacked: bool) -> Spec:
    colours = {"literal inverse": PINK, "numpy's lstsq": GREY, "Chalklab": EXACT}
    marked = {"mode": "lines+markers"}
    data = [
        line(digits.index, digits[name], colour, "Chalklab's normal equation" if name == "Chalklab" else name)
        | marked
        for name, colour in colours.items()
    ]
    panels = [
        (
            "Correct digits",
            axis("degree of the polynomial"),
            axis("digits of the worst θⱼ", range=[-0.5, 16.8]),
        )
    ]
    styles = {
        "normal equation": (EXACT, "solid"),
        "descent over the rows": (ORANGE, "solid"),
        "descent from XᵀX": (ORANGE, "dot"),
    }
    for growing in dict.fromkeys(timing.growing for timing in timings):
        own = [timing for timing in timings if timing.growing == growing]
        panels.append(
            (
                f"Time as {growing} grow",
                axis(growing, type="log", dtick=1),
                axis("milliseconds", type="log", dtick=1),
            )
        )
        for method, (colour, dash) in styles.items():
            name = method if len(panels) == 2 and colour != EXACT else ""
            times = [1000 * timing.seconds[method] for timing in own]
            data.append(
                line([timing.size for timing in own], times, colour, name, len(panels), dash=dash) | marked
            )
    return figure(data, panels, stacked)


def residuals(fit: Fit) -> Spec:
    design, name = fit.design, in_chart(fit.design.target.source.name, 24)
    groups = {"fitted rows": (design.sample(MOST_POINTS), GREY)}
    if len(design.held_out):
        groups["held-out rows"] = (design.held_out[:: len(design.held_out) // MOST_POINTS + 1], GOLD)
    data = []
    for label, (rows, colour) in groups.items():
        predicted = fit.fitted(rows)
        data.append(
            dots(predicted, short(design.y(rows) - predicted), faded(colour, 0.7), label * (len(groups) > 1))
        )
    data.append(line(padded(data[0]["x"], 0.02), [0, 0], EXACT, width=2))
    return figure(data, [("Residuals", axis(f"predicted {name}"), axis("actual − predicted"))])
