"""Words as dots on a Plotly figure, with names that make way for each other."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..runtime.live import View
from ..runtime.memory import cached
from ..widgets.palette import GREY, faded
from ..widgets.plot_drawing import INK, Room, in_plot
from .label_room import name_offsets, with_room

Spec = dict[str, Any]
FONT = 14  # a figure's font sizes are relative to this
LONGEST = 28
ALWAYS_NAMED = 45  # with more dots in view, a name that finds no room waits for a zoom
USUAL = (780, 420)  # pixels inside a plot's axes on a laptop, until the browser has said how many it has


@dataclass(frozen=True, eq=False)
class Names:
    """Earlier words get the better places."""

    words: Sequence[str]
    points: np.ndarray  # (words, 2)
    sizes: Sequence[float]  # of the font. A name of 18 or more is bold
    picks: Sequence[str] = ()  # what a click on each name reports
    lines: Sequence[np.ndarray] = ()  # each (2, 2): the ends of a line for names to keep off

    def _identity(self) -> tuple[Hashable, ...]:
        arrays = (np.asarray(part, float).tobytes() for part in (self.points, self.sizes, self.lines))
        return *arrays, tuple(self.words), tuple(self.picks)

    def __hash__(self) -> int:
        return hash(self._identity())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Names) and self._identity() == other._identity()

    @cached
    def annotations(self, view: View) -> list[Spec]:
        low, span = np.array([view.x0, view.y0]), np.array([view.x1 - view.x0, view.y1 - view.y0])
        pixels, zoom = np.array([view.width, view.height]), view.font / FONT
        scale = pixels / np.where(span == 0, 1, span)
        at, lines = (self.points - low) * scale, (np.reshape(self.lines, (-1, 2, 2)) - low) * scale
        seen = np.flatnonzero(((at >= 0) & (at <= pixels)).all(axis=1)).tolist()
        if not seen:
            return []
        sizes = np.array(self.sizes) * (0.85 if view.width < 450 else 1)
        names = [self.words[i][:LONGEST] for i in seen]
        offsets, are_far = name_offsets(names, at[seen], sizes[seen] * zoom, pixels, lines)
        named = list(range(len(seen)))
        if len(seen) > ALWAYS_NAMED:
            named = with_room(names, at[seen] + offsets, sizes[seen] * zoom)
        return [self._annotation(seen[i], sizes[seen[i]], offsets[i], are_far[i]) for i in named]

    def _annotation(self, i: int, size: float, offset: np.ndarray, is_far: bool) -> Spec:
        right, up = offset.round(1).tolist()
        x, y = self.points[i].tolist()
        font = {"size": float(size), "color": INK, "weight": 700 if self.sizes[i] >= 18 else 400}
        name = {"x": x, "y": y, "text": in_plot(self.words[i], LONGEST), "font": font, "borderpad": 0}
        if self.picks:
            name |= {"name": self.picks[i], "captureevents": True}
        if not is_far:
            return name | {"showarrow": False, "xshift": right, "yshift": up}
        line = {"arrowhead": 0, "arrowwidth": 1, "arrowcolor": faded(GREY, 0.6), "standoff": 5}
        return name | {"ax": right, "ay": -up, **line}


def ranges(points: np.ndarray) -> list[list[float]]:
    """Each axis's ends, with room for names."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = 0.09 * np.maximum(high - low, 0.2 * (high - low).max() or 1)
    return np.column_stack([low - room, high + room]).tolist()


def whole_view(points: np.ndarray, one_scale: bool = True, room: Room | None = None) -> View:
    """What `true_axes` show in that room, or in the usual one."""
    width, height, font = room or (*USUAL, FONT)
    ends = np.array(ranges(points))
    halves = np.ptp(ends, axis=1) / 2
    if one_scale:
        halves = np.array([width, height]) * (halves / [width, height]).max()
    (x0, y0), (x1, y1) = ends.mean(axis=1) - halves, ends.mean(axis=1) + halves
    return View(x0, x1, y0, y1, width, height, font)


def true_axes(points: np.ndarray, titles: Sequence[str], one_scale: bool = True) -> Spec:
    """With `one_scale`, what is near on the screen is near among the points."""
    x, y = (
        {"title": {"text": title}, "range": ends, "showticklabels": False, "showgrid": False}
        for title, ends in zip(titles, ranges(points), strict=True)
    )
    return {"xaxis": x, "yaxis": y | {"scaleanchor": "x"} if one_scale else y}


def coordinates(points: np.ndarray) -> Spec:
    """The start of a scatter trace, in two dimensions or three."""
    kind = "scatter3d" if points.shape[1] == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", points.T.tolist(), strict=False))}
