"""The cost over two coefficients: as contours seen from above, or as a bowl to turn."""

import math
from collections.abc import Sequence

import numpy as np

from core.i18n import _
from core.regression.bowl import Bowl

from ...widgets.palette import GREY, faded
from ...widgets.plot_drawing import in_plot
from .plain import Figure, Trace, axis, figure, scatter
from .style import EXACT, short, symbol, term

RINGS = 8


class Slice:
    """The bowl cut along two coefficients through its lowest point, with room for the paths."""

    def __init__(self, bowl: Bowl, pair: tuple[int, int], paths: Sequence[np.ndarray]) -> None:
        self.bowl, self.pair = bowl, list(pair)
        self.centre = bowl.exact[self.pair]
        self.H = bowl.H[np.ix_(self.pair, self.pair)]
        if pair[0] == pair[1]:  # a model with one coefficient
            self.H = np.diag(self.H.diagonal())
        # The window depends on a path only if it leaves it, so that a click does not move the picture.
        starts = np.array([np.zeros(2), *(path[0, self.pair] for path in paths)])
        reach = 1.25 * float(np.abs(self.centre).max()) or 1.0
        far = 2 * max(reach, float(np.abs(starts - self.centre).max()))
        points = np.vstack([starts, *(path[:, self.pair] for path in paths)])
        distances = np.abs(points - self.centre).max(axis=1)
        self.half = max(reach, 1.08 * float(distances[distances <= far].max()))
        self.highest = float(self.rise(points[distances <= far]).max()) or 1.0

    def rise(self, points: np.ndarray) -> np.ndarray:
        """How far J is above its lowest value."""
        away = points - self.centre
        return 0.5 * np.einsum("...i,ij,...j", away, self.H, away)

    def ellipse(self, corners: int = 49) -> np.ndarray:
        """A curve of equal cost, about 0. Its axes are H's eigenvectors, with lengths in the ratio 1/√λ."""
        values, vectors = np.linalg.eigh(self.H)
        lengths = np.ones(2)
        if values[-1] > 0:
            lengths = np.sqrt(values[-1] / np.maximum(values, 1e-4 * values[-1]))
        angles = np.linspace(0, 2 * np.pi, corners)
        return (lengths * np.column_stack([np.cos(angles), np.sin(angles)])) @ vectors.T

    def in_sight(self, path: np.ndarray) -> np.ndarray:
        """The path's two coefficients. Points too far out for the browser to draw are pulled in."""
        away = path[:, self.pair] - self.centre
        excess = np.maximum(1, np.abs(away).max(axis=1, keepdims=True) / (1e3 * self.half))
        return short(self.centre + away / excess, self.half)

    def axis_titles(self) -> list[str]:
        fit, standardised = self.bowl.fit, self.bowl.standardised
        return [f"{symbol(fit, j, standardised)} ({in_plot(term(fit, j), 16)})" for j in self.pair]


def contours(cut: Slice, title: str) -> Figure:
    ellipse = cut.ellipse(73)
    look = {"line": {"color": faded(EXACT, 0.45), "width": 1}, "fillcolor": faded(EXACT, 0.04)}
    rings = [
        scatter(x=x, y=y, mode="lines", fill="toself", hoverinfo="skip", **look)
        for size in cut.half * np.linspace(0.3, 1.25, RINGS) ** 2
        for x, y in [short(cut.centre + size * ellipse, cut.half).T]
    ]
    star = scatter(
        x=cut.centre[:1],
        y=cut.centre[1:],
        name=_("normal equation"),
        mode="markers",
        marker={"symbol": "star", "size": 20, "color": EXACT},
    )
    x, y = (
        axis(name, range=[middle - cut.half, middle + cut.half], showgrid=False, zeroline=False)
        for name, middle in zip(cut.axis_titles(), cut.centre, strict=True)
    )
    # Equal scales, or a round bowl would not look round.
    return figure(title, [*rings, star], showlegend=False, xaxis=x, yaxis={**y, "scaleanchor": "x"})


def walk(cut: Slice, path: np.ndarray, colour: str, name: str) -> Trace:
    x, y = cut.in_sight(path).T
    is_long = len(x) > 20  # and may zigzag, which thick lines would turn into a blot
    sizes = [13] + [4 if is_long else 7] * (len(x) - 1)  # the start stands out
    marker = {"size": sizes, "color": colour, "opacity": 1, "line": {"width": 0}}
    return scatter(
        x=x,
        y=y,
        name=name,
        mode="lines+markers",
        line={"color": colour, "width": 1 if is_long else 2},
        marker=marker,
    )


def surface(cut: Slice, title: str, turn: float) -> Figure:
    """`turn` is the camera's angle about the upright axis, in degrees."""
    ellipse, lowest = cut.ellipse(), cut.bowl.fit.cost
    top = 1.2 * cut.highest  # the rim is a little above the paths
    rim = ellipse * np.sqrt(top / (float(cut.rise(cut.centre + ellipse).max()) or top))
    points = cut.centre + np.linspace(0, 1, 13)[:, None, None] * rim
    x, y = short(points, cut.half).transpose(2, 0, 1)
    walls = {
        "type": "surface",
        "x": x,
        "y": y,
        "z": short(lowest + cut.rise(points), top),
        "colorscale": [[0, EXACT], [1, "#cfe4f7"]],
        "opacity": 0.45,
        "contours": {
            "z": {"show": True, "color": EXACT, "start": lowest, "end": lowest + top, "size": top / RINGS}
        },
        "showscale": False,
        "hoverinfo": "skip",
    }
    bottom = {
        "type": "scatter3d",
        "x": cut.centre[:1],
        "y": cut.centre[1:],
        "z": [lowest],
        "name": _("normal equation"),
        "mode": "markers",
        "marker": {"symbol": "diamond", "size": 6, "color": EXACT},
    }
    reach, angle = float(np.abs(rim).max()), math.radians(turn)
    grid = {"nticks": 4, "gridcolor": GREY}
    across, up = (
        axis(symbol(cut.bowl.fit, j, cut.bowl.standardised), range=[middle - reach, middle + reach], **grid)
        for j, middle in zip(cut.pair, cut.centre, strict=True)
    )
    scene = {
        "xaxis": across,
        "yaxis": up,
        "zaxis": axis("J", range=[lowest - 0.02 * top, lowest + 1.02 * top], **grid),
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.7},
        "camera": {
            "eye": {"x": 1.55 * math.sin(angle), "y": -1.55 * math.cos(angle), "z": 1.0},
            "center": {"x": 0, "y": 0, "z": -0.2},
        },
    }
    return figure(title, [walls, bottom], showlegend=False, scene=scene)


def walk_on_surface(cut: Slice, path: np.ndarray, colour: str, name: str) -> Trace:
    points = cut.in_sight(path)
    return {
        "type": "scatter3d",
        "x": points[:, 0],
        "y": points[:, 1],
        "z": cut.bowl.fit.cost + cut.rise(points),
        "name": name,
        "mode": "lines+markers",
        "line": {"color": colour, "width": 5},
        "marker": {"size": 3, "color": colour},
    }
