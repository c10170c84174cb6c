"""The map of a few words, as a Plotly figure."""

import numpy as np

from core.i18n import _

from ..widgets.palette import BLUE, GREY, faded
from ..widgets.plot_drawing import INK, PAPER, in_plot
from .named_dots import LONGEST, Names, Spec, coordinates, true_axes
from .sources import load
from .word_map import WordMap

EYE = (0.55, -2.05, 0.75)  # where the camera starts
WALL = {
    "showticklabels": False,
    "showspikes": False,
    "showgrid": False,
    "showline": True,
    "linecolor": GREY,
    "linewidth": 2,
    "mirror": True,
}
SIDES = [
    "middle right",
    "top right",
    "top center",
    "top left",
    "middle left",
    "bottom left",
    "bottom center",
    "bottom right",
]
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
    order = sorted(range(len(words)), key=lambda place: place != chart.focus)
    usual = 15 if len(words) <= 45 else 13
    sizes = [19 if place == chart.focus else usual for place in order]
    return Names([words[i] for i in order], chart.flat.points[order], sizes, [str(rows[i]) for i in order])


def figure(chart: WordMap) -> Spec:
    points, titles = chart.flat.points, [in_plot(title, 80) for title in axis_titles(chart)]
    data = [*_marks(chart), *_dots(chart)]
    legend = {"itemclick": False, "itemdoubleclick": False, "itemsizing": "constant"}
    if chart.plan.axes == 2:
        layout = {**true_axes(points, titles), "annotations": names(chart).annotations()}
    else:
        axes = {
            f"{name}axis": {"title": {"text": title}, **WALL}
            for name, title in zip("xyz", titles, strict=True)
        }
        sides = np.maximum(np.ptp(points, axis=0) / (np.ptp(points, axis=0).max() or 1), 0.2) * 1.35
        shape = {"aspectmode": "manual", "aspectratio": dict(zip("xyz", sides.tolist(), strict=True))}
        camera = {"eye": dict(zip("xyz", EYE, strict=True)), "center": {"x": 0, "y": 0, "z": -0.18}}
        layout = {"scene": {**axes, **shape, "camera": camera}}
    return {"data": data, "layout": {**layout, "showlegend": True, "legend": legend}}


def _dots(chart: WordMap) -> list[Spec]:
    words, rows, is_solid = chart.words, chart.plan.rows, chart.plan.axes == 3
    size, sides = 7 if is_solid else 11, _free_sides(chart.flat.points)
    traces = []
    for group, (name, colour) in enumerate(chart.colouring.legend):
        places = np.flatnonzero(chart.colouring.groups == group).tolist()
        sizes = [1.6 * size if place == chart.focus else size for place in places]
        trace = {
            **coordinates(chart.flat.points[places]),
            "name": in_plot(name, 30),
            "mode": "markers+text" if is_solid else "markers",
            "text": [in_plot(words[place], LONGEST) for place in places],
            "textposition": [sides[place] for place in places],
            "textfont": {"size": 13, "color": INK},
            "customdata": rows[places].tolist(),
            "hoverinfo": "text",
            "marker": {"color": colour, "size": sizes, "opacity": 1, "line": {"color": PAPER, "width": 1}},
        }
        if places:
            traces.append(trace)
    return traces


def _free_sides(points: np.ndarray) -> list[str]:
    """In 3-D each name goes on the side away from the dots near it, as the camera first sees them."""
    if points.shape[1] == 2:
        return ["top center"] * len(points)
    right = np.cross([0, 0, 1], EYE)
    screen = np.array([right, np.cross(EYE, right) / np.linalg.norm(EYE)])
    apart = (points[:, None] - points) @ screen.T  # (dots, dots, 2)
    push = (apart / (np.linalg.norm(apart, axis=2, keepdims=True) ** 3 + 1e-30)).sum(axis=1)
    return [SIDES[round(np.arctan2(up, across) / (np.pi / 4)) % 8] for across, up in push]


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
