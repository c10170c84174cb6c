"""Three dimensions on a flat chart. A projection needs no graphics card, which WebGL does."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..palette import GREY, faded
from .figure import Axis, Panel
from .series import Series, dots, line, named, xy

TILT = np.radians(24)  # how far we look down


def seen(points: Any, degrees: Any) -> np.ndarray:
    """Points of the cube [−1, 1]³ as seen once it is turned: (n, 3) → (n, 2), or one such per angle."""
    x, y, z = np.asarray(points, dtype=float).T
    turn = np.radians(degrees)[..., None]
    across, away = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    return np.stack([across, z * np.cos(TILT) + away * np.sin(TILT)], axis=-1)


def into_cube(points: np.ndarray) -> np.ndarray:
    low, high = points.min(axis=0), points.max(axis=0)
    return (2 * points - low - high) / np.where(high > low, high - low, 1)


def stage(names: Sequence[str], degrees: Any, panel: int = 0) -> list[Series]:
    """The cube's floor and one upright edge, with the names of the three axes."""
    gap = [np.nan] * 3
    ruled = [
        point
        for at in np.linspace(-1, 1, 5)
        for point in ([at, -1, -1], [at, 1, -1], gap, [-1, at, -1], [1, at, -1], gap)
    ]
    edges = [[1, 1, -1], [1, -1, -1], [-1, -1, -1], [-1, -1, 1]]
    anchors = dots(
        *xy(seen([[0, -1.25, -1], [1.3, 0, -1], [-1, -1, 1]], degrees)), "transparent", panel=panel
    )
    looks = [{"label": {"position": side}} for side in ("bottom", "bottom", "top")]
    return [
        line(*xy(seen(ruled, degrees)), faded(GREY, 0.25), panel=panel, width=1),
        line(*xy(seen(edges, degrees)), faded(GREY, 0.8), panel=panel, width=1.5),
        named(anchors, list(names), looks).styled(silent=True, clip=False),
    ]


def scene(title: str, square: bool = False) -> Panel:
    return Panel(title, Axis("", (-1.7, 1.7), shown=False), Axis("", (-1.6, 1.5), shown=False), square)
