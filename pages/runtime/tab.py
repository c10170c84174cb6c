"""What belongs to one browser tab. All of it can be rebuilt from the link and the workspace."""

import time
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

import streamlit as st

from .workspace import Workspace
from .workspaces import workspace_of


@dataclass(eq=False)
class Tab:
    workspace: Workspace
    language: str = "en"
    language_is_chosen: bool = False  # by the switch or the link, so it stays in the link
    presenting: bool = False
    page: str = ""
    settings: dict[type, Any] = field(default_factory=dict)  # each lab's, by their class
    places: dict[str, Any] = field(default_factory=dict)  # each lab's place in a lesson
    saved: dict[str, Any] = field(default_factory=dict)  # what this tab last saved of each lab's settings
    refusal: str = ""  # why the last thing that the visitor did was refused
    about_the_link: str = ""  # what in it could not be used, until a page has said so
    uploads: int = 0  # how many were taken in; each one gets a fresh, empty uploader
    last_seen: float = 0.0


_tabs: WeakSet[Tab] = WeakSet()


def tab() -> Tab:
    here = st.session_state.get("tab")
    if here is None:
        here = st.session_state["tab"] = Tab(workspace_of(dict(st.context.cookies)))
        _tabs.add(here)
    return here


def busy_tabs() -> int:
    """How many have been used in the last two minutes."""
    return sum(time.monotonic() - each.last_seen < 120 for each in _tabs.copy())
