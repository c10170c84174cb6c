"""Play a lesson above the lab: it sets the controls, asks, and then reveals."""

from typing import Any

import streamlit as st

from core.i18n import _

from ..frame.events import change_to, event
from ..frame.lab import Lab
from ..frame.links import opening
from ..runtime.state import NotReady, load_state
from ..runtime.tab import tab
from ..widgets.literal import in_markdown
from ..widgets.words import showing_errors, small
from .places import Place, facts_of, find_lesson
from .reading import Facts, Lesson, all_lessons


def go_to(lab: Lab, place: Place, may_train: bool = False) -> None:
    here = tab()
    here.places[lab.name] = place
    change_to(opening(lab, place))
    settings = here.settings[lab.settings]
    train = lab.views[settings.view].train
    if may_train and train and find_lesson(lab, place.name).steps[place.step - 1].train:
        train(settings, load_state(lab.state, settings, here.workspace))


def close(lab: Lab) -> None:
    tab().places[lab.name] = None


def menu(lab: Lab) -> None:
    own = [lesson for lesson in all_lessons()[0] if lesson.lab == lab.name]
    titles = {lesson.name: f"{number}. {lesson.title}" for number, lesson in enumerate(own, start=1)}
    if titles:
        st.menu_button(
            _("Lessons"),
            list(titles),
            format_func=lambda name: in_markdown(titles[name]),
            key="lessons",
            icon=":material/school:",
            on_click=event(lambda: go_to(lab, Place(st.session_state["lessons"]))),
        )


def show(lab: Lab, settings: Any, state: Any) -> None:
    place = tab().places.get(lab.name)
    if place is None:
        return
    with st.container(key="lesson", gap="xsmall"):
        st.html("<style>html:root { --ck-lesson: 1; }</style>")  # pictures shrink to make room
        text, buttons = st.container(gap="xsmall"), st.container(horizontal=True, vertical_alignment="center")
        with text, showing_errors():
            lesson = find_lesson(lab, place.name)
            place = Place(place.name, min(place.step, len(lesson.steps)), place.guess)
            strayed = _say(lesson, place, facts_of(lab, settings, state))
            with buttons:
                _buttons(lab, lesson, place, strayed)
        buttons.button(_("Close"), type="tertiary", on_click=event(close, lab))


def _say(lesson: Lesson, place: Place, facts: Facts) -> bool:
    """True if the visitor's changes have made the step untrue."""
    step = lesson.steps[place.step - 1]
    try:
        text, strayed = step.text(facts), bool(step.broken_claims(facts))
    except NotReady:
        text, strayed = (
            _("The answer appears after training. If that has not started, press Train below."),
            False,
        )
    st.markdown(f"**{in_markdown(lesson.title)}** ({place.step}/{len(lesson.steps)}) &ensp;{text}")
    if strayed:
        small(_("With the present settings, this step's conclusion does not hold."))
    return strayed


def _buttons(lab: Lab, lesson: Lesson, place: Place, strayed: bool) -> None:
    choices, guess = lesson.steps[place.step - 1].choices, None
    if place.guess:
        small(_("You guessed: {guess}", guess=place.guess))
    if choices:
        key = f"guess-{place.name}-{place.step}"
        guess = st.pills(_("Your guess"), choices, key=key, label_visibility="collapsed")
    if strayed:
        st.button(_("Reset the settings"), on_click=event(go_to, lab, place))
    if place.step > 1:
        st.button(_("Back"), on_click=event(go_to, lab, Place(place.name, place.step - 1)))
    if place.step < len(lesson.steps):
        forward = event(go_to, lab, Place(place.name, place.step + 1, guess), may_train=True)
        st.button(_("Reveal") if choices else _("Next"), type="primary", on_click=forward)
