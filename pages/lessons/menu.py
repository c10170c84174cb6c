"""The ways into a lab's lessons."""

import streamlit as st

from core.i18n import _

from ..frame.events import event
from ..frame.lab import Lab
from ..runtime.tab import tab
from ..widgets.literal import in_markdown
from .lesson import Lesson
from .panel import begin
from .reading import all_lessons


def lessons_of(lab: str) -> list[Lesson]:
    """The beginners' lesson first, and homework last."""
    own = [lesson for lesson in all_lessons()[0] if lesson.lab == lab]
    return sorted(own, key=lambda lesson: (lesson.homework, not is_for_beginners(lesson)))


def is_for_beginners(lesson: Lesson) -> bool:
    return lesson.file.startswith("0-")


def show(lab: Lab) -> None:
    lessons = enumerate(lessons_of(lab.name), start=1)
    titles = {lesson.name: in_markdown(f"{number}. {lesson.title.now()}") for number, lesson in lessons}
    if titles:
        st.menu_button(
            _("Lessons"),
            list(titles),
            format_func=titles.__getitem__,
            key="lessons",
            icon=":material/school:",
            on_click=event(lambda: begin(lab, st.session_state["lessons"])),
        )


def offer_the_first(lab: Lab) -> None:
    """Until the visitor has taken it or turned it down."""
    here, record = tab(), f"offered/{lab.name}"
    first = next(filter(is_for_beginners, lessons_of(lab.name)), None)
    if first is None or here.presenting or here.places.get(lab.name) or record in here.workspace.records():
        return

    def decide(accepted: bool) -> None:
        here.workspace.set_record(record, {})
        if accepted:
            begin(lab, first.name)

    with st.container(key="first_visit", horizontal=True, gap="xsmall", width="content", wrap=False):
        label, help = _("New? Start here"), in_markdown(first.title.now())
        st.button(label, key="first_lesson", type="tertiary", help=help, on_click=event(decide, True))
        st.button("✕", key="no_lesson", type="tertiary", help=_("No, thanks"), on_click=event(decide, False))
