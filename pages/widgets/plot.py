"""The one component that shows Plotly figures, markup and a play bar. Its browser half is in plot_web/."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import plotly.graph_objects as go
import plotly.io
import streamlit as st

from core.i18n import _, language, pgettext, translate

from .plot_drawing import Frame, Live, Shape, as_json
from .plot_files import ADDRESS, OURS

Size = Literal["full", "tall", "medium", "short", "strip"]

# The browser supplies the template. Python's would be copied into every figure, which is slow.
plotly.io.templates.default = None
_COMPONENT = st.components.v2.component("chalklab_plot", js=OURS["loader.js"].decode(), isolate_styles=False)


def plot(
    figure: go.Figure | Mapping[str, Any],
    key: str,
    alt: str,
    size: Size = "tall",
    on_pick: Callable[[str], None] | None = None,
    on_click: Callable[[float, float], None] | None = None,
    shapes: Sequence[Shape] = (),
    live: Live | None = None,
    zoom: str = "",
    follow_view: bool = False,
) -> None:
    """Show a figure. The visitor's zoom and camera are kept until `zoom` changes.

    `on_pick` gets the customdata of a clicked dot, or the name of a clicked annotation that has
    `captureevents`. `on_click` gets the coordinates of any other click. With `follow_view`, `live` hears of
    each zoom, and of any size but `live.room`, for which the figure must be drawn.
    """
    data = {
        "figure": as_json(figure),
        "shapes": as_json(list(shapes)),
        "alt": translate(alt),
        "size": size,
        "zoom": zoom,
        "picks": on_pick is not None,
        "clicks": on_click is not None,
        "followView": follow_view,
        "room": live and live.room,
        "words": {
            "loading": _("Loading the picture…"),
            "reset": _("Reset view"),
            "png": _("Save as {format}", format="PNG"),
            "svg": _("Save as {format}", format="SVG"),
        },
    }
    _mount("plot", key, data, live, on_pick, on_click)


def markup(
    html: str, key: str, on_pick: Callable[[str], None] | None = None, live: Live | None = None
) -> None:
    """Show HTML that we built. A click on an element with data-pick passes its value to `on_pick`."""
    _mount("markup", key, {"html": str(html)}, live, on_pick)


def player(
    frames: Sequence[Frame], key: str, start: int = -1, seconds: float = 6.0, restart: str = ""
) -> None:
    """A bar that plays frames in the browser. It stays where it was paused until `restart` changes."""
    data = {
        "frames": as_json([frame.plain() for frame in frames]),
        "start": start,
        "seconds": seconds,
        "restart": restart,
        "words": {
            "play": pgettext("button", "Play"),
            "pause": pgettext("button", "Pause"),
            "scrub": _("Position in the animation"),
        },
    }
    _mount("player", key, data)


def _mount(
    kind: str,
    key: str,
    data: dict[str, Any],
    live: Live | None = None,
    on_pick: Callable[[str], None] | None = None,
    on_click: Callable[[float, float], None] | None = None,
) -> None:
    data |= {"kind": kind, "key": key, "files": ADDRESS}
    if live:
        st.session_state[f"live-{live.name}"] = live  # a commit may come after its plot has left the page
        data["live"] = {
            "name": live.name,
            "parameters": dict(live.parameters),
            "language": language(),
            "committed": st.session_state.get(f"committed-{live.name}"),
            "offline": _("The connection was lost. Trying again…"),
        }
    _COMPONENT(
        key=key,
        data=as_json(data).encode(),  # Streamlit would search a dictionary for tables, and encode it twice
        on_pick_change=partial(_picked, key, on_pick),
        on_click_change=partial(_clicked, key, on_click),
    )


def _picked(key: str, on_pick: Callable[[str], None] | None) -> None:
    """A click that comes after its plot has left the page finds no state, and is dropped."""
    value = st.session_state.get(key, {}).get("pick")
    if on_pick and isinstance(value, str):
        on_pick(value)


def _clicked(key: str, on_click: Callable[[float, float], None] | None) -> None:
    match st.session_state.get(key, {}).get("click"):
        case [int(x) | float(x), int(y) | float(y)] if on_click and math.isfinite(x + y):
            on_click(float(x), float(y))


def commit(report: object) -> None:
    """The browser sends only what it changed. Null is a setting that is back at its default."""
    match report:
        case {"name": str(name), "ticket": str(ticket), "changes": dict(changes)}:
            live = st.session_state.get(f"live-{name}")
            if live and ticket != st.session_state.get(f"committed-{name}"):
                st.session_state[f"committed-{name}"] = ticket
                merged = {**live.parameters, **changes}
                live.commit({setting: text for setting, text in merged.items() if isinstance(text, str)})
