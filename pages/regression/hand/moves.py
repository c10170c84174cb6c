"""What each drag, click and button does to the settings."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from core.errors import InputError
from core.i18n import _
from core.regression.line_fit import FARTHEST, LOSSES, Pair, require_spread

from ...runtime.live import Event
from . import board
from .scene import Scene
from .settings import (
    CONTROLS,
    FIRST_LINE,
    MOST_SEED,
    X_RANGE,
    HandSettings,
    on_board,
    points_of,
    require_room,
)

S = TypeVar("S", bound=HandSettings)
BOARD, BOWL = "hand_board", "hand_bowl"
LONGEST_RUN = {"squared": 400, "absolute": 100}  # on a creased bowl, descent jitters for ever
FAR = 30  # a run that climbs is stopped this far from the bottom


def after(settings: S, event: Event) -> S:
    place = (event.x, event.y)
    match event.kind, event.name.split("-"):
        case "drag", ["line", ("left" | "right") as end]:
            return _with_line(settings, _swung(settings.line, end, place))
        case "drag", ["line", "whole"]:
            slope = settings.line[1]
            return _with_line(settings, (event.y - slope * event.x, slope))
        case "drag", ["theta"]:
            return _with_line(settings, place)
        case ("drag" | "remove") as kind, ["point", number]:
            points = []
            for index, point in enumerate(points_of(settings)):
                if str(index) != number:
                    points.append(point)
                elif kind == "drag":
                    points.append(on_board(*place))
            return _with_points(settings, points)
        case "click", [name] if name == BOARD:
            return _with_points(settings, [*points_of(settings), on_board(*place)])
        case "click", [name] if name == BOWL:
            return _with_line(settings, place)
        case "input", ["alpha"]:
            return replace(settings, alpha=CONTROLS["alpha"].parse("alpha", event.value))
        case "press", [name]:
            return _pressed(settings, name, event.value)
    return settings


def runs_on(before: Scene, now: Scene, steps: int) -> bool:
    """Whether Run should take another step."""
    has_settled = np.abs(now.theta - before.theta).max() < 1e-3 * now.settings.alpha
    has_flown_off = now.cost > before.cost and np.abs(now.theta - now.fit.best).max() > FAR
    return not (has_settled or has_flown_off) and steps < LONGEST_RUN[now.settings.loss]


def _pressed(settings: S, name: str, value: str) -> S:
    scene = Scene(settings)
    if name in ("step", "run"):
        path = scene.fit.path(scene.theta, settings.alpha, 1)
        if len(path) == 1:
            raise InputError(_("Descent has flown off. Drag the line back, and try a smaller α."))
        return replace(settings, line=_pair(path[1]), stepped_from=settings.line)
    if name == "solve":
        return replace(settings, line=_pair(scene.fit.best), stepped_from=None)
    if name == "loss" and value in LOSSES:
        return replace(settings, loss=value)
    if name == "add":
        return _with_points(settings, [*points_of(settings), _in_widest_gap(scene)])
    if name == "other":
        return replace(_afresh(settings), seed=settings.seed % MOST_SEED + 1)
    if name == "reset":
        return _afresh(settings)
    return settings


def _afresh(settings: S) -> S:
    return replace(settings, points=None, line=FIRST_LINE, stepped_from=None)


def _swung(theta: Pair, end: str, place: Pair) -> Pair:
    """The line through the other end and the pointer."""
    left, right = board.ends(theta)
    x = float(np.clip(place[0], -board.SIDE, board.SIDE))
    if end == "left":
        pivot, x = right, min(x, right[0] - 0.2)
    else:
        pivot, x = left, max(x, left[0] + 0.2)
    slope = (place[1] - pivot[1]) / (x - pivot[0])
    return pivot[1] - slope * pivot[0], slope


def _in_widest_gap(scene: Scene) -> Pair:
    edges = np.sort([*X_RANGE, *scene.fit.X[:, 1]])
    widest = np.argmax(np.diff(edges))
    return on_board(edges[widest : widest + 2].mean(), scene.fit.y.mean())


def _with_line(settings: S, theta: Pair) -> S:
    return replace(settings, line=_pair(np.clip(theta, -FARTHEST, FARTHEST).round(4)), stepped_from=None)


def _with_points(settings: S, points: list[Pair]) -> S:
    require_room(len(points))
    require_spread(points)
    return replace(settings, points=tuple(points), stepped_from=None)


def _pair(theta: np.ndarray) -> Pair:
    return float(theta[0]), float(theta[1])
