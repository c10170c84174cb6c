"""The frame around every lab: its tabs, its lesson, its notebook and its link."""

from typing import Any

import streamlit as st

from core.i18n import _, translate

from ..lessons import menu as lesson_menu
from ..lessons import panel as lesson_panel
from ..runtime import memory
from ..runtime.jobs import TRAINING
from ..runtime.state import kinds_of, load_state, size_in_use
from ..runtime.tab import tab
from ..widgets import controls, training
from ..widgets.words import notice, remark, showing_errors, small
from . import links, shell
from .events import change, event, with_work_named
from .lab import Lab, View
from .settings import controls_of, kept_controls

MOST_TABS = 5


def show(lab: Lab) -> None:
    here, about_the_link = tab(), ""
    if here.page != lab.name or lab.settings not in here.settings:
        about_the_link = links.arrive(lab, shell.parameters(), is_first_page=not here.page)
        here.page, here.refusal = lab.name, ""
    settings = here.settings[lab.settings] = with_work_named(here.settings[lab.settings], here.workspace)
    place = here.places.get(lab.name)
    links.save(lab, settings, place)
    for kind in lab.views[settings.view].runs:
        training.mark_as_seen(kind)
    running = [kind for kind in kinds_of(lab.state) if training.is_running(kind)]
    with memory.turn(size_in_use(settings, here.workspace)):
        _draw(lab, settings, load_state(lab.state, settings, here.workspace), about_the_link)
    shell.set_address(links.link(lab, settings, place))
    if not all(map(training.is_running, running)):
        st.rerun()  # a run ended after the state was read, so its result is not on the page yet


def _draw(lab: Lab, settings: Any, state: Any, about_the_link: str) -> None:
    view = lab.views[settings.view]
    if view.warm_up is not None:
        TRAINING.warm_up(view.warm_up)
    if lesson_panel.hides_the_view(lab):
        _question_alone(lab, settings, state)
        return
    _toolbar(lab, view, settings, state)
    with st.sidebar:
        with showing_errors():
            lab.sidebar(settings, state)
        with showing_errors():
            view.sidebar(settings, state)
    with st.container(key="remarks", gap="xsmall"):
        _remarks(lab, view, settings, about_the_link)
        lesson_panel.show(lab, settings, state)
    with st.container(key=f"view-{settings.view}", gap="xsmall"), showing_errors():
        lab.above(settings, state)
        view.show(settings, state)
    in_use = [row.name for row in tab().workspace.rows() if row.id in _named(settings)]
    if in_use:
        small(
            _(
                "You are using {names}, from My work. A link does not carry it to others.",
                names=", ".join(in_use),
            )
        )


def _question_alone(lab: Lab, settings: Any, state: Any) -> None:
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right"):
        lesson_menu.show(lab)
        with shell.corner():
            shell.present_switch()
    with st.container(key="question_alone", gap="small"):
        lesson_panel.show(lab, settings, state)
        shell.trouble()
        notice(_("The lab is covered for now, because its views would show the answers."))


def _named(settings: Any) -> list[str | None]:
    return [getattr(settings, name) for name in kept_controls(type(settings))]


def _remarks(lab: Lab, view: View, settings: Any, about_the_link: str) -> None:
    here = tab()
    shell.trouble()
    if about_the_link:
        remark(about_the_link)
    present = {row.id for row in here.workspace.rows()}
    for name, control in kept_controls(lab.settings).items():
        id = getattr(settings, name)
        if (
            id in present
            or not control.applies(settings)
            or settings.view not in (control.views or lab.views)
        ):
            continue
        if id is not None:
            missing = _(
                "This link names work that is not in this browser: it is someone else's, or was deleted."
            )
            remark(missing, control.absent)
        elif control.absent:
            remark(control.absent)
    for kind in kinds_of(lab.state):
        if kind not in view.runs:
            training.reminder(settings, kind)


def _toolbar(lab: Lab, view: View, settings: Any, state: Any) -> None:
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _tabs(lab, settings)
        st.space("stretch")
        lesson_menu.offer_the_first(lab)
        lesson_menu.show(lab)
        with shell.corner():
            if not tab().presenting:
                _notebook_menu(lab, view, settings, state)
            shell.present_switch()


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
        _("Notebook"), icon=":material/download:", type="tertiary", key="notebook", on_change="rerun"
    )
    if not menu.open:
        return
    with menu, showing_errors():
        small(_("A Jupyter notebook that redoes this view. To share the page, copy its address."))
        name, content = view.notebook(settings, state).download(f"chalklab-{lab.name}-{settings.view}")
        st.download_button(_("Download the notebook"), content, name, on_click="ignore", type="primary")
