"""Charts of vectors being learned."""

from collections.abc import Mapping

import numpy as np

from core.embeddings.projection import pca
from core.embeddings.reviews import BLAME, PRAISE
from core.embeddings.vectors import Vectors

from ..common.charts.figure import NO_NUMBERS, PERCENT, Axis, Figure, Panel, padded
from ..common.charts.series import Series, Spec, dots, line, named, xy
from ..common.palette import BLUE, GREEN, GREY, ORANGE, faded
from .points import labelled_dots, pca_axes

LOSS_PANEL = Panel("Loss", Axis("epoch"), Axis("nats per prediction"), curves=True)


def loss(history: list[tuple[float, float]]) -> Figure:
    return Figure([_loss_line(history)], [LOSS_PANEL])


def _loss_line(history: list[tuple[float, float]]) -> Series:
    return line(*xy(np.reshape(history[:: len(history) // 300 + 1], (-1, 2))), ORANGE)


def replay(
    history: list[tuple[float, float]],
    words: list[str],
    snapshots: dict[str, np.ndarray],
    colours: list[str],
    pixels: tuple[int, int],
) -> Figure:
    """Every snapshot is drawn on the axes of the last, so that only the words move."""
    *_, last = snapshots.values()
    axes = pca(last)
    places = np.array([(matrix - matrix.mean(axis=0)) @ axes.directions.T for matrix in snapshots.values()])
    return Figure(
        [_loss_line(history), labelled_dots(words, places, colours, pixels, panel=1)],
        [LOSS_PANEL, Panel("The words move", *pca_axes(axes, places[-1]), width=2.4)],
        [f"epoch {epoch}" for epoch in snapshots],
    )


def geometries(layers: Mapping[str, Vectors], cosines: Mapping[str, float]) -> Figure:
    series, panels = [], []
    for panel, (name, layer) in enumerate(layers.items()):
        points = layer.matrix[[layer.row(word) for word in PRAISE + BLAME]]
        axes = pca(points)
        flat = axes.project(points)
        praise, blame = np.split(flat, 2)
        series.append(line(*xy(np.array([praise[0], blame[0]])), GREY, panel=panel, width=1.5))
        for words, own, colour, symbol, label, side in (
            (PRAISE, praise, BLUE, "circle", "praise", "top"),
            (BLAME, blame, ORANGE, "diamond", "blame", "bottom"),
        ):
            first = {"symbolSize": 17, "label": {"position": side, "fontWeight": 700}}
            looks: list[Spec] = [first, *({"label": {"show": False}} for _ in words[1:])]
            series.append(named(dots(*xy(own), faded(colour, 0.8), label, panel, 9, symbol), words, looks))
        x, y = (
            Axis(f"PC{i + 1} ({axes.explained[i]:.0%})", padded(flat, 0.12), labels=NO_NUMBERS)
            for i in range(2)
        )
        panels.append(Panel(f"{name}: cos = " + f"{cosines[name]:+.2f}".replace("-", "−"), x, y))
    return Figure(series, panels)


def learning_curves(curves: Mapping[str, list[float]]) -> Figure:
    styles = ((GREY, "solid"), (GREEN, "dotted"), (GREEN, "solid"))
    series = [
        line(np.arange(len(curve)), curve, colour, name, width=3, dash=dash).styled(
            tooltip={"valueFormatter": "percent"}
        )
        for (name, curve), (colour, dash) in zip(curves.items(), styles, strict=True)
    ]
    accuracy = Axis("accuracy on held-out reviews", (0.4, 1.02), labels=PERCENT)
    return Figure(series, [Panel("", Axis("training step", whole=True), accuracy, curves=True)])
