"""Turn a figure into ECharts' option, for one size of type and one shape of page."""

import math

from . import playback
from .axes import axis_option, zooms
from .figure import Figure, Panel
from .layout import Layout
from .series import Spec

NAMES_IN_A_NARROW_LINE = 3


def option(figure: Figure, font: int, stacked: bool) -> Spec:
    panels, legend = list(enumerate(figure.panels)), _legend(figure)
    legend_lines = math.ceil(len(legend) / NAMES_IN_A_NARROW_LINE) if stacked else min(1, len(legend))
    layout = Layout(
        figure.panels, stacked, font, 2 * font * legend_lines, playback.HEIGHT if figure.frames else 0
    )
    text = {"fontSize": font, "color": "currentColor"}
    title = {"left": 0, "top": 4, "padding": 0, "textStyle": text | {"fontWeight": 700}}
    key = {"left": 0, "top": 0, "padding": [2, 0], "itemGap": font, "textStyle": text, "selectedMode": False}
    still = {
        "animation": False,
        "textStyle": {"fontSize": font},
        "tooltip": {
            "confine": True,
            "transitionDuration": 0,
            "hideDelay": 0,
            "textStyle": {"fontSize": font},
        },
        "legend": key | {"data": legend},
        "matrix": layout.matrix(),
        "media": layout.square_rules(),
        "title": [layout.cell(place) | title | {"text": panel.title} for place, panel in panels],
        "grid": [layout.plotting_area(place) | {"tooltip": _hover(panel)} for place, panel in panels],
        "xAxis": [axis_option(panel.x, place, font, title_gap=1.9) for place, panel in panels],
        "yAxis": [axis_option(panel.y, place, font, title_gap=2.2) for place, panel in panels],
        "series": [
            {"id": str(z), "z": 2 + z, "xAxisIndex": each.panel, "yAxisIndex": each.panel, **each.option}
            for z, each in enumerate(figure.series)
        ],
        # On a phone a finger must scroll the page.
        "dataZoom": [] if stacked else [zoom for place, _ in panels for zoom in zooms(place)],
    }
    return playback.playable(still, figure, font) if figure.frames else still


def _hover(panel: Panel) -> Spec:
    return {"show": panel.x.shown, "trigger": "axis" if panel.curves else "item"}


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
