"""An axis in ECharts' terms: its ticks, its title and its zoom."""

import math

from ..palette import GREY, faded
from .figure import Axis
from .series import Spec


def axis_option(axis: Axis, place: int, font: int, title_gap: float) -> Spec:
    faint = {"color": faded(GREY, 0.17)}
    ends = {} if axis.span is None else {"min": float(axis.span[0]), "max": float(axis.span[1])}
    # The ends of a fixed or zoomed span are no round numbers.
    round_start = axis.span is None or axis.span[0] in (0, 1)
    return {
        "gridIndex": place,
        "show": axis.shown,
        "type": "log" if axis.log else "value",
        "scale": not axis.from_zero,
        "splitNumber": 4,
        **ends,
        **({"minInterval": 1} if axis.whole else {}),
        "name": axis.title,
        "nameLocation": "middle",
        "nameGap": title_gap * font,
        "nameTextStyle": {"fontSize": font, "color": "currentColor"},
        "axisPointer": {"label": {"formatter": axis.title + " {value}", "precision": 0 if axis.whole else 2}},
        "axisLine": {"show": False},
        "axisTick": {"show": False},
        "splitLine": {
            "show": axis.grid,
            "lineStyle": faint,
            "showMinLine": round_start,
            "showMaxLine": not ends,
        },
        "axisLabel": {"fontSize": font - 1, "showMinLabel": round_start, "showMaxLabel": not ends}
        | (axis.labels or _notation(axis)),
    }


def _notation(axis: Axis) -> Spec:
    """Extreme numbers are written briefly, with the digits that it takes to tell the ticks apart."""
    if axis.span is None or axis.log or 1e-3 < (largest := max(map(abs, axis.span))) < 1e5:
        return {}
    shared_digits = max(0, round(math.log10(largest / (axis.span[1] - axis.span[0]))))
    if 1 < largest < 1e15:
        return {} if shared_digits else {"formatter": "compact"}  # 30M
    return {"formatter": f"%.{1 + shared_digits}e"}


def zooms(place: int) -> list[Spec]:
    """A pinch on a touchpad arrives as the wheel with Ctrl held."""
    zoom = {"type": "inside", "filterMode": "none", "zoomOnMouseWheel": "ctrl", "minSpan": 2}
    return [zoom | {f"{name}AxisIndex": place} for name in "xy"]
