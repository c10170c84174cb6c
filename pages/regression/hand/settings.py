"""By hand's settings. The lab's Settings inherits them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.errors import InputError, require_range
from core.i18n import _
from core.regression.line_fit import FARTHEST, LineFit, Pair, require_spread

from ...frame.settings import Control, choice, controls_of, declare, number

X_RANGE, Y_RANGE = (-3.0, 3.0), (0.0, 10.0)
MOST_POINTS = 30
MOST_SEED = 99_999
FIRST_EXAMPLE = ((-2.0, 2.5), (-1.3, 1.6), (-0.5, 4.7), (0.4, 4.0), (1.1, 6.9), (1.9, 5.9), (2.6, 8.3))
FIRST_LINE = (6.0, 0.0)
ALPHA_RANGE = (0.01, 1.0)
LOSS_LABELS = {"squared": _("Squared"), "absolute": _("Absolute")}


def _pair(name: str, text: str, first: Pair, second: Pair) -> Pair:
    try:
        a, b = map(float, text.split(","))
    except ValueError:
        raise InputError(_("Write {name} with pairs of numbers, such as 1,2.5.", name=name)) from None
    require_range(name, a, *first)
    require_range(name, b, *second)
    return a, b


def _spelled(pair: Pair) -> str:
    return ",".join(repr(float(value) + 0.0).removesuffix(".0") for value in pair)


@dataclass(frozen=True, kw_only=True)
class Line(Control):
    """Spelled "intercept,slope"."""

    def parse(self, name: str, text: str) -> Pair:
        return _pair(name, text, (-FARTHEST, FARTHEST), (-FARTHEST, FARTHEST))

    def spell(self, value: Any) -> str:
        return _spelled(value)


@dataclass(frozen=True, kw_only=True)
class Points(Control):
    """Spelled "x,y;x,y", and kept to two decimals."""

    def parse(self, name: str, text: str) -> tuple[Pair, ...]:
        require_room(text.count(";") + 1)
        points = tuple(on_board(*_pair(name, each, X_RANGE, Y_RANGE)) for each in text.split(";"))
        require_spread(points)
        return points

    def spell(self, value: Any) -> str:
        return ";".join(map(_spelled, value))


@dataclass(frozen=True)
class HandSettings:
    seed: int = number(
        0, _("Seed"), _("The same seed gives the same data, split and random steps."), 0, MOST_SEED
    )
    points: tuple[Pair, ...] | None = declare(
        Points(default=None, label=_("Points"), help=_("The points that you placed."))
    )
    line: Pair = declare(Line(default=FIRST_LINE, label=_("Your line"), help=_("Its intercept and slope.")))
    stepped_from: Pair | None = declare(
        Line(default=None, label=_("The line before"), help=_("Where the last step of descent began."))
    )
    loss: str = choice(
        "squared",
        _("Errors are"),
        _("What an error adds to the cost: its square, or just its size."),
        LOSS_LABELS,
    )
    alpha: float = number(
        0.2, _("Step size α"), _("Each step of descent is α times the slope."), *ALPHA_RANGE, 0.01
    )
    detail: str = choice(
        "bowl",
        _("Show"),
        _("Build the picture up one idea at a time."),
        {"errors": _("Only the errors"), "cost": _("The errors and their cost"), "bowl": _("The bowl too")},
    )


CONTROLS = controls_of(HandSettings)


def require_room(count: int) -> None:
    if count > MOST_POINTS:
        raise InputError(_("The board holds {most} points. Remove one first.", most=MOST_POINTS))


def on_board(x: float, y: float) -> Pair:
    return round(float(np.clip(x, *X_RANGE)), 2), round(float(np.clip(y, *Y_RANGE)), 2)


def points_of(settings: HandSettings) -> tuple[Pair, ...]:
    if settings.points:
        return settings.points
    if settings.seed == 0:
        return FIRST_EXAMPLE
    random = np.random.default_rng(settings.seed)
    x = np.linspace(-2.3, 2.5, 7) + random.uniform(-0.3, 0.3, 7)
    slope = random.choice([-1, 1]) * random.uniform(0.5, 1.2)
    y = random.uniform(4, 6) + slope * x + random.normal(0, 0.9, 7)
    return tuple(on_board(round(a, 1), round(b, 1)) for a, b in zip(x, y, strict=True))


def fit_of(settings: HandSettings) -> LineFit:
    return LineFit(points_of(settings), settings.loss)


def points_frame(settings: HandSettings) -> pd.DataFrame:
    return pd.DataFrame(list(points_of(settings)), columns=["x", "y"])
