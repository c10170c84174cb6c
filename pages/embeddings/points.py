"""Words as points on a chart, with labels that do not overlap."""

from collections.abc import Sequence

import numpy as np

from core.embeddings.projection import Axes

from ..common.charts.figure import Axis, padded
from ..common.charts.series import Series, Spec, dots, named, xy
from ..common.literal import in_chart
from ..common.palette import GREY
from .label_room import SIDES, free_sides

LONGEST = 36
MOST_TRIED = 150  # of the labels that have no room at first; laying each one out takes time
STRAIGHT = {(0, 1): "top", (0, -1): "bottom", (1, 0): "right", (-1, 0): "left"}


def _label_on(side: int) -> Spec:
    x, y = SIDES[side].tolist()
    if (x, y) in STRAIGHT:
        return {"position": STRAIGHT[x, y]}
    return {
        "position": [f"{50 + 45 * x}%", f"{50 - 28 * y}%"],
        "align": "left" if x > 0 else "right",
        "verticalAlign": "bottom" if y > 0 else "top",
    }


def labelled_dots(
    words: Sequence[str],
    points: np.ndarray,
    colours: Sequence[str],
    pixels: tuple[int, int],
    panel: int = 0,
    size: float = 9,
) -> Series:
    """`points` is (words, 2), or one such for each frame. Labels are placed for the last."""
    labels = [in_chart(word, LONGEST) for word in words]
    sides = free_sides(labels, points.reshape(-1, len(words), 2)[-1], pixels)
    # Where labels still collide, ECharts keeps the larger dot's. The rest appear as the chart is zoomed.
    looks: list[Spec] = [{"itemStyle": {"color": colour}} for colour in colours]
    for place, (look, side) in enumerate(zip(looks, sides, strict=True)):
        look["label"] = {"show": place < MOST_TRIED} if side is None else _label_on(side)
        look["symbolSize"] = size - 1 if side is None else size
    series = named(dots(*xy(points), GREY, panel=panel, size=size), labels, looks)
    return series.styled(labelLayout={"hideOverlap": True})


def pca_axes(axes: Axes, points: np.ndarray) -> tuple[Axis, Axis]:
    x, y = (
        Axis(f"PC{i + 1} ({axes.explained[i]:.0%} of variance)", padded(points[:, i], 0.15)) for i in range(2)
    )
    return x, y
