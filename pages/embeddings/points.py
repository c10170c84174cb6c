"""Words as points on a chart, with labels that do not overlap."""

from collections.abc import Sequence

import numpy as np

from core.embeddings.projection import Axes

from ..common.charts.figure import Axis, padded
from ..common.charts.series import Series, Spec, dots, named, xy
from ..common.literal import in_chart
from ..common.palette import GREY

SIDES = {"top": (0, 1), "bottom": (0, -1), "right": (1, 0), "left": (-1, 0)}
LONGEST = 36
MOST_TRIED = 150  # of the labels that have no room at first; laying each one out takes time


def free_sides(words: Sequence[str], points: np.ndarray, pixels: tuple[int, int]) -> list[str | None]:
    """The side on which each word's label has room, if any has. Earlier words choose first."""
    at = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-12) * pixels
    # Boxes of (x, y, half width, half height): first the points themselves, then the labels.
    boxes = np.vstack([np.column_stack([at, np.ones((len(at), 2))]), np.zeros((len(at), 4))])
    taken, directions = len(at), np.array(list(SIDES.values()))
    sides: list[str | None] = []
    for word, point in zip(words, at, strict=True):
        half = np.array([sum(7.5 if ord(letter) > 0x2E80 else 3.8 for letter in word) + 1, 7.5])
        centres = point + directions * (half + 5)
        x, y, half_width, half_height = boxes[:taken].T
        clear = (np.abs(centres[:, :1] - x) >= half_width + half[0]) | (
            np.abs(centres[:, 1:] - y) >= half_height + half[1]
        )
        inside = np.abs(centres[:, 0] - pixels[0] / 2) + half[0] < 0.62 * pixels[0]  # the axes have margins
        free = clear.all(axis=1) & inside
        if not free.any() and len(at) <= 100:  # among few words, a label may cover a point
            free = clear[:, len(at) :].all(axis=1) & inside
        sides.append(list(SIDES)[free.argmax()] if free.any() else None)
        if free.any():
            boxes[taken], taken = (*centres[free.argmax()], *half), taken + 1
    return sides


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
        look["label"] = {"position": side} if side else {"show": place < MOST_TRIED}
        look["symbolSize"] = size if side else size - 1
    series = named(dots(*xy(points), GREY, panel=panel, size=size), labels, looks)
    return series.styled(labelLayout={"hideOverlap": True})


def pca_axes(axes: Axes, points: np.ndarray) -> tuple[Axis, Axis]:
    x, y = (
        Axis(f"PC{i + 1} ({axes.explained[i]:.0%} of variance)", padded(points[:, i], 0.15)) for i in range(2)
    )
    return x, y
