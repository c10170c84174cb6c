"""The row above every lab: its tabs, its lessons, its notebook and Present."""

from typing import Any

import streamlit as st

from core.i18n import _, translate

from ..lessons import menu as lesson_menu
from ..runtime.tab import tab
from ..widgets import controls
from ..widgets.words import showing_errors, small
from . import shell
from .events import change, event
from .lab import Lab, View
from .settings import controls_of

MOST_TABS = 5
NOTEBOOK = "notebook"  # the key of its menu


def show(lab: Lab, settings: Any, state: Any) -> None:
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _tabs(lab, settings)
        st.space("stretch")
        lesson_menu.offer_the_first(lab)
        lesson_menu.show(lab)
        with shell.corner():
            if not tab().presenting:
                _notebook_menu(lab, lab.views[settings.view], settings, state)
            shell.present_switch()


def without_the_lab(lab: Lab) -> None:
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right"):
        lesson_menu.show(lab)
        with shell.corner():
            shell.present_switch()


def has_notebook_open() -> bool:
    return bool(st.session_state.get(NOTEBOOK))


def _tabs(lab: Lab, settings: Any) -> None:
    labels = controls_of(lab.settings)["view"].options  # type: ignore[attr-defined]
    tabs, more = list(labels)[:MOST_TABS], list(labels)[MOST_TABS:]
    controls.buttons(settings, "view", labelled=False, only=tabs)
    if more:
        is_open = settings.view in more
        st.menu_button(
            translate(labels[settings.view]) if is_open else _("More"),
            more,
            format_func={name: translate(labels[name]) for name in more}.__getitem__,
            key="more",
            type="primary" if is_open else "secondary",
            on_click=event(lambda: change(settings, view=st.session_state["more"])),
        )


def _notebook_menu(lab: Lab, view: View, settings: Any, state: Any) -> None:
    if view.notebook is None:
        return
    menu = st.popover(
        _("Notebook"), icon=":material/download:", type="tertiary", key=NOTEBOOK, on_change="rerun"
    )
    if not menu.open:
        return
    with menu, showing_errors():
        small(_("A Jupyter notebook that redoes this view. To share the page, copy its address."))
        name, content = view.notebook(settings, state).download(f"chalklab-{lab.name}-{settings.view}")
        st.download_button(_("Download the notebook"), content, name, on_click="ignore", type="primary")
