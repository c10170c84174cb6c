"""The 3-D map's box, camera and names."""

from dataclasses import replace

import numpy as np

from ..runtime.live import View
from ..widgets.palette import GREY
from ..widgets.plot_drawing import Change, Frame
from .map_layout import MOST_NAMED
from .named_dots import FONT, USUAL, Names, Spec, ranges

BEARING, ELEVATION = -75, 18  # degrees: where the camera starts
SIDE = 1.45  # of the box at its longest, where the picture is 2 high
FRAMES = 72
WALL = {
    "showticklabels": False,
    "showspikes": False,
    "showgrid": False,
    "showline": True,
    "linecolor": GREY,
    "linewidth": 2,
    "mirror": True,
}


def scene(names: Names, titles: list[str]) -> Spec:
    """All three axes have one scale, and there is no perspective, so we know where each dot is seen."""
    ends = np.array(ranges(names.points))
    scale = SIDE / np.ptp(ends, axis=1).max()
    axes = {
        f"{axis}axis": {"title": {"text": title}, "range": span, **WALL}
        for axis, title, span in zip("xyz", titles, ends.tolist(), strict=True)
    }
    return {
        **axes,
        "aspectmode": "manual",
        "aspectratio": _xyz(np.ptp(ends, axis=1) * scale),
        "camera": {"eye": _xyz(_eye(BEARING)), "projection": {"type": "orthographic"}},
        "annotations": _annotations(names, (names.points - ends.mean(axis=1)) * scale),
    }


def _annotations(names: Names, in_box: np.ndarray) -> list[Spec]:
    """The names keep apart as the camera first sees them. They follow their dots when it moves."""
    right = np.cross([0, 0, 1], _eye(BEARING))
    screen = np.array([right, np.cross(_eye(BEARING), right)])
    seen = in_box[:MOST_NAMED] @ (screen / np.linalg.norm(screen, axis=1, keepdims=True)).T
    half_width = USUAL[0] / USUAL[1]
    flat = replace(names, points=seen).annotations(View(-half_width, half_width, -1, 1, *USUAL, FONT))
    places = dict(zip(names.picks, names.points, strict=True))
    return [name | _xyz(places[name["name"]]) for name in flat]


def turning(key: str) -> list[Frame]:
    """Once around the plot of that key."""
    return [
        Frame({key: Change(layout={"scene.camera.eye": _xyz(_eye(BEARING + angle))})}, label=f"{angle}°")
        for angle in range(0, 361, 360 // FRAMES)
    ]


def _eye(bearing: float) -> np.ndarray:
    around, above = np.radians([bearing, ELEVATION])
    return 2 * np.array([np.cos(around), np.sin(around), np.tan(above)])


def _xyz(point: np.ndarray) -> dict[str, float]:
    return dict(zip("xyz", point.tolist(), strict=True))
