"""What a chart holds: panels, their axes, and the series drawn on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .series import Series, Spec


@dataclass(frozen=True)
class Axis:
    title: str
    span: Sequence[float] | None = None  # None fits the data
    log: bool = False
    from_zero: bool = False
    whole: bool = False  # ticks only on whole numbers
    grid: bool = True
    labels: Spec | None = None  # how the ticks are written, in ECharts' terms
    shown: bool = True


NO_NUMBERS = {"show": False}
PERCENT = {"formatter": "percent"}
# For values that are already logarithms.
POWERS_OF_TEN = {
    "formatter": "10{power|{value}}",
    "rich": {"power": {"fontSize": 11, "padding": [0, 0, 9, 1]}},
}


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    square: bool = False  # so that circles stay round, whatever the window's shape
    curves: bool = False  # hovering reads every curve at that x, not just one point
    width: float = 1.0  # beside the others


@dataclass(frozen=True)
class Figure:
    series: Sequence[Series]  # from the back to the front
    panels: Sequence[Panel]
    frames: Sequence[str] = ()  # a caption for each. The chart opens on the last.


def padded(values: Any, share: float = 0.08) -> list[float]:
    """The span of the finite values, with a margin. A diverging run may hold others."""
    finite = np.extract(np.isfinite(values), values)
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    margin = share * (high - low) or abs(low) * share or 1.0
    return [low - margin, high + margin]
