"""The left picture: points, the student's line with a handle at each end, and its errors."""

import math
from typing import Any

import numpy as np

from core.i18n import _
from core.regression.line_fit import Pair

from ...widgets.palette import BLUE, GREY, ORANGE, PINK, faded
from ...widgets.plot_drawing import INK, Shape, dot, label, line, square
from .scene import Scene
from .settings import FIRST_LINE

X_VIEW, Y_VIEW = (-3.75, 3.75), (-0.8, 10.8)
# The handles slide around this frame, which lies just outside every point.
SIDE, BOTTOM, TOP = 3.4, -0.3, 10.3


def figure() -> dict[str, Any]:
    fixed = {"fixedrange": True, "zeroline": True}
    return {
        "layout": {
            "xaxis": {**fixed, "range": X_VIEW, "dtick": 1},
            "yaxis": {**fixed, "range": Y_VIEW, "dtick": 2},
            "dragmode": False,
        }
    }


def ends(theta: Pair) -> tuple[Pair, Pair]:
    """Where a line enters and leaves the frame. If it misses, the nearest places on the frame."""
    intercept, slope = theta
    left, right = -SIDE, SIDE
    if slope:
        crossings = sorted((height - intercept) / slope for height in (BOTTOM, TOP))
        if crossings[0] < right and crossings[1] > left:
            left, right = max(left, crossings[0]), min(right, crossings[1])
    heights = np.clip([intercept + slope * left, intercept + slope * right], BOTTOM, TOP).tolist()
    return (left, heights[0]), (right, heights[1])


def shapes(scene: Scene) -> list[Shape]:
    drawn = [
        label(X_VIEW[1], Y_VIEW[0], "x", dy=14, bold=True),
        label(X_VIEW[0], Y_VIEW[1], "y", dx=-11, dy=-4, bold=True),
    ]
    drawn += _errors(scene) + _best_lines(scene)
    if scene.last_start is not None:
        drawn.append(_across(scene.last_start, faded(ORANGE, 0.3), 2))
    drawn.append(_across(scene.theta, ORANGE, 4, handle="line-whole", title=_("Your line")))
    drawn += _handles(scene)
    for place, (x, y) in enumerate(scene.fit.points):
        title = _("Point {number} at x = {x}, y = {y}", number=place + 1, x=x, y=y)
        drawn.append(dot(x, y, INK, 9, f"point-{place}", title))
    return drawn


def _handles(scene: Scene) -> list[Shape]:
    """Each end beckons until it has been moved, and the first of those says so."""
    drawn, invitations = [], []
    sides = [
        ("left", _("Left end of your line"), -14, "start"),
        ("right", _("Right end of your line"), 14, "end"),
    ]
    places = zip(ends(scene.settings.line), ends(FIRST_LINE), strict=True)
    for (side, title, dx, anchor), (place, first_place) in zip(sides, places, strict=True):
        is_unmoved = math.dist(place, first_place) < 0.02 and not scene.is_best
        drawn.append(dot(*place, ORANGE, 13, f"line-{side}", title, beckon=is_unmoved, grip=True))
        if is_unmoved:
            invitations.append(label(*place, _("Drag me"), ORANGE, dx, -30, anchor, size=1.15, bold=True))
    return drawn + invitations[:1]


def _errors(scene: Scene) -> list[Shape]:
    squares, sticks = [], []
    has_squares = scene.is_squared and scene.settings.detail != "errors"
    rises = scene.fit.best[1] >= 0
    for (x, y), error in zip(scene.fit.points, scene.errors.tolist(), strict=True):
        if has_squares:
            # Each square opens away from a line that fits.
            leftwards = bool((error < 0) == rises)
            area = f"{error**2:.1f}" if abs(error) < 10 else ""
            squares.append(square(x, y, y + error, faded(PINK, 0.8), faded(PINK, 0.22), leftwards, area))
        sticks.append(line([x, x], [y, y + error], PINK, 2.5 if has_squares else 5))
    return squares + sticks


def _best_lines(scene: Scene) -> list[Shape]:
    """The answer stays hidden until the student asks what moves it."""
    if scene.settings.detail != "bowl" or (scene.is_squared and scene.settings.points is None):
        return []
    drawn = [_across(scene.fit.best, BLUE, 2.5, dash=True)]
    if scene.is_squared:
        return [*drawn, _key(0, _("- - best line"), BLUE)]
    return [
        _across(scene.best_under("squared"), GREY, 2.5, dash=True),
        *drawn,
        _key(0, _("- - best for absolute errors"), BLUE),
        _key(1, _("- - best for squared errors"), GREY),
    ]


def _key(row: int, text: str, colour: str) -> Shape:
    return label(0, Y_VIEW[1], text, colour, dy=4 + 17 * row, bold=True)


def _across(theta: np.ndarray, colour: str, width: float, **more: Any) -> Shape:
    x = np.array(X_VIEW)
    if theta[1]:  # a steep line is cut to the picture, or its dashes would run for miles
        x = np.clip((np.array([Y_VIEW[0] - 1, Y_VIEW[1] + 1]) - theta[0]) / theta[1], *X_VIEW)
    return line(x, theta[0] + theta[1] * x, colour, width, **more)
