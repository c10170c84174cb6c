"""Words as points on a chart, with labels that do not overlap."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.embeddings.projection import Axes

from ..common.literal import in_chart
from ..common.plots import Spec, axis, dots, padded

SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}


def place_labels(
    words: Sequence[str], points: np.ndarray, pixels: tuple[int, int]
) -> tuple[list[str], list[str]]:
    """Each word's label and side. A word with no free side gets none; earlier words choose first."""
    at = (points[:, :2] - points[:, :2].min(axis=0)) / (np.ptp(points[:, :2], axis=0) + 1e-12) * pixels
    # Boxes of (x, y, half width, half height): first the points themselves, then the labels.
    boxes = np.vstack([np.column_stack([at, np.full((len(at), 2), 1.0)]), np.zeros((len(at), 4))])
    taken, labels, sides = len(at), [], []
    for number, (word, point) in enumerate(zip(words, at, strict=True)):
        text = in_chart(word, 20)
        half = np.array([sum(7.5 if ord(letter) > 0x2E80 else 3.8 for letter in text) + 1, 7.5])
        centres = point + np.array(list(SIDES.values())) * (half + 5)
        clear = (np.abs(centres[:, None] - boxes[:taken, :2]) >= boxes[:taken, 2:] + half).any(axis=2)
        free = (
            clear.all(axis=1) if clear.all(axis=1).any() or len(at) > 100 else clear[:, len(at) :].all(axis=1)
        )
        shown = free.any() or number == 0
        labels.append(text if shown else "")
        sides.append(list(SIDES)[free.argmax()])
        if shown:
            boxes[taken], taken = (*centres[free.argmax()], *half), taken + 1
    return labels, sides


def labelled_dots(
    words: Sequence[str],
    points: np.ndarray,
    colours: object,
    pixels: tuple[int, int],
    panel: int = 1,
    **style: Any,
) -> Spec:
    labels, sides = place_labels(words, points, pixels)
    trace = dots(points[:, 0], points[:, 1], colours, "", panel, **({"size": 9} | style))
    hover = [in_chart(word, 80) for word in words]
    return trace | {
        "mode": "markers+text",
        "text": labels,
        "textposition": sides,
        "hovertext": hover,
        "hoverinfo": "text",
        "cliponaxis": False,
    }


def pca_axes(axes: Axes, points: np.ndarray) -> tuple[Spec, Spec]:
    x, y = (
        axis(f"PC{i + 1} ({axes.explained[i]:.0%} of variance)", range=padded(points[:, i], 0.15))
        for i in range(2)
    )
    return x, y
