"""The colour and the name that each idea keeps in every figure, table and formula."""

from collections.abc import Iterable

import numpy as np

from core.i18n import _
from core.regression.solve import Fit

from ...widgets.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK, SKY

EXACT, TRUTH, HELD_OUT, PINNED = BLUE, GREEN, GOLD, GREY
METHOD_COLOURS = {"batch": ORANGE, "mini-batch": GOLD, "stochastic": SKY, "momentum": PINK, "adam": "#8f7be8"}
METHOD_NAMES = {
    "batch": _("batch descent"),
    "mini-batch": _("mini-batch descent"),
    "stochastic": _("stochastic descent"),
    "momentum": _("momentum"),
    "adam": _("Adam"),
}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MOST_POINTS = 1_000
LEGEND = {"yref": "container", "y": 0, "yanchor": "bottom"}  # under the axes, where it hides nothing


def index_of(fit: Fit, j: int) -> int:
    """The number of column j in the notation, where 0 is kept for the intercept."""
    return j if fit.design.intercept else j + 1


def symbol(fit: Fit, j: int, standardised: bool = False) -> str:
    letter = "θ′" if standardised else "θ"
    return letter + str(index_of(fit, j)).translate(SUBSCRIPTS)


def term(fit: Fit, j: int) -> str:
    """What coefficient j multiplies."""
    return _("intercept") if index_of(fit, j) == 0 else fit.names[j]


def padded(values: Iterable[float] | np.ndarray, share: float = 0.06) -> list[float]:
    """An axis range that holds the values with a little room."""
    numbers = np.asarray(values, dtype=float)
    low, high = float(numbers.min()), float(numbers.max())
    room = share * (high - low) or share * abs(high) or 1.0
    return [low - room, high + room]


def shown_steps(steps: int, most: int = 100) -> np.ndarray:
    """All the early steps, then ever fewer. Odd gaps keep a zigzag visible."""
    if steps <= most:
        return np.arange(steps + 1)
    later = np.geomspace(most // 2, steps, most // 2).astype(int)
    later += (later + np.arange(len(later))) % 2
    return np.unique(np.r_[np.arange(most // 2), later.clip(max=steps), steps])


def short(values: np.ndarray, scale: float) -> np.ndarray:
    """Rounded far below what a screen can show at that scale, so that less is sent."""
    return np.round(values, 5 - int(np.floor(np.log10(scale))))
