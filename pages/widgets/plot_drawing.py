"""What can be drawn without a rerun: shapes over a figure, changes to a figure, and pieces of HTML."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike
from plotly.utils import PlotlyJSONEncoder

from core.i18n import translate

from .literal import shortened

# The browser puts the theme's text and background colours in their place.
INK, PAPER = "var(--ink)", "var(--paper)"

Shape = dict[str, Any]
Room = tuple[float, float, float]  # the width and height inside a plot's axes, and its font, in pixels


@dataclass(frozen=True)
class Change:
    """How a plot differs from the figure that the page gave it. Traces go by their place in it."""

    traces: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    first: Mapping[int, int] = field(default_factory=dict)  # how many of a trace's points to show
    layout: Mapping[str, Any] = field(default_factory=dict)
    shapes: Sequence[Shape] | None = None


@dataclass(frozen=True)
class Drawing:
    """Changes to plots, and new HTML for markups, each by its key."""

    plots: Mapping[str, Change] = field(default_factory=dict)
    parts: Mapping[str, str] = field(default_factory=dict)

    def plain(self) -> dict[str, Any]:
        plots = {
            key: {name: value for name, value in vars(change).items() if value not in (None, {})}
            for key, change in self.plots.items()
        }
        return {"plots": plots, "parts": dict(self.parts)}


@dataclass(frozen=True)
class Frame(Drawing):
    label: str = ""

    def plain(self) -> dict[str, Any]:
        return {**super().plain(), "label": translate(self.label)}


@dataclass(frozen=True)
class Live:
    """Ties a plot or a markup to a function of the live route. See pages/runtime/live.py."""

    name: str
    parameters: Mapping[str, str]
    commit: Callable[[dict[str, str]], None]
    room: Room | None = None  # what this browser last said of the plot, if it follows the view


def as_json(value: object) -> str:
    """Arrays become lists, and numbers that are not finite become null."""
    return msgspec.json.encode(value, enc_hook=_plain).decode()


def _plain(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return PlotlyJSONEncoder().default(value)


def in_plot(text: object, widest: int = 36) -> str:
    """Users' text as Plotly must get it to show it unchanged, cut to fit.

    Plotly reads tags, entities, %{fields} and $TeX$.
    """
    letters = shortened(str(translate(text)), widest)
    return html.escape(letters, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def dot(
    x: float,
    y: float,
    colour: str,
    radius: float = 7,
    handle: str = "",
    title: str = "",
    rim: str = PAPER,
    beckon: bool = False,
    grip: bool = False,
    star: bool = False,
    stays: bool = False,
) -> Shape:
    """With a `handle`, it can be dragged, and `title` names it.

    `beckon` makes it pulse, `grip` gives it arrows, and `stays` holds it at the edge when it is out of view.
    """
    look = {"colour": colour, "radius": radius, "rim": rim, "grip": grip, "star": star}
    look |= {"beckon": beckon, "stays": stays}
    return {"kind": "dot", "x": x, "y": y, "handle": handle, "title": translate(title), **look}


def line(
    xs: ArrayLike,
    ys: ArrayLike,
    colour: str,
    width: float = 2,
    dash: bool = False,
    arrow: bool = False,
    fill: str = "",
    beads: float = 0,
    handle: str = "",
    title: str = "",
) -> Shape:
    """`beads` is the radius of a mark at each corner. With a `handle`, a straight line can be dragged."""
    look = {"colour": colour, "width": width, "dash": dash, "arrow": arrow, "fill": fill, "beads": beads}
    return {
        "kind": "line",
        "x": _short(xs),
        "y": _short(ys),
        "handle": handle,
        "title": translate(title),
        **look,
    }


def square(
    x: float, y: float, to_y: float, colour: str, fill: str, leftwards: bool = False, text: str = ""
) -> Shape:
    """A square on the screen, one side of which runs from (x, y) to (x, to_y). `text` shows if it fits."""
    look = {"colour": colour, "fill": fill, "leftwards": leftwards, "text": text}
    return {"kind": "square", "x": x, "y": [y, to_y], **look}


def label(
    x: float,
    y: float,
    text: str,
    colour: str = INK,
    dx: float = 0,
    dy: float = 0,
    anchor: str = "middle",
    size: float = 1,
    bold: bool = False,
) -> Shape:
    """Plain text, moved right by `dx` and down by `dy` pixels. `size` is relative to the plot's font."""
    look = {"colour": colour, "dx": dx, "dy": dy, "anchor": anchor, "size": size, "bold": bold}
    return {"kind": "label", "x": x, "y": y, "text": translate(text), **look}


def _short(values: ArrayLike) -> list[float]:
    """Finer than a pixel, on axes that are a few units long."""
    return np.asarray(values).round(3).tolist()
