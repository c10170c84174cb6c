"""Charts of vectors being learned."""

from collections.abc import Mapping

import numpy as np

from core.embeddings.projection import pca
from core.embeddings.reviews import BLAME, PRAISE
from core.embeddings.vectors import Vectors

from ..common.palette import BLUE, GREEN, GREY, ORANGE, faded
from ..common.plots import Spec, axis, dots, figure, line, padded, playable, short, xy
from .points import labelled_dots, pca_axes

LOSS_PANEL = ("Loss", axis("epoch"), axis("nats per prediction"))


def loss(history: list[tuple[float, float]]) -> Spec:
    return figure([_loss_line(history)], [LOSS_PANEL])


def _loss_line(history: list[tuple[float, float]]) -> Spec:
    return line(*xy(short(history[:: len(history) // 300 + 1])), ORANGE)


def replay(
    history: list[tuple[float, float]],
    words: list[str],
    snapshots: dict[str, np.ndarray],
    colours: list[str],
    stacked: bool,
) -> Spec:
    """Every snapshot is drawn on the axes of the last, so that only the words move."""
    *_, last = snapshots.values()
    axes = pca(last)
    places = {
        epoch: short((matrix - matrix.mean(axis=0)) @ axes.directions.T)
        for epoch, matrix in snapshots.items()
    }
    *_, final = places.values()
    x, y = pca_axes(axes, final)
    spec = figure(
        [_loss_line(history), labelled_dots(words, final, colours, (300, 250) if stacked else (480, 150), 2)],
        [LOSS_PANEL, ("The words move", x, y)],
        stacked,
    )
    if not stacked:
        spec["layout"]["xaxis"]["domain"], spec["layout"]["xaxis2"]["domain"] = [0, 0.25], [0.32, 1]
        spec["layout"]["annotations"][1]["x"] = 0.32
    frames = {
        epoch: [{"x": short(points[:, 0]), "y": short(points[:, 1])}] for epoch, points in places.items()
    }
    return playable(spec, frames, [1], "epoch ")


def geometries(layers: Mapping[str, Vectors], cosines: Mapping[str, float], stacked: bool) -> Spec:
    data, panels = [], []
    for panel, (name, layer) in enumerate(layers.items(), start=1):
        points = layer.matrix[[layer.row(word) for word in PRAISE + BLAME]]
        axes = pca(points)
        flat = short(axes.project(points))
        praise, blame = np.split(flat, 2)
        pair = np.array([praise[0], blame[0]])
        for words, own, colour, symbol, label in (
            (PRAISE, praise, BLUE, "circle", "praise"),
            (BLAME, blame, ORANGE, "diamond", "blame"),
        ):
            trace = dots(*xy(own), faded(colour, 0.75), label * (panel == 1), panel, size=9, symbol=symbol)
            data.append(trace | {"hovertext": words, "hoverinfo": "text"})
        named = {
            "mode": "lines+markers+text",
            "text": ["<b>good</b>", "<b>bad</b>"],
            "textposition": ["top center", "bottom center"],
            "cliponaxis": False,
        }
        data.append(
            line(*xy(pair), GREY, panel=panel, width=1.5)
            | named
            | {"marker": {"color": [BLUE, ORANGE], "symbol": ["circle", "diamond"], "size": 15}}
        )
        span = padded(flat, 0.12)
        x, y = (
            axis(f"PC{i + 1} ({axes.explained[i]:.0%})", range=span, showticklabels=False) for i in range(2)
        )
        panels.append((f"{name}: cos = {cosines[name]:+.2f}".replace("-", "−"), x, y))
    return figure(data, panels, stacked, gap=0.05)


def learning_curves(curves: Mapping[str, list[float]]) -> Spec:
    styles = ((GREY, "solid"), (GREEN, "dot"), (GREEN, "solid"))
    data = [
        line(np.arange(len(curve)), short(curve), colour, name, dash=dash, width=3)
        for (name, curve), (colour, dash) in zip(curves.items(), styles, strict=True)
    ]
    return figure(
        data,
        [
            (
                "",
                axis("training step"),
                axis("accuracy on held-out reviews", tickformat=".0%", range=[0.4, 1.02]),
            )
        ],
    )
