"""What one layer learns from different tasks."""

from collections.abc import Sequence

import numpy as np

from core.embeddings.findings import LAYERS, STARTS, Findings
from core.embeddings.projection import pca
from core.i18n import _

from ...widgets.palette import BLUE, GREEN, GREY, ORANGE, PINK, faded
from ...widgets.plot_drawing import INK, PAPER, in_plot
from .diagrams import Part, note

LABEL_COLOURS = (BLUE, ORANGE)
START_LOOKS = {
    "fresh": (_("fresh layer"), PINK, "solid", "square"),
    "frozen": (_("word2vec, frozen"), GREEN, "dot", "diamond"),
    "transplanted": (_("word2vec, still learning"), GREEN, "solid", "circle"),
}


def geometry(findings: Findings, layer: str) -> Part:
    """The typical words of two labels, flattened by PCA. A line joins the two whose cosine is quoted."""
    first, second = findings.watched
    points = findings.layers[LAYERS.index(layer), first + second]
    flat = pca(points).project(points)
    sides = np.split(flat, [len(first)])
    pair = np.array([side[0] for side in sides])
    traces: list[Part] = [
        {"x": pair[:, 0], "y": pair[:, 1], "mode": "lines", "line": {"color": GREY}, "hoverinfo": "skip"}
    ]
    notes, shifts = [], (22, -22) if pair[0, 1] >= pair[1, 1] else (-22, 22)
    for rows, side, colour, symbol, shift in zip(
        findings.watched, sides, LABEL_COLOURS, ("circle", "diamond"), shifts, strict=True
    ):
        words = [in_plot(findings.words[row], 16) for row in rows]
        marker = {"color": faded(colour, 0.75), "symbol": symbol, "size": [18] + [10] * (len(rows) - 1)}
        dots = {"x": side[:, 0], "y": side[:, 1], "mode": "markers", "marker": marker}
        traces.append({**dots, "text": words, "hoverinfo": "text"})
        anchor, outwards = ("right", 20) if side[0, 0] > 0 else ("left", -20)  # so that it stays in the frame
        place = {"xanchor": anchor, "xshift": outwards, "yshift": shift, "bgcolor": PAPER, "opacity": 0.9}
        notes.append(note(tuple(side[0]), f"<b>{words[0]}</b>", colour, 18, **place))
    reach = 1.25 * np.abs(flat).max() or 1.0
    axis = {"range": [-reach, reach], "showticklabels": False, "showgrid": False, "ticks": ""}
    axis |= {"zeroline": False, "showline": True, "mirror": True}
    layout = {"xaxis": axis, "yaxis": {**axis, "scaleanchor": "x"}, "annotations": notes, "showlegend": False}
    return {"data": traces, "layout": layout}


def transplant(findings: Findings, labelled: int, picks: Sequence[int]) -> Part:
    """`picks` is what a click on each count reports."""
    counts, traces = findings.counts, []
    for start, (name, colour, dash, symbol) in START_LOOKS.items():
        traces.append(
            {
                "x": counts,
                "y": findings.accuracies[:, STARTS.index(start)],
                "customdata": list(picks),
                "name": in_plot(name),
                "mode": "lines+markers",
                "line": {"color": colour, "dash": dash, "width": 3},
                "marker": {"size": 11, "symbol": symbol},
                "hovertemplate": "%{y:.1%}",
            }
        )
    guessing = {"x": counts[[0, -1]], "y": [findings.baseline] * 2, "mode": "lines", "hoverinfo": "skip"}
    traces.append(
        {
            **guessing,
            "name": in_plot(_("always the commonest label")),
            "line": {"color": GREY, "dash": "dash"},
        }
    )
    chosen = int(counts[findings.place_of(labelled)])
    lowest = min(findings.baseline, findings.accuracies.min())
    mark = {"type": "line", "x0": chosen, "x1": chosen, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    layout = {
        "xaxis": {"title": {"text": _("texts with a label")}, "type": "log", "tickvals": counts},
        "yaxis": {
            "title": {"text": _("right on held-out texts")},
            "range": [max(0, lowest - 0.05), 1.03],
            "tickformat": ".0%",
        },
        "shapes": [{**mark, "line": {"color": INK, "width": 14}, "opacity": 0.12}],
        "showlegend": True,
    }
    return {"data": traces, "layout": layout}
