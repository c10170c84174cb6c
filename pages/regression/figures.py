"""The regression lab's charts, except for the race."""

import numpy as np
import pandas as pd

from core.regression.bowl import Bowl
from core.regression.costs import Timing
from core.regression.descent import Run
from core.regression.solve import Fit

from ..common.charts.figure import Axis, Figure, Panel, padded
from ..common.charts.series import STAR, Series, dots, line, rings, shape, xy
from ..common.literal import in_chart
from ..common.numerals import number
from ..common.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK, SKY, faded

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
        self.highest = float(self.cost(points).max())  # of the points that are in sight
        self.half = 0.68 * float(np.ptp(points, axis=0).max()) or 1.0
        self.middle = (points.min(axis=0) + points.max(axis=0)) / 2

    def cost(self, points: np.ndarray) -> np.ndarray:
        away = points - self.centre
        return 0.5 * np.einsum("...i,ij,...j", away, self.H, away)

    def panel(self, title: str) -> Panel:
        fit, scaled = self.bowl.fit, ", standardised" * self.bowl.standardised
        x, y = (
            Axis(
                f"{symbol(fit, j)} ({in_chart(fit.names[j], 14)}{scaled})",
                (middle - self.half, middle + self.half),
                grid=False,
            )
            for j, middle in zip(self.pair, self.middle, strict=True)
        )
        return Panel(title, x, y, square=True)

    def ellipse(self) -> np.ndarray:
        """A curve of equal cost, about 0. Its axes are H's eigenvectors, with lengths in the ratio 1/√λ."""
        values, vectors = np.linalg.eigh(self.H)
        lengths = (
            1 / np.sqrt(np.maximum(values, 1e-4 * values[-1]) / values[-1]) if values[-1] > 0 else np.ones(2)
        )
        angles = np.linspace(0, 2 * np.pi, 61)
        return (lengths * np.column_stack([np.cos(angles), np.sin(angles)])) @ vectors.T

    def contours(self, panel: int) -> list[Series]:
        ellipse, sizes = self.ellipse(), self.half * np.linspace(0.33, 1.55, 8) ** 2
        curves = [
            shape(*xy(self.centre + size * ellipse), faded(EXACT, 0.4), faded(EXACT, 0.035), panel)
            for size in sizes
        ]
        return [*curves, dots(*xy(self.centre), EXACT, panel=panel, size=18, symbol=STAR)]


def convergence(raw: Run, scaled: Run, present: Run, trials: list[Run], pair: tuple[int, int]) -> Figure:
    series, panels = [], []
    for panel, (title, run) in enumerate((("As given", raw), ("Standardised", scaled))):
        cut, path = Slice(run.bowl, pair, [run]), run.path[shown_steps(run.steps)][:, pair]
        series += [*cut.contours(panel), line(*xy(path), ORANGE, panel=panel, width=2, marks=5)]
        panels.append(cut.panel(f"{title}: κ = {number(run.bowl.condition_number, 3)}"))

    bowl, limit = present.bowl, present.bowl.largest_stable_rate
    rates = np.sort(np.r_[np.linspace(0.02, 0.995, 80) * limit, bowl.best_rate])
    predicted = np.array([min(bowl.predicted_steps(rate), 1e30) for rate in rates], dtype=float)
    arrived = [run for run in trials if run.status == "converged"]
    series += [
        line(rates, predicted, GREY, "predicted from λ", 2),
        dots([run.rate for run in arrived], [run.steps for run in arrived], ORANGE, "actual runs", 2, size=9),
        line([limit, limit], [predicted.min(), predicted.max()], PINK, "limit 2/λmax", 2, 2, "dashed"),
    ]
    if present.status == "converged":
        series.append(rings([present.rate], [present.steps], ORANGE, "your rate", 2))
    panels.append(
        Panel("Steps to arrive", Axis("learning rate α", (0, 1.1 * limit)), Axis("steps", log=True))
    )
    return Figure(series, panels)


def cost_and_precision(digits: pd.DataFrame, timings: list[Timing]) -> Figure:
    methods = {
        "literal inverse": ("literal inverse", PINK),
        "numpy's lstsq": ("numpy's lstsq", GREY),
        "Chalklab": ("Chalklab's normal equation", EXACT),
    }
    series = [
        line(digits.index, digits[method], colour, name, marks=7)
        for method, (name, colour) in methods.items()
    ]
    panels = [
        Panel(
            "Correct digits",
            Axis("degree of the polynomial", padded(digits.index, 0.03), whole=True),
            Axis("digits of the worst θⱼ", (-0.5, 16.8)),
            curves=True,
        )
    ]
    styles = {
        "normal equation": ("Chalklab's normal equation", EXACT, "solid"),
        "descent over the rows": ("descent over the rows", ORANGE, "solid"),
        "descent from XᵀX": ("descent from XᵀX", ORANGE, "dotted"),
    }
    for growing in dict.fromkeys(timing.growing for timing in timings):
        own = [timing for timing in timings if timing.growing == growing]
        for method, (name, colour, dash) in styles.items():
            sizes, times = [timing.size for timing in own], [1000 * timing.seconds[method] for timing in own]
            series.append(line(sizes, times, colour, name, len(panels), dash=dash, marks=7))
        panels.append(
            Panel(
                f"Time as {growing} grow",
                Axis(growing, log=True, whole=True),
                Axis("milliseconds", log=True),
                curves=True,
            )
        )
    return Figure(series, panels)


def residuals(fit: Fit) -> Figure:
    design, name = fit.design, in_chart(fit.design.target.source.name, 24)
    groups = {"fitted rows": (design.sample(MOST_POINTS), GREY)}
    if len(design.held_out):
        groups["held-out rows"] = (design.held_out[:: len(design.held_out) // MOST_POINTS + 1], GOLD)
    predicted = {label: fit.fitted(rows) for label, (rows, _) in groups.items()}
    errors = {label: design.y(rows) - predicted[label] for label, (rows, _) in groups.items()}
    series = [
        dots(predicted[label], errors[label], faded(colour, 0.7), label if len(groups) > 1 else "")
        for label, (_, colour) in groups.items()
    ]
    across = Axis(f"predicted {name}", padded(np.concatenate([*predicted.values()]), 0.04))
    up = Axis("actual − predicted", padded(np.concatenate([[0], *errors.values()])))
    return Figure([*series, line(across.span, [0, 0], EXACT, width=2)], [Panel("Residuals", across, up)])
