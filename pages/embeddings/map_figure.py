"""The map of a few words, as a Plotly figure."""

import numpy as np

from core.i18n import _

from ..widgets.palette import BLUE, faded
from ..widgets.plot_drawing import PAPER, Room, in_plot
from . import solid_map
from .named_dots import LONGEST, Names, Spec, coordinates, true_axes, whole_view
from .sources import load
from .word_map import WordMap

RING = "#d6304a"
TRUE_NEIGHBOURS, LOOKS_CLOSE = _("true neighbours"), _("only looks close")


def axis_titles(chart: WordMap) -> list[str]:
    plan = chart.plan
    if chart.flat.explained is None:
        return [f"t-SNE {axis + 1}" for axis in range(plan.axes)]
    names = [f"PC{axis + 1}" for axis in range(plan.axes)]
    if plan.ends:
        names = [" → ".join(load(plan.source).words[row][:20] for row in plan.ends), _("PC1 of the rest")]
    if plan.axes == 3:
        return names
    return [
        _("{axis} ({share:.0%} of the spread)", axis=name, share=share)
        for name, share in zip(names, chart.flat.explained, strict=True)
    ]


def names(chart: WordMap) -> Names:
    words, rows = chart.words, chart.plan.rows
    cited = {*chart.doubted, *chart.neighbours}
    order = sorted(range(len(words)), key=lambda place: (place != chart.focus, place not in cited))
    usual = 15 if len(words) <= 45 else 13
    sizes = [19 if place == chart.focus else usual for place in order]
    return Names([words[i] for i in order], chart.flat.points[order], sizes, [str(rows[i]) for i in order])


def figure(chart: WordMap, room: Room | None = None) -> Spec:
    points, titles = chart.flat.points, [in_plot(title, 80) for title in axis_titles(chart)]
    data = [*_marks(chart), *_dots(chart)]
    legend = {"itemclick": False, "itemdoubleclick": False, "itemsizing": "constant"}
    if chart.plan.axes == 2:
        placed = names(chart).annotations(whole_view(points, room=room))
        layout = {**true_axes(points, titles), "annotations": placed}
    else:
        layout = {"scene": solid_map.scene(names(chart), titles)}
    return {"data": data, "layout": {**layout, "showlegend": True, "legend": legend}}


def _dots(chart: WordMap) -> list[Spec]:
    words, rows, is_solid = chart.words, chart.plan.rows, chart.plan.axes == 3
    size = 7 if is_solid else 11
    traces = []
    for group, (name, colour) in enumerate(chart.colouring.legend):
        places = np.flatnonzero(chart.colouring.groups == group).tolist()
        sizes = [1.6 * size if place == chart.focus else size for place in places]
        trace = {
            **coordinates(chart.flat.points[places]),
            "name": in_plot(name, 30),
            "mode": "markers",
            "text": [in_plot(words[place], LONGEST) for place in places],
            "customdata": rows[places].tolist(),
            "hoverinfo": "text",
            "marker": {"color": colour, "size": sizes, "opacity": 1, "line": {"color": PAPER, "width": 1}},
        }
        if places:
            traces.append(trace)
    return traces


def _marks(chart: WordMap) -> list[Spec]:
    points, traces = chart.flat.points, []
    if chart.focus is not None and chart.neighbours:
        out_and_back = [place for other in chart.neighbours for place in (chart.focus, other)]
        look = {
            "name": in_plot(TRUE_NEIGHBOURS),
            "mode": "lines",
            "line": {"color": faded(BLUE, 0.6), "width": 2},
        }
        traces.append(coordinates(points[out_and_back]) | look)
    if chart.doubted:
        ring = {"symbol": "circle-open", "color": RING, "size": 9 if chart.plan.axes == 3 else 20}
        look = {"name": in_plot(LOOKS_CLOSE), "mode": "markers", "marker": ring | {"line": {"width": 2}}}
        traces.append(coordinates(points[chart.doubted]) | look)
    return [trace | {"hoverinfo": "skip", "legendrank": 2_000} for trace in traces]
