"""The race's first panel: a curve through the data or, with many features, predicted against actual."""

import numpy as np

from core.regression.descent import Run
from core.regression.solve import Fit

from ..common.charts.figure import Axis, Panel, padded
from ..common.charts.series import Series, dots, line, rings
from ..common.literal import in_chart
from ..common.palette import GOLD, GREY, faded
from .figures import EXACT, METHOD_COLOURS, MOST_POINTS, TRUTH

MOVING_POINTS, FEW_POINTS = 200, 40


class FitPanel:
    def __init__(self, fit: Fit, truth: dict[str, float] | None) -> None:
        self.fit, design = fit, fit.design
        self.is_curve = len(design.variables) == 1 and design.variables[0].level is None
        self.rows = design.sample(MOST_POINTS if self.is_curve else MOVING_POINTS)
        self.held_out = design.held_out[:: len(design.held_out) // len(self.rows) + 1]
        self.behind: list[Series] = []  # what descent is drawn over
        self.in_front: list[Series] = []

        y = design.y(np.r_[self.rows, self.held_out])
        # Descent starts from h = 0, so show 0 too unless that would squash the data.
        span = padded(np.r_[y, 0] if np.abs(y).min() < np.ptp(y) else y)
        target = in_chart(design.target.source.name, 20)
        if self.is_curve:
            self.panel = Panel("The fit", self._draw_curve(truth), Axis(target, span))
        else:
            self._draw_predictions()
            self.panel = Panel(
                "The fit", Axis(f"actual {target}", padded(y)), Axis(f"predicted {target}", span)
            )

    def _draw_curve(self, truth: dict[str, float] | None) -> Axis:
        design, (feature,) = self.fit.design, self.fit.design.variables
        x, x_held_out = (feature.read(rows).astype(float) for rows in (self.rows, self.held_out))
        grid = np.linspace(np.r_[x, x_held_out].min(), np.r_[x, x_held_out].max(), 140)
        self.x = grid if feature.degree > 1 else grid[[0, -1]]
        inputs = {feature.source.name: self.x}
        self.X = design.with_inputs(inputs).X(np.arange(len(self.x)))

        # A flexible curve would hide a few points, and many points would hide the curve.
        layer, ink, size = (
            (self.in_front, GREY, 9) if len(x) <= FEW_POINTS else (self.behind, faded(GREY, 0.6), 6)
        )
        layer += [dots(x, design.y(self.rows), ink, size=size), *_unseen(x_held_out, design.y(self.held_out))]
        self.behind.append(line(self.x, self.fit.predict(inputs), EXACT, "normal equation", width=4))
        if truth:
            curve = truth["intercept"] + truth["x1"] * grid + truth["x1²"] * grid**2
            self.behind.append(line(grid, curve, TRUTH, "truth", dash="dotted", width=2))
        unit = ", days since 1970" if feature.source.is_date else ""
        return Axis(in_chart(feature.source.name, 20) + unit, padded(grid))

    def _draw_predictions(self) -> None:
        fit, design = self.fit, self.fit.design
        self.x, self.X = design.y(self.rows), design.X(self.rows)
        self.behind += [
            line(padded(self.x), padded(self.x), GREY, dash="dotted", width=1),
            *_unseen(design.y(self.held_out), fit.fitted(self.held_out)),
            rings(self.x, fit.fitted(self.rows), EXACT, "normal equation", size=9),
        ]

    def moving(self, run: Run, steps: np.ndarray, name: str) -> Series:
        predictions = run.path[steps] @ run.bowl.coordinates(self.X).T
        colour = METHOD_COLOURS[run.method]
        if self.is_curve:
            return line(self.x, predictions, colour, name, width=4, dash="dashed")
        return dots(self.x, predictions, colour, name, size=5)


def _unseen(x: np.ndarray, y: np.ndarray) -> list[Series]:
    return [dots(x, y, GOLD, "held-out rows", size=9, symbol="diamond")] if len(x) else []
