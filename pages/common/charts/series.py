"""Lines and dots. Given a row of coordinates for each frame, they move when the chart plays."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

Spec = dict[str, Any]
DIGITS = 5
STAR = "path://M0-10 2.9-4 9.5-3.1 4.8 1.5 5.9 8.1 0 5-5.9 8.1-4.8 1.5-9.5-3.1-2.9-4Z"
CROSS = "path://M0-2 5-7 7-5 2 0 7 5 5 7 0 2-5 7-7 5-2 0-7-5-5-7Z"


@dataclass
class Series:
    option: Spec  # in ECharts' own terms
    panel: int = 0
    frames: list[Spec] = field(default_factory=list)  # which columns of the data each frame draws

    def styled(self, **more: Any) -> "Series":
        return Series(self.option | more, self.panel, self.frames)


def line(
    x: Any,
    y: Any,
    colour: str,
    name: str = "",
    panel: int = 0,
    width: float = 2.5,
    dash: str = "solid",
    marks: float = 0,
) -> Series:
    """A NaN leaves a gap. `marks` is the size of a dot on each point."""
    return _through(x, y, "line", colour, name, panel).styled(
        lineStyle={"width": width, "type": dash},
        showSymbol=bool(marks),
        symbol="circle" if marks else "none",
        symbolSize=marks,
        emphasis={"disabled": True},
        cursor="default",
    )


def shape(x: Any, y: Any, outline: str, fill: str, panel: int = 0, dash: str = "solid") -> Series:
    """A closed curve, filled."""
    return line(x, y, outline, panel=panel, width=1, dash=dash).styled(
        areaStyle={"color": fill, "opacity": 1}
    )


def dots(
    x: Any, y: Any, colour: str, name: str = "", panel: int = 0, size: float = 7, symbol: str = "circle"
) -> Series:
    return _through(x, y, "scatter", colour, name, panel).styled(symbol=symbol, symbolSize=size)


def rings(x: Any, y: Any, colour: str, name: str = "", panel: int = 0, size: float = 18) -> Series:
    hollow = {"color": "transparent", "borderColor": colour, "borderWidth": size / 9, "opacity": 1}
    return dots(x, y, colour, name, panel, size).styled(itemStyle=hollow, silent=True)


def arrow(start: np.ndarray, end: np.ndarray, colour: str) -> Series:
    """It stops a little short, so that a dot at its end does not hide its head."""
    return Series(
        {
            "type": "lines",
            "coordinateSystem": "cartesian2d",
            "data": [{"coords": [start.tolist(), (end - 0.025 * (end - start)).tolist()]}],
            "lineStyle": {"color": colour, "width": 2.5, "opacity": 1},
            "symbol": ["none", "arrow"],
            "symbolSize": 15,
            "silent": True,
        }
    )


def named(points: Series, names: list[str], looks: list[Spec]) -> Series:
    """Write a name beside each point, and give each a look of its own.

    A name travels as data, because ECharts would read its braces in a label's template.
    """
    rows = points.option["data"]
    column = len(rows[0])
    look_of_all = {
        "data": [
            {"value": [*row, name, place], **look}
            for place, (row, name, look) in enumerate(zip(rows, names, looks, strict=True))
        ],
        "encode": points.option["encode"] | {"label": column},
        "label": {"show": True, "position": "top", "distance": 3, "color": "currentColor", "textMargin": 0},
        "tooltip": {
            "show": True,
            "formatter": f'<span data-pick="{_cell(column + 1)}">{_cell(column)}</span>',
        },
    }
    frames = [{"encode": frame["encode"]} for frame in points.frames]
    return Series(points.option | look_of_all, points.panel, frames)


def reading_as(curve: Series, values: np.ndarray) -> Series:
    """Hovering gives these values in place of the ones that are drawn."""
    rows = [[*row, value] for row, value in zip(curve.option["data"], _plain(short(values)), strict=True)]
    return curve.styled(data=rows, encode=curve.option["encode"] | {"tooltip": len(rows[0]) - 1})


def xy(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(…, 2) → x and y."""
    points = np.atleast_2d(points)
    return points[..., 0], points[..., 1]


def growing(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """A row for each frame, which shows only the first so many values."""
    return np.where(np.arange(len(values)) < counts[:, None], values, np.nan)


def _through(x: Any, y: Any, kind: str, colour: str, name: str, panel: int) -> Series:
    across, up = (np.atleast_2d(short(values)) for values in (x, y))
    table = np.vstack([across, up]).T
    columns = np.broadcast(np.arange(len(across)), len(across) + np.arange(len(up)))
    frames = [
        {
            "encode": {"x": int(i), "y": int(j), "tooltip": int(j)},
            "tooltip": {"formatter": f"({_cell(i)}, {_cell(j)})"},
        }
        for i, j in columns
    ]
    option = {
        "type": kind,
        "data": _plain(table),
        "itemStyle": {"color": colour, "opacity": 1},
        **frames[-1],
        **({"name": name} if name else {}),
    }
    return Series(option, panel, frames if len(frames) > 1 else [])


def _plain(numbers: np.ndarray) -> list:
    """JSON has no NaN and no infinity, so they become None."""
    finite, cells = np.isfinite(numbers), numbers.astype(object)
    cells[~finite] = None
    return cells.tolist()


def _cell(column: object) -> str:
    """In a tooltip, Streamlit puts that column's value here, as text."""
    return f"{{@[{column}]}}"


def short(values: Any) -> np.ndarray:
    """Only the digits that tell the values apart on a screen, so that less goes over the wifi.

    Of several frames, the last decides: the axes are fitted to it.
    """
    values = np.asarray(values, dtype=float)
    last = np.atleast_2d(values)[-1]
    finite = last[np.isfinite(last)]
    if not finite.size or finite.min() == finite.max():
        return values
    shared = np.log10(np.abs(finite).max() / np.ptp(finite))  # leading digits that all have in common
    with np.errstate(all="ignore"):
        scale = 10 ** np.ceil(DIGITS + max(0, shared) - np.log10(np.abs(values))).clip(-290, 290)
        return np.round(values * scale) / scale
