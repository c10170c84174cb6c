"""The charts of Train and Compare."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from core.i18n import _, pgettext, translate
from core.rnn.curves import Check, Curves

from ...widgets.numerals import number
from ...widgets.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK

TRAINING, HELD_OUT, KEPT, GRADIENT, WINNER = ORANGE, BLUE, PINK, GOLD, GREEN
HOVER = "%{y:.3g}"


def learning(curves: Curves | None, blind_loss: float, show_kept: bool = False) -> go.Figure:
    """Without curves, the empty chart that a run will fill. The first two traces are the two losses."""
    checks = curves.checks if curves else ()
    held_out = [check for check in checks if check.held_out_loss is not None]
    traces = [
        _curve(checks, [check.training_loss for check in checks], _("training text"), TRAINING),
        _curve(held_out, [check.held_out_loss for check in held_out], _("held-out text"), HELD_OUT),
    ]
    if curves and show_kept and held_out:
        star = {"symbol": "star", "size": 20, "color": KEPT}
        where = {"x": [curves.kept_step], "y": [curves.kept.held_out_loss]}
        traces.append(
            go.Scatter(**where, name=_("weights kept"), mode="markers", marker=star, hoverinfo="skip")
        )
    traces.append(_level(curves, blind_loss, _("blind guess")))
    losses = [check.training_loss for check in checks] + [check.held_out_loss or 0 for check in held_out]
    axis = _axis(_("Loss: lower is better"), [blind_loss, *(losses or [0])], bool(curves and curves.exploded))
    return go.Figure(traces, _layout(curves, axis))


def gradient(curves: Curves | None, clip: float) -> go.Figure:
    checks = curves.checks if curves else ()
    lengths = [check.gradient_length for check in checks]
    traces = [_curve(checks, lengths, _("longest gradient, before clipping"), GRADIENT)]
    if clip:
        traces.append(_level(curves, clip, _("clipped to {length:g}", length=clip)))
    axis = _axis(_("Length of the gradient"), [0, clip or 1, *lengths], max(lengths, default=0) > 30)
    return go.Figure(traces, _layout(curves, axis))


def ranking(losses: Mapping[str, float | None], names: Mapping[str, str], winner: str = "") -> go.Figure:
    """A bar for each model. None is a network that is not trained yet."""
    bars = go.Bar(
        x=[loss or 0 for loss in losses.values()],
        y=[translate(names[model]) for model in losses],
        orientation="h",
        text=[_("not trained yet") if loss is None else f"{loss:.3f}" for loss in losses.values()],
        textposition="outside",
        cliponaxis=False,
        marker_color=[WINNER if model == winner else HELD_OUT for model in losses],
        hoverinfo="skip",
    )
    longest = max([0.001, *(loss or 0 for loss in losses.values())])
    return go.Figure(bars).update_layout(
        xaxis={"title": _("Loss on held-out text: lower is better"), "range": [0, 1.2 * longest]},
        yaxis={"autorange": "reversed", "type": "category", "showgrid": False},
        showlegend=False,
        dragmode=False,
    )


def _curve(checks: Sequence[Check], values: Sequence[float | None], name: str, colour: str) -> go.Scatter:
    steps, look = [check.step for check in checks], {"color": colour, "width": 3.5}
    mode = "markers" if len(steps) == 1 else "lines"
    return go.Scatter(x=steps, y=values, name=name, mode=mode, line=look, hovertemplate=HOVER)


def _level(curves: Curves | None, height: float, name: str) -> go.Scatter:
    ends = [0, curves.steps if curves else 1]
    hover = f"{number(height, 3)}<extra>{name}</extra>"
    return go.Scatter(
        x=ends, y=[height, height], name=name, mode="lines", line=_dashes(), hovertemplate=hover
    )


def _dashes() -> dict[str, Any]:
    return {"color": GREY, "width": 2, "dash": "dash"}


def _axis(title: str, values: Sequence[float], logarithmic: bool) -> dict[str, Any]:
    """Its range is fixed, so that it stands still while the run is replayed."""
    low, high = min(values), max(values)
    if logarithmic:
        ends = [math.log10(min(value for value in values if value > 0) / 1.5), math.log10(1.5 * high)]
        ticks = "D2" if ends[1] - ends[0] < 3 else None  # 1, 2, 5, 10; Plotly's own crowd a short axis
        return {"title": title, "type": "log", "range": ends, "dtick": ticks, "tickformat": "~g"}
    margin = 0.1 * max(high - low, 0.5)
    return {"title": title, "range": [max(0, low - 2 * margin), high + margin]}


def _layout(curves: Curves | None, yaxis: dict[str, Any]) -> dict[str, Any]:
    last = curves.steps if curves else 1
    xaxis = {"title": pgettext("axis", "Step"), "range": [0, 1.03 * last], "showticklabels": bool(curves)}
    return {"xaxis": xaxis, "yaxis": yaxis, "hovermode": "x", "showlegend": True}
