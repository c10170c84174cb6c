"""Charts of one number against another: error by degree, steps by rate, digits and seconds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.i18n import _
from core.regression.descent import Run
from core.regression.timing import STEPS, Timing

from ...widgets.numerals import number
from ...widgets.palette import GREY, ORANGE, PINK, faded
from .plain import Figure, Trace, axis, figure, scatter
from .race import Runner
from .style import EXACT, HELD_OUT, LEGEND, padded

LOGARITHMIC = {"type": "log", "dtick": 1, "tickformat": ",~g"}


def highest_error_shown(errors: pd.DataFrame) -> float:
    """A wild curve's error would flatten all the others."""
    values = errors.to_numpy()
    return min(float(np.nanmax(values)), 2.5 * float(np.nanmax(values[0]))) or 1.0


def error_by_degree(errors: pd.DataFrame, degree: int) -> Figure:
    """An error far above the straight line's is drawn as an arrow at the top, with its value on hover."""
    top = highest_error_shown(errors)
    series = (
        (errors["training"].to_numpy(), _("training rows"), GREY, "circle"),
        (errors["held_out"].to_numpy(), _("held-out rows"), HELD_OUT, "diamond"),
    )
    traces = [
        scatter(
            x=errors.index.tolist(),
            y=np.minimum(values, top),
            name=name,
            customdata=[str(each) for each in errors.index],
            text=[number(error, 3) for error in values],
            hovertemplate="%{text}",
            mode="lines+markers",
            line={"color": colour, "width": 3},
            marker={"size": 13, "symbol": np.where(values > top, "triangle-up", shape).tolist()},
        )
        for values, name, colour, shape in series
    ]
    chosen = {"type": "rect", "x0": degree - 0.45, "x1": degree + 0.45, "y0": 0, "y1": 1, "yref": "paper"}
    return figure(
        _("Error by degree"),
        traces,
        legend=LEGEND,
        xaxis=axis(
            _("degree (click a dot to choose it)"),
            dtick=1,
            tickangle=0,
            showgrid=False,
            range=[0.4, errors.index.max() + 0.6],
        ),
        yaxis=axis(_("typical error (RMSE)"), range=[0, 1.08 * top]),
        shapes=[{**chosen, "fillcolor": faded(EXACT, 0.16), "line": {"width": 0}, "layer": "below"}],
    )


def steps_by_rate(runners: Sequence[Runner], trials: Sequence[Sequence[Run]]) -> Figure:
    """For each bowl: the prediction as a line, real runs as dots, and the present run as a ring."""
    traces, limits, rates_drawn, steps_drawn = [], [], [], []
    for runner, runs in zip(runners, trials, strict=True):
        run, colour, bowl = runner.run, runner.colour, runner.run.bowl
        shares = np.r_[np.geomspace(0.03, 0.5, 20), 1 - np.geomspace(0.5, 0.002, 20)]
        rates = np.sort(np.r_[shares * bowl.largest_stable_rate, bowl.best_rate])
        predicted = [min(float(bowl.predicted_steps(rate, run.path[0])), 1e100) for rate in rates]
        traces += [
            scatter(x=rates, y=predicted, name=runner.name, mode="lines", line={"color": colour, "width": 2}),
            _runs(runs, runner.name, {"color": colour, "size": 8}),
            _runs(
                [run],
                runner.name,
                {"color": colour, "size": 17, "symbol": "circle-open", "line": {"width": 3}},
            ),
        ]
        rates_drawn += rates.tolist()
        steps_drawn += predicted
        limit = bowl.largest_stable_rate
        line = {"color": colour, "width": 1.5, "dash": "dash"}
        limits.append(
            {"type": "line", "x0": limit, "x1": limit, "y0": 0, "y1": 1, "yref": "paper", "line": line}
        )
    return figure(
        _("Steps to arrive"),
        traces,
        showlegend=False,
        xaxis=axis(_("learning rate α"), **LOGARITHMIC) | {"dtick": _decades(rates_drawn)},
        yaxis=LOGARITHMIC | {"dtick": _decades(steps_drawn)},
        shapes=limits,
    )


def _decades(values: Sequence[float]) -> int:
    """The powers of ten between two ticks, for four ticks or so."""
    return max(1, round(float(np.ptp(np.log10(values))) / 4))


def _runs(runs: Sequence[Run], name: str, marker: dict[str, object]) -> Trace:
    arrived = [run for run in runs if run.status == "converged"]
    x, y = [run.rate for run in arrived], [run.steps for run in arrived]
    return scatter(x=x, y=y, name=name, mode="markers", marker=marker)


def digits(by_degree: pd.DataFrame) -> Figure:
    solvers = {
        "literal": (_("the formula, taken literally"), PINK),
        "lstsq": (_("numpy's lstsq"), GREY),
        "chalklab": ("Chalklab", EXACT),
    }
    traces = [
        _curve(by_degree.index, by_degree[key], name, colour) for key, (name, colour) in solvers.items()
    ]
    return figure(
        _("Correct digits of θ"),
        traces,
        legend=LEGEND,
        xaxis=axis(_("degree of the polynomial"), dtick=1, range=padded(by_degree.index, 0.03)),
        yaxis=axis(_("digits"), range=[-0.5, 16.8], dtick=4),
    )


def seconds(timings: Sequence[Timing], growing: str) -> Figure:
    own = [timing for timing in timings if timing.growing == growing]
    if growing == "rows":
        sizes, across = [timing.rows for timing in own], _("rows")
        title = _("Time with {features} features", features=own[0].features)
    else:
        sizes, across = [timing.features for timing in own], _("features")
        title = _("Time with {rows:,} rows", rows=own[0].rows)
    descent = _("{steps} steps of descent", steps=STEPS)
    traces = [
        _curve(sizes, [1000 * timing.formula_seconds for timing in own], _("normal equation"), EXACT),
        _curve(sizes, [1000 * timing.descent_seconds for timing in own], descent, ORANGE),
    ]
    xaxis, yaxis = axis(across, **LOGARITHMIC), axis(_("milliseconds"), **LOGARITHMIC)
    return figure(title, traces, legend=LEGEND, xaxis=xaxis, yaxis=yaxis)


def _curve(x: Sequence[float], y: Sequence[float], name: str, colour: str) -> Trace:
    return scatter(
        x=x, y=y, name=name, mode="lines+markers", line={"color": colour, "width": 3}, marker={"size": 8}
    )
