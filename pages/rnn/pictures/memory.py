"""The gradient against distance, and the state over a text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from core.i18n import _

from ...widgets.literal import in_html
from ...widgets.numerals import fixed
from ...widgets.palette import signed
from ...widgets.plot_drawing import in_plot
from ..painting import visible


@dataclass(frozen=True)
class Curve:
    name: str
    sizes: np.ndarray  # by distance
    colour: str


def gradient_figure(curves: Sequence[Curve]) -> go.Figure:
    figure = go.Figure()
    for curve in curves:
        figure.add_scatter(
            y=np.where(curve.sizes > 0, curve.sizes, np.nan),  # a log axis has no place for 0
            name=in_plot(curve.name, 60),
            mode="lines+markers" if len(curve.sizes) < 30 else "lines",
            line={"color": curve.colour, "width": 3.5},
            hovertemplate="%{y:.2~e}",
        )
    figure.update_xaxes(title=str(_("characters back from the prediction")), rangemode="tozero")
    figure.update_yaxes(title=str(_("size of the gradient")), type="log", exponentformat="power")
    # Only whole powers of ten are labelled: Plotly's own labels between them overlap in a low plot.
    sizes = np.concatenate([[0.1, 1], *(curve.sizes for curve in curves)])
    powers = np.log10(sizes[(sizes > 0) & np.isfinite(sizes)])
    span = np.ptp(powers)
    figure.update_yaxes(range=[powers.min() - span / 20, powers.max() + span / 20], dtick=np.ceil(span / 5))
    return figure.update_layout(showlegend=True, hovermode="x unified")


def heat_map(text: str, H: np.ndarray, units: Sequence[int], chosen: int) -> str:
    """A row for each unit, counted from 1, and a column for each character."""
    rows = "".join(
        f'<button data-pick="unit={unit}" aria-pressed="{str(unit == chosen).lower()}"><b>{unit}</b>'
        + "".join(
            f'<i style="background:{signed(value)}" title="{fixed(value)}"></i>' for value in H[:, unit - 1]
        )
        + "</button>"
        for unit in units
    )
    characters = "".join(f"<span>{in_html(visible(character))}</span>" for character in text)
    return f'<div class="ck-heat" style="--ck-columns:{len(text)}">{rows}<p><b></b>{characters}</p></div>'
