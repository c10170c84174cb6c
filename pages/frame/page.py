"""A lab's page. The view is a fragment, so most events leave the toolbar and the lab's own sidebar alone."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.i18n import _

from ..lessons import panel as lesson_panel
from ..runtime import memory
from ..runtime.jobs import TRAINING
from ..runtime.state import kinds_of, load_state, size_in_use
from ..runtime.tab import tab
from ..widgets import training
from ..widgets.words import fragment, notice, showing_errors, small
from . import links, remarks, shell, toolbar
from .events import with_work_named
from .lab import Lab, nothing
from .settings import kept_controls


def show(lab: Lab) -> None:
    here = tab()
    if here.page != lab.name or lab.settings not in here.settings:
        here.about_the_link = links.arrive(lab, shell.parameters(), is_first_page=not here.page)
        here.page, here.refusal = lab.name, ""
    settings = _settings(lab)
    view, size = lab.views[settings.view], size_in_use(settings, here.workspace)
    if view.warm_up is not None:
        TRAINING.warm_up(view.warm_up)
    with memory.turn(size):
        surroundings, state = _surroundings(lab, settings), load_state(lab.state, settings, here.workspace)
        if lesson_panel.hides_the_view(lab):
            _question_alone(lab, settings, state)
            return
        toolbar.show(lab, settings, state)
        _sidebar(lab.sidebar, settings, state)
        if view.sidebar_settings is not None:
            _sidebar(view.sidebar, settings, state)
        remarks.show(lab, settings)
        with st.container(key=f"view-{settings.view}"):
            # An event in a fragment waits for the run under way, where any other would interrupt it.
            if size >= memory.LARGE_WORK or view.is_slow(settings) or toolbar.has_notebook_open():
                with st.container():
                    _view(lab, surroundings)
            else:
                fragment(_view)(lab, surroundings)


def _settings(lab: Lab) -> Any:
    here = tab()
    here.settings[lab.settings] = with_work_named(here.settings[lab.settings], here.workspace)
    return here.settings[lab.settings]


def _surroundings(lab: Lab, settings: Any) -> object:
    """All that the page around the view is drawn from."""
    here, view = tab(), lab.views[settings.view]
    return (
        [getattr(settings, name) for name in ("view", *lab.sidebar_settings, *(view.sidebar_settings or ()))],
        _named(settings),
        here.workspace.rows(),
        here.places.get(lab.name),
        lesson_panel.hides_the_view(lab),
        remarks.grounds(lab, settings),
        view.is_slow(settings),
    )


def _sidebar(draw: Callable[[Any, Any], None], settings: Any, state: Any) -> None:
    with st.sidebar, showing_errors():
        draw(settings, state)


def _view(lab: Lab, surroundings: object) -> None:
    """It may run alone, long after `show`, so it reads the settings and the state anew."""
    here, settings = tab(), _settings(lab)
    view, here.last_seen = lab.views[settings.view], time.monotonic()
    _save(lab, settings)
    if _surroundings(lab, settings) != surroundings:
        st.rerun()
    for kind in view.runs:
        training.mark_as_seen(kind)
    running = [kind for kind in kinds_of(lab.state) if training.is_running(kind)]
    state = load_state(lab.state, settings, here.workspace)
    if view.sidebar_settings is None and view.sidebar is not nothing:
        # A fragment keeps its place in the sidebar only if it always puts something there.
        with st.sidebar.container(), showing_errors():
            view.sidebar(settings, state)
    lesson_panel.show(lab, settings, state)
    with showing_errors():
        lab.above(settings, state)
        view.show(settings, state)
    _work_in_use(settings)
    _set_address(lab, settings)
    if not all(map(training.is_running, running)):
        st.rerun()  # a run ended after the state was read, so its result is not on the page yet


def _work_in_use(settings: Any) -> None:
    named = _named(settings)
    if any(named) and (names := [row.name for row in tab().workspace.rows() if row.id in named]):
        small(
            _(
                "You are using {names}, from My work. A link does not carry it to others.",
                names=", ".join(names),
            )
        )


def _question_alone(lab: Lab, settings: Any, state: Any) -> None:
    _save(lab, settings)
    toolbar.without_the_lab(lab)
    st.empty()  # where the remarks go, so that the view later takes the question's place and is not beside it
    with st.container(key="question_alone", gap="small"):
        lesson_panel.show(lab, settings, state)
        shell.trouble()
        notice(_("The lab is covered for now, because its views would show the answers."))
    _set_address(lab, settings)


def _save(lab: Lab, settings: Any) -> None:
    links.save(lab, settings, tab().places.get(lab.name))


def _set_address(lab: Lab, settings: Any) -> None:
    shell.set_address(links.link(lab, settings, tab().places.get(lab.name)))
    tab().about_the_link = ""


def _named(settings: Any) -> list[str | None]:
    return [getattr(settings, name) for name in kept_controls(type(settings))]
