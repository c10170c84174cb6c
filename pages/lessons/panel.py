"""Play a lesson above the lab: it sets the controls, asks, and then reveals."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.errors import InputError
from core.i18n import _

from ..frame.events import change_to, event, present
from ..frame.lab import Lab
from ..frame.links import opening
from ..runtime.state import NotReady, load_state
from ..runtime.tab import tab
from ..widgets.literal import in_markdown
from ..widgets.terms import terms_in
from ..widgets.words import showing_errors, small
from . import handing_in, questions
from .answers import attempt
from .lesson import Lesson, Step
from .places import Place, facts_of
from .reading import all_lessons, find_lesson
from .sheet import Sheet, set_student, student


def begin(lab: Lab, name: str) -> None:
    Sheet(find_lesson(lab, name), student()).clear()
    go_to(lab, Place(name, 1, student()))


def go_to(lab: Lab, place: Place, may_train: bool = False) -> None:
    here, lesson = tab(), find_lesson(lab, place.name)
    here.places[lab.name] = place
    step, settings = lesson.steps[min(place.step, len(lesson.steps)) - 1], opening(lab, place)
    change_to(
        attempt(step, settings, Sheet(lesson, place.student).get(place.step)) if step.goal else settings
    )
    train = lab.views[settings.view].train
    if may_train and step.train and train:
        train(present(settings), load_state(lab.state, present(settings), here.workspace))


def hides_the_view(lab: Lab) -> bool:
    """The views print all that they know, so none is drawn while a question could be read off it."""
    place = tab().places.get(lab.name)
    try:
        lesson = find_lesson(lab, place.name) if place else None
    except InputError:
        return False
    if place is None or lesson is None:
        return False
    if lesson.homework and (not place.student or place.step > len(lesson.steps)):
        return True
    number = min(place.step, len(lesson.steps))
    question = lesson.steps[number - 1].question
    can_be_read_off = question in ("number", "word") or (question == "choice" and lesson.homework)
    return can_be_read_off and Sheet(lesson, place.student).is_open(number)


def show(lab: Lab, settings: Any, state: Any) -> None:
    place = tab().places.get(lab.name)
    if place is None:
        return
    with st.container(key="lesson", gap="xsmall"):
        st.html("<style>html:root { --ck-lesson: 1; }</style>")  # pictures shrink to make room
        text = st.container(gap=None)
        buttons = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        with text, showing_errors():
            lesson = find_lesson(lab, place.name)
            sheet = Sheet(lesson, place.student)
            if lesson.homework and not place.student:
                _say(
                    lesson,
                    0,
                    _("Type your student ID. It chooses your data, so use the same one every time."),
                )
                with buttons:
                    handing_in.ask_for_id(partial(_become, lab, place))
            elif lesson.homework and place.step > len(lesson.steps):
                _say(lesson, 0, "")
                small(*handing_in.summary(sheet))
                with buttons:
                    st.button(_("Back"), on_click=event(go_to, lab, replace(place, step=len(lesson.steps))))
                    handing_in.hand_in_button(sheet)
            else:
                place = replace(place, step=min(place.step, len(lesson.steps)))
                strayed = _say_step(lab, lesson, place, settings, state)
                with buttons:
                    _buttons(lab, sheet, place, settings, state, strayed)
            if lesson.homework and place.student:
                label = in_markdown(_("Not {student}?", student=place.student))
                buttons.button(label, type="tertiary", on_click=event(_become, lab, place, ""))
        buttons.button(_("Close"), type="tertiary", on_click=event(_close, lab))


def _say(lesson: Lesson, step: int, text: str) -> None:
    count = f" ({step}/{len(lesson.steps)})" if step else ""
    meanings = "\n\n".join(f"**{term}**: {meaning}" for term, meaning in terms_in(text).items())
    st.markdown(f"**{in_markdown(lesson.title.now())}**{count} &ensp;{text}", help=meanings or None)


def _say_step(lab: Lab, lesson: Lesson, place: Place, settings: Any, state: Any) -> bool:
    """True if the visitor's changes have made the step untrue."""
    step, own = lesson.steps[place.step - 1], opening(lab, place)
    if step.ask or lesson.homework:  # a question is about the step's own settings, whatever the page shows
        _say(lesson, place.step, own_text(lab, step, own))
        free = {
            name: getattr(own, name)
            for name in vars(own)
            if name.removesuffix("_") in ["view", *step.may_change]
        }
        return bool(step.question) and replace(settings, **free) != own
    try:
        facts = facts_of(lab, settings, state)
        text, strayed = step.text(facts), bool(step.broken_claims(facts))
    except NotReady:
        text, strayed = own_text(lab, step, own), settings != own
    except InputError:  # the view below names the cause
        text, strayed = own_text(lab, step, own), True
    _say(lesson, place.step, text)
    return strayed


def own_text(lab: Lab, step: Step, own: Any) -> str:
    """What a step says under its own settings."""
    try:
        return step.text(facts_of(lab, own, load_state(lab.state, own, tab().workspace)))
    except NotReady:
        return _("The answer appears after training. If that has not started, press Train below.")


def _buttons(lab: Lab, sheet: Sheet, place: Place, settings: Any, state: Any, strayed: bool) -> None:
    lesson, own = sheet.lesson, opening(lab, place)

    def move(by: int) -> None:
        questions.note_attempt(lab, sheet, place.step, own, present(settings), state)
        go_to(lab, replace(place, step=place.step + by), may_train=by > 0)

    if not strayed:
        questions.earlier_guess(sheet, place.step)
    questions.ask(lab, sheet, place.step, own, settings, state)
    if place.step > 1:
        st.button(_("Back"), on_click=event(move, -1))
    if place.step < len(lesson.steps) or lesson.homework:
        reveals = lesson.steps[place.step - 1].choices and not lesson.homework
        st.button(_("Reveal") if reveals else _("Next"), key="next", type="primary", on_click=event(move, 1))
    if strayed:
        st.button(_("Reset the settings"), on_click=event(move, 0))
        small(_("This step does not hold for the present settings."))


def _become(lab: Lab, place: Place, id: str) -> None:
    set_student(id)
    go_to(lab, Place(place.name, 1, id))


def _close(lab: Lab) -> None:
    """A homework takes its data away with it, or closing it would show the answers."""
    place = tab().places.pop(lab.name, None)
    if any(
        each.homework and (each.lab, each.name) == (lab.name, place and place.name)
        for each in all_lessons()[0]
    ):
        change_to(opening(lab, None))
