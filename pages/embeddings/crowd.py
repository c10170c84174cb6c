"""A flat map of more words than Plotly can move without a GPU. crowd_web/ draws it."""

import base64
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from core.embeddings import atlas
from core.i18n import _, translate

from ..runtime.memory import cached
from ..widgets.palette import BLUE
from .map_figure import LOOKS_CLOSE, RING, TRUE_NEIGHBOURS
from .map_layout import Plan, flatten
from .sources import load
from .word_map import WordMap

LONGEST = 40
IN_SIGHT = 45  # about how many dots surround a word that the camera has flown to
_FILES = sorted((Path(__file__).parent / "crowd_web").glob("*.js"))
_SCRIPT = "\n".join(file.read_text(encoding="utf-8") for file in _FILES)
_COMPONENT = st.components.v2.component("chalklab_crowd", js=_SCRIPT, isolate_styles=False)


def crowd(chart: WordMap, alt: str, fly: bool, on_pick: Callable[[str], None]) -> None:
    """With `fly`, the camera goes to the word in focus. `on_pick` gets the row of a clicked word."""
    colours = tuple(colour for _name, colour in chart.colouring.legend)
    words = _words(chart.plan, chart.colouring.groups.astype(np.uint8).tobytes(), colours)

    def picked() -> None:
        place, rows = st.session_state.get("crowd", {}).get("picked"), chart.plan.rows
        if isinstance(place, int) and 0 <= place < len(rows):
            on_pick(str(rows[place]))

    marks = {
        "identity": words["identity"],
        "focus": chart.focus,
        "neighbours": chart.neighbours,
        "doubted": chart.doubted,
        "fly": fly and chart.focus is not None,
        "reach": _reach(chart),
        "line": BLUE,
        "ring": RING,
        "legend": _legend(chart),
        "description": alt,
        "buttons": {
            "in": _("Zoom in"),
            "out": _("Zoom out"),
            "whole": _("Whole map"),
            "png": _("Save as {format}", format="PNG"),
            "svg": _("Save as {format}", format="SVG"),
        },
    }
    _COMPONENT(key="crowd", data=marks, on_picked_change=picked)
    # Apart from the marks, because Streamlit does not send a large element again while it stays the same.
    _COMPONENT(key="crowd-words", data=words)


@cached
def _words(plan: Plan, groups: bytes, colours: tuple[str, ...]) -> dict[str, Any]:
    places, all_words = atlas.on_grid(flatten(plan).points), load(plan.source).words
    words = [all_words[row] for row in plan.rows]
    names = "\n".join(_one_line(word) for word in words)
    return {
        "identity": hashlib.sha256(places.tobytes() + groups + names.encode()).hexdigest(),
        "words": names,
        "places": base64.b64encode(places.tobytes()).decode(),
        "extent": places.max(axis=0).tolist(),
        "groups": base64.b64encode(groups).decode(),
        "colours": colours,
    }


def _one_line(word: str) -> str:
    return (word if len(word) <= LONGEST else word[:LONGEST] + "…").replace("\n", " ")


def _reach(chart: WordMap) -> float:
    """How far around the word in focus to look, on the grid that the browser has."""
    if chart.focus is None:
        return atlas.GRID
    places = atlas.on_grid(chart.flat.points).astype(float)
    distances = np.linalg.norm(places - places[chart.focus], axis=1)
    count = min(IN_SIGHT, len(distances) - 1)
    return max(20.0, float(np.partition(distances, count)[count]))


def _legend(chart: WordMap) -> list[dict[str, str]]:
    used = set(np.unique(chart.colouring.groups).tolist())
    keys = [(*key, "dot") for group, key in enumerate(chart.colouring.legend) if group in used]
    if chart.neighbours:
        keys.append((TRUE_NEIGHBOURS, BLUE, "line"))
    if chart.doubted:
        keys.append((LOOKS_CLOSE, RING, "ring"))
    return [
        {"name": _one_line(translate(name)), "colour": colour, "shape": shape} for name, colour, shape in keys
    ]
