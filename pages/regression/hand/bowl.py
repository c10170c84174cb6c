"""The right picture: the cost of every line, seen from above, with the way down from the student's."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.i18n import _
from core.regression.line_contours import contours

from ...widgets.palette import BLUE, ORANGE, faded
from ...widgets.plot_drawing import INK, Shape, dot, label, line
from .scene import Scene

MIDDLE, REACH = np.array([5.0, 0.4]), np.array([3.0, 2.3])  # the usual window, in (θ₀, θ₁)
RINGS = np.arange(1, 10)
# Heights above the bottom that space the rings evenly. They are fixed, so rings crowd where it is steep.
HEIGHTS = {"squared": 0.16 * RINGS**2, "absolute": 0.45 * RINGS - 0.3}
ARROW = (0.35, 1.3)  # its shortest and longest


def figure(scene: Scene) -> dict[str, Any]:
    """Both axes have one scale, so that the way down crosses the rings at right angles."""
    best = scene.fit.best
    middle = MIDDLE if np.all(np.abs(best - MIDDLE) < 0.85 * REACH) else best.round()
    across, up = np.column_stack([middle - REACH, middle + REACH]).tolist()
    fixed = {"fixedrange": True, "showgrid": False}
    return {
        "layout": {
            "xaxis": {**fixed, "range": across, "title": {"text": _("θ₀, the line's height at x = 0")}},
            "yaxis": {**fixed, "range": up, "title": {"text": _("θ₁, its slope")}, "scaleanchor": "x"},
            "dragmode": False,
        }
    }


def shapes(scene: Scene) -> list[Shape]:
    fit, (across, up) = scene.fit, scene.settings.line
    heights = [*HEIGHTS[fit.loss], max(1e-9, scene.cost - fit.best_cost)]
    *rings, own_ring = contours(fit, heights)
    drawn = [_through(ring, faded(BLUE, 0.35), 1, fill=faded(BLUE, 0.085)) for ring in reversed(rings)]
    drawn.append(_through(own_ring, faded(ORANGE, 0.55), 1.5))
    if not scene.is_best:
        path = scene.path[:60]
        drawn += [_through(path, ORANGE, 1.5, beads=3.5), *_arrow(scene)]
    if scene.last_start is not None:
        drawn.append(_through([scene.last_start, scene.theta], faded(ORANGE, 0.4), 3, beads=5))
    drawn.append(dot(fit.best[0], fit.best[1], BLUE, 18, star=True))
    drawn.append(label(fit.best[0], fit.best[1], _("best"), INK, dy=-28, bold=True))
    title = _("Your line, with height {height:.2f} and slope {slope:.2f}", height=across, slope=up)
    drawn.append(dot(across, up, ORANGE, 11, "theta", title, stays=True))
    return drawn


def _arrow(scene: Scene) -> list[Shape]:
    down = -scene.fit.gradient(scene.theta)
    steepness = float(np.linalg.norm(down))
    distance = float(np.linalg.norm(scene.theta - scene.fit.best))
    if steepness < 1e-9 or distance < ARROW[0] or scene.fit.is_close(scene.theta):
        return []
    # It shortens near the bottom, where a long one would point up the far side.
    tip = scene.theta + np.clip(0.6 * distance, *ARROW) * down / steepness
    return [_through([scene.theta, tip], INK, 3, arrow=True)]


def _through(thetas: ArrayLike, colour: str, width: float, **more: Any) -> Shape:
    across, up = np.asarray(thetas).T
    return line(across, up, colour, width, **more)
