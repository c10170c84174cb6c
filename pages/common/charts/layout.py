"""Turn a figure into ECharts' option, for one size of type and one kind of screen."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..palette import GREY, faded
from . import playback
from .figure import Axis, Figure, Panel
from .series import Spec

BOLD = {"fontWeight": 700}
LABEL_ROOM = 4.2  # beside or under a square panel, in font sizes
SQUARE_SIDES = np.geomspace(60, 1_400, 70).astype(int).tolist()


def option(figure: Figure, font: int, stacked: bool) -> Spec:
    """Panels stand side by side or, for a phone, one above another."""
    panels, text = figure.panels, {"fontSize": font, "color": "currentColor"}
    legend = _legend(figure)
    top = 2 * font * (math.ceil(len(legend) / 3) if stacked else bool(legend))
    bottom = playback.HEIGHT * bool(figure.frames)
    heading = 2 * font if any(panel.title for panel in panels) else font
    shares = [1 / len(panels) if stacked else panel.width / sum(p.width for p in panels) for panel in panels]
    cells = [
        {"coordinateSystem": "matrix", "coord": [0, place] if stacked else [place, 0]}
        for place in range(len(panels))
    ]
    several = {"show": False, "data": [{"value": str(i), "size": f"{s:.4%}"} for i, s in enumerate(shares)]}
    single = {"show": False, "data": ["all"]}
    unseen = {"borderWidth": 0}
    base = {
        "animation": False,
        "textStyle": {"fontSize": font},
        "tooltip": {
            "confine": True,
            "transitionDuration": 0,
            "hideDelay": 0,
            "textStyle": {"fontSize": font},
        },
        "legend": {
            "data": legend,
            "selectedMode": False,
            "left": 0,
            "top": 0,
            "padding": [2, 0],
            "itemGap": font,
            "textStyle": text,
        },
        "matrix": {
            **{"left": 0, "right": 0, "top": top, "bottom": bottom},
            **{"x": single if stacked else several, "y": several if stacked else single},
            **{"backgroundStyle": unseen, "body": {"itemStyle": unseen, "silent": True}},
        },
        "title": [
            cell | {"text": panel.title, "left": 0, "top": 4, "padding": 0, "textStyle": text | BOLD}
            for cell, panel in zip(cells, panels, strict=True)
        ],
        "grid": [cell | _grid(panel, font, heading) for cell, panel in zip(cells, panels, strict=True)],
        "xAxis": [_axis(panel.x, place, font, 1.9) for place, panel in enumerate(panels)],
        "yAxis": [_axis(panel.y, place, font, 2.2) for place, panel in enumerate(panels)],
        "series": [
            {
                "id": str(z),
                "z": 2 + z,
                "xAxisIndex": series.panel,
                "yAxisIndex": series.panel,
                **series.option,
            }
            for z, series in enumerate(figure.series)
        ],
        # On a phone a finger must scroll the page.
        "dataZoom": [] if stacked else [zoom for place in range(len(panels)) for zoom in _zooms(place)],
    }

    def room_for(side: int, place: int) -> tuple[float, float]:
        """The smallest chart in which that panel can be a square of that side."""
        labels = LABEL_ROOM * font * panels[place].x.shown
        width, height = side + labels + font, side + 0.75 * labels + heading
        if stacked:
            return width, height / shares[place] + top + bottom
        return width / shares[place], height + top + bottom

    squares = [place for place, panel in enumerate(panels) if panel.square]
    if squares:
        base["media"] = _largest_square(
            panels, [(side, *room_for(side, squares[0])) for side in SQUARE_SIDES]
        )
    return playback.playable(base, figure, font) if figure.frames else base


def _legend(figure: Figure) -> list[Spec]:
    """The first series of a name stands for all that share it."""
    entries: dict[str, Spec] = {}
    for series in figure.series:
        if name := series.option.get("name"):
            is_bare_line = series.option.get("showSymbol") is False
            entries.setdefault(
                name, {"name": name, **({"itemStyle": {"opacity": 0}} if is_bare_line else {})}
            )
    return list(entries.values())


def _grid(panel: Panel, font: int, heading: int) -> Spec:
    hover = {
        "top": heading,
        "tooltip": {"show": panel.x.shown, "trigger": "axis" if panel.curves else "item"},
    }
    if panel.square:
        return hover | {"left": LABEL_ROOM * font * panel.x.shown, "width": 60, "height": 60}
    return hover | {"left": 2, "right": 1.5 * font, "bottom": 4, "outerBoundsMode": "same"}


def _axis(axis: Axis, place: int, font: int, title_gap: float) -> Spec:
    faint = {"color": faded(GREY, 0.17)}
    ends = {} if axis.span is None else {"min": float(axis.span[0]), "max": float(axis.span[1])}
    # The ends of a fixed or zoomed span are no round numbers.
    round_start = axis.span is None or axis.span[0] in (0, 1)
    return {
        "gridIndex": place,
        "show": axis.shown,
        "type": "log" if axis.log else "value",
        "scale": not axis.from_zero,
        "splitNumber": 4,
        **ends,
        **({"minInterval": 1} if axis.whole else {}),
        "name": axis.title,
        "nameLocation": "middle",
        "nameGap": title_gap * font,
        "nameTextStyle": {"fontSize": font, "color": "currentColor"},
        "axisPointer": {"label": {"formatter": axis.title + " {value}", "precision": 0 if axis.whole else 2}},
        "axisLine": {"show": False},
        "axisTick": {"show": False},
        "splitLine": {
            "show": axis.grid,
            "lineStyle": faint,
            "showMinLine": round_start,
            "showMaxLine": not ends,
        },
        "axisLabel": {"fontSize": font - 1, "showMinLabel": round_start, "showMaxLabel": not ends}
        | (axis.labels or _notation(axis)),
    }


def _notation(axis: Axis) -> Spec:
    """Extreme numbers are written briefly, with the digits that it takes to tell the ticks apart."""
    if axis.span is None or axis.log or 1e-3 < (largest := max(map(abs, axis.span))) < 1e5:
        return {}
    shared_digits = max(0, round(math.log10(largest / (axis.span[1] - axis.span[0]))))
    if 1 < largest < 1e15:
        return {} if shared_digits else {"formatter": "compact"}  # 30M
    return {"formatter": f"%.{1 + shared_digits}e"}


def _zooms(place: int) -> list[Spec]:
    """A pinch on a touchpad arrives as the wheel with Ctrl held."""
    zoom = {"type": "inside", "filterMode": "none", "zoomOnMouseWheel": "ctrl", "minSpan": 2}
    return [zoom | {f"{name}AxisIndex": place} for name in "xy"]


def _largest_square(panels: Sequence[Panel], needs: list[tuple[int, float, float]]) -> list[Spec]:
    """ECharts cannot tie two axes' scales, but it can choose a layout by the chart's size.

    `needs` lists sides, each with the width and height that it takes. A side holds where the width, or
    else the height, is too small for the next.
    """
    rules = []
    for (side, width, height), (_, wider, taller) in pairwise([*needs, (0, 1e9, 1e9)]):
        sized = {"grid": [{"width": side, "height": side} if panel.square else {} for panel in panels]}
        rules += [
            {"query": {"minWidth": width, "maxWidth": wider, "minHeight": height}, "option": sized},
            {"query": {"minWidth": wider, "minHeight": height, "maxHeight": taller}, "option": sized},
        ]
    return rules
