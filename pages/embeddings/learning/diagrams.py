"""The parts from which a network is drawn. x runs from 0 to 1, and y from 0 at the top to 1."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...widgets.numerals import fixed, number
from ...widgets.palette import GREY, faded
from ...widgets.plot_drawing import INK, PAPER

Part = dict[str, Any]
Point = tuple[float, float]
UNLIT = faded(GREY, 0.3)


def diagram(traces: list[Part], notes: list[Part], top: float, left: float = 0) -> Part:
    hidden = {"visible": False, "fixedrange": True}
    layout = {
        "xaxis": {**hidden, "range": [left, 1]},
        "yaxis": {**hidden, "range": [1.08, top]},
        "annotations": notes,
        "showlegend": False,
    }
    return {"data": traces, "layout": layout}


def column(x: float, count: int, top: float = 0.0, bottom: float = 1.0) -> list[Point]:
    if count == 1:
        return [(x, (top + bottom) / 2)]
    return [(x, float(y)) for y in np.linspace(top, bottom, count)]


def edges(starts: Iterable[Point], ends: Sequence[Point], colour: str = UNLIT, width: float = 1) -> Part:
    """A line from every start to every end."""
    points = [point for start in starts for end in ends for point in (start, end, (None, None))]
    return {
        "x": [x for x, _y in points],
        "y": [y for _x, y in points],
        "mode": "lines",
        "line": {"color": colour, "width": width},
        "hoverinfo": "skip",
    }


def neurons(
    places: Sequence[Point],
    texts: Sequence[str],
    colours: Sequence[str],
    size: float,
    symbol: str = "circle",
    picks: Sequence[int] | None = None,
) -> list[Part]:
    """Two traces: the first hides the edges behind the second, whose colours may be translucent."""
    at = {"x": [x for x, _y in places], "y": [y for _x, y in places], "hoverinfo": "skip"}
    marker = {"size": size, "symbol": symbol, "line": {"color": GREY, "width": 1.5}}
    front = {**at, "mode": "markers+text", "text": list(texts), "marker": {**marker, "color": list(colours)}}
    if picks is not None:
        front |= {"customdata": list(picks), "hoverinfo": "none"}
    return [{**at, "mode": "markers", "marker": {**marker, "color": PAPER}}, front]


def note(place: Point, text: str, colour: str = INK, size: int = 15, **more: Any) -> Part:
    x, y = place
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"color": colour, "size": size}, **more}


def arrow(start: Point, end: Point, colour: str, width: float = 3, **more: Any) -> Part:
    tail = {"ax": start[0], "ay": start[1], "axref": "x", "ayref": "y"}
    look = {"arrowcolor": colour, "arrowwidth": width, "arrowhead": 2, "arrowsize": 0.9}
    return {"x": end[0], "y": end[1], "text": "", **tail, **look, **more}


def short(value: float) -> str:
    """A number that fits in a neuron, and that reads 0 only if it is 0."""
    if value == 0:
        return "0"
    if 0.01 <= abs(value) < 10:
        return fixed(value)
    return number(value, 1 if abs(value) < 1 else 3)
