"""The data with a model over it: a curve for one feature, and predicted against actual for several."""

from collections.abc import Mapping

import numpy as np

from core.i18n import _
from core.regression.bowl import Bowl
from core.regression.solve import Fit

from ...widgets.palette import GREY, faded
from ...widgets.plot_drawing import in_plot
from .plain import Figure, Trace, axis, figure, scatter
from .style import EXACT, HELD_OUT, LEGEND, MOST_POINTS, TRUTH, padded, short

MOVING_POINTS, FEW_POINTS, CURVE_POINTS = 150, 40, 160


class FitPicture:
    def __init__(
        self, fit: Fit, truth: Mapping[str, float] | None = None, with_zero: bool = False, room: float = 0.08
    ) -> None:
        """Descent starts from h = 0. `with_zero` shows that too, unless it would squash the data."""
        self.fit, self.truth, design = fit, truth, fit.design
        self.is_curve = len(design.variables) == 1 and design.variables[0].level is None
        self.rows = design.sample(MOST_POINTS if self.is_curve else MOVING_POINTS)
        self.held_out = design.held_out[:: len(design.held_out) // (2 * len(self.rows)) + 1]
        y = design.y(np.r_[self.rows, self.held_out])
        self.span = padded(np.r_[y, 0] if with_zero and np.abs(y).min() < np.ptp(y) else y, room)
        if self.is_curve:
            feature = design.variables[0]
            x = feature.read(np.r_[self.rows, self.held_out]).astype(float)
            self.grid = np.linspace(x.min(), x.max(), CURVE_POINTS)
            self.x = self.grid if feature.degree > 1 else self.grid[[0, -1]]
            self.X = design.with_inputs({feature.source.name: self.x}).X(np.arange(len(self.x)))
        else:
            self.x, self.X = design.y(self.rows), design.X(self.rows)

    def figure(self, title: str, name: str) -> Figure:
        """`name` is for the exact fit."""
        design = self.fit.design
        target = in_plot(design.target.source.name, 24)
        if self.is_curve:
            source = design.variables[0].source
            across, up, traces = in_plot(source.name, 24), target, self._curve(name)
            if source.is_date:
                across = _("{column}, in days since 1970", column=across)
        else:
            across, up = _("actual {target}", target=target), _("predicted {target}", target=target)
            traces = self._predictions(name)
        return figure(title, traces, xaxis=axis(across), yaxis=axis(up, range=self.span), legend=LEGEND)

    def heights(self, bowl: Bowl, theta: np.ndarray) -> np.ndarray:
        """What a θ of descent predicts. Values too far out for the browser to draw are cut."""
        size = self.span[1] - self.span[0]
        predicted = bowl.coordinates(self.X) @ theta
        return short(predicted.clip(self.span[0] - 1e4 * size, self.span[1] + 1e4 * size), size)

    def moving(self, heights: np.ndarray, colour: str, name: str) -> Trace:
        if self.is_curve:
            line = {"color": colour, "width": 4, "dash": "dash"}
            return scatter(x=self.x, y=heights, name=name, mode="lines", line=line, showlegend=False)
        marker = {"color": colour, "size": 5}
        return scatter(x=self.x, y=heights, name=name, mode="markers", marker=marker, showlegend=False)

    def _curve(self, name: str) -> list[Trace]:
        design, (feature,) = self.fit.design, self.fit.design.variables
        few = len(self.rows) <= FEW_POINTS
        marker = {"color": GREY, "size": 12} if few else {"color": faded(GREY, 0.65), "size": 7}
        points = [
            _dots(feature.read(self.rows).astype(float), design.y(self.rows), _("training rows"), marker),
            *_unseen(feature.read(self.held_out).astype(float), design.y(self.held_out), 12 if few else 8),
        ]
        predicted = self.fit.predict({feature.source.name: self.x})
        curves = [scatter(x=self.x, y=predicted, name=name, mode="lines", line={"color": EXACT, "width": 4})]
        if self.truth:
            y = self.truth["intercept"] + self.truth["x1"] * self.grid + self.truth["x1²"] * self.grid**2
            line = {"color": TRUTH, "width": 2, "dash": "dot"}
            curves.append(scatter(x=self.grid[::3], y=y[::3], name=_("truth"), mode="lines", line=line))
        # A flexible curve would hide a few points, and many points would hide the curve.
        return curves + points if few else points + curves

    def _predictions(self, name: str) -> list[Trace]:
        fit, ends = self.fit, padded(self.x)
        line = {"color": GREY, "width": 1, "dash": "dot"}
        return [
            scatter(x=ends, y=ends, name=_("a perfect prediction"), mode="lines", line=line),
            *_unseen(fit.design.y(self.held_out), fit.fitted(self.held_out), 8),
            _dots(self.x, fit.fitted(self.rows), name, {"color": EXACT, "size": 9, "symbol": "circle-open"}),
        ]


def residuals(fit: Fit) -> Figure:
    design = fit.design
    rows, held_out = design.sample(MOST_POINTS), design.held_out[:: len(design.held_out) // MOST_POINTS + 1]
    predicted, unseen = fit.fitted(rows), fit.fitted(held_out)
    traces = [
        _dots(
            predicted, design.y(rows) - predicted, _("training rows"), {"color": faded(GREY, 0.7), "size": 7}
        ),
        *_unseen(unseen, design.y(held_out) - unseen, 8),
    ]
    return figure(
        _("What the model gets wrong: the residuals"),
        traces,
        showlegend=len(traces) > 1,
        legend=LEGEND,
        xaxis=axis(_("predicted {target}", target=in_plot(design.target.source.name, 24))),
        yaxis=axis(_("actual − predicted"), zeroline=True, zerolinecolor=EXACT, zerolinewidth=2),
    )


def _dots(x: np.ndarray, y: np.ndarray, name: str, marker: dict[str, object]) -> Trace:
    x, y = (short(values, np.ptp(values)) if np.ptp(values) else values for values in (x, y))
    return scatter(x=x, y=y, name=name, mode="markers", marker=marker)


def _unseen(x: np.ndarray, y: np.ndarray, size: int) -> list[Trace]:
    if not len(x):
        return []
    return [_dots(x, y, _("held-out rows"), {"color": HELD_OUT, "size": size, "symbol": "diamond"})]
