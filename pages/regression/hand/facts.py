"""What lessons and homework may quote from By hand."""

import math
from collections.abc import Callable

import numpy as np

from .scene import Scene
from .settings import HandSettings

MOST_STEPS = 10_000


def _steps(scene: Scene) -> float:
    steps = scene.fit.steps_to_bottom(scene.fit.path(scene.theta, scene.settings.alpha, MOST_STEPS))
    return math.inf if steps is None else steps


def _fact(of: Callable[[Scene], float]) -> Callable[[HandSettings, object], float]:
    return lambda settings, state: of(Scene(settings))


FACTS = {
    "hand_points": _fact(lambda scene: len(scene.errors)),
    "hand_intercept": _fact(lambda scene: scene.settings.line[0]),
    "hand_slope": _fact(lambda scene: scene.settings.line[1]),
    "hand_largest_error": _fact(lambda scene: float(np.abs(scene.errors).max())),
    "hand_cost": _fact(lambda scene: scene.cost),
    "hand_best_cost": _fact(lambda scene: scene.fit.best_cost),
    "hand_ratio": _fact(lambda scene: scene.ratio),
    "hand_best_intercept": _fact(lambda scene: float(scene.fit.best[0])),
    "hand_best_slope": _fact(lambda scene: float(scene.fit.best[1])),
    "hand_squared_slope": _fact(lambda scene: float(scene.best_under("squared")[1])),
    "hand_absolute_slope": _fact(lambda scene: float(scene.best_under("absolute")[1])),
    "hand_alpha": _fact(lambda scene: scene.settings.alpha),
    "hand_limit": _fact(lambda scene: scene.fit.largest_rate),
    "hand_steps": _fact(_steps),
}
