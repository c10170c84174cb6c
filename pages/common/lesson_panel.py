"""Play a lesson above the lab: it sets the controls, asks, and then reveals."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from core.errors import InputError, quote

from .controls import Controls
from .lessons import Facts, Lesson, NotReady, all_lessons
from .literal import in_markdown
from .visitor import state
from .words import showing_errors, small


@dataclass
class Place:
    name: str
    step: int = 1
    earlier_guess: str | None = None  # at the step before
    guess: str | None = None


@dataclass
class Places:
    by_lab: dict[str, Place] = field(default_factory=dict)


@dataclass(frozen=True)
class LessonPanel:
    controls: Controls
    facts: Facts
    train: Callable[[], None] | None

    @property
    def place(self) -> Place | None:
        return state(Places).by_lab.get(self.controls.lab)

    def go_to(self, name: str, step: int = 1, may_train: bool = False) -> None:
        guess = self.place.guess if self.place and step > self.place.step else None
        place = state(Places).by_lab[self.controls.lab] = Place(name, step, guess)
        try:
            lesson = self._lesson(name)
            place.step = step = min(max(1, step), len(lesson.steps))
            self.controls.replace_all(lesson.values(step, self.controls))
            if may_train and self.train and lesson.steps[step - 1].train:
                self.train()
        except InputError:
            pass  # `show` meets the same mistake, and says so in the right place

    def close(self) -> None:
        state(Places).by_lab.pop(self.controls.lab, None)

    def menu(self) -> None:
        own = [lesson for lesson in all_lessons()[0] if lesson.lab == self.controls.lab]
        lessons = {lesson.name: f"{number}. {lesson.title}" for number, lesson in enumerate(own, start=1)}
        if not lessons:
            return
        st.menu_button(
            "Lessons",
            list(lessons),
            format_func=lambda name: in_markdown(lessons[name]),
            key="lessons",
            icon=":material/school:",
            on_click=lambda: self.go_to(st.session_state["lessons"]),
        )

    def show(self) -> None:
        place = self.place
        if place is None:
            return
        with st.container(key="lesson", gap="xsmall"):
            st.html("<style>html:root { --ck-lesson: 1; }</style>")  # pictures shrink to make room
            text, buttons = (
                st.container(gap="xsmall"),
                st.container(horizontal=True, vertical_alignment="center"),
            )
            with text, showing_errors():
                lesson = self._lesson(place.name)
                place.step = min(place.step, len(lesson.steps))
                strayed = self._say(lesson, place)
                with buttons:
                    self._buttons(lesson, place, strayed)
            buttons.button(
                "Close", type="tertiary", on_click=self.close, help="Leave the lesson; keep the settings."
            )

    def _say(self, lesson: Lesson, place: Place) -> bool:
        """True if the visitor's changes have made the step untrue."""
        step = lesson.steps[place.step - 1]
        title = f"**{in_markdown(lesson.title)}** ({place.step}/{len(lesson.steps)}) &ensp;"
        try:
            text, strayed = step.text(self.facts), bool(step.broken_claims(self.facts))
        except NotReady:
            text, strayed = (
                "The answer appears after training. If that has not started, press Train below.",
                False,
            )
        st.markdown(title + text)
        small("With the present settings, this step's conclusion does not hold." * strayed)
        return strayed

    def _buttons(self, lesson: Lesson, place: Place, strayed: bool) -> None:
        def move(label: str, by: int, primary: bool = False) -> None:
            arguments = (place.name, place.step + by, by > 0)
            st.button(label, type="primary" if primary else "secondary", on_click=self.go_to, args=arguments)

        choices = lesson.steps[place.step - 1].choices
        if place.earlier_guess:
            small(f"You guessed: {place.earlier_guess}")
        key = f"guess-{place.name}-{place.step}"
        place.guess = (
            st.pills("Your guess", choices, key=key, label_visibility="collapsed") if choices else None
        )
        if strayed:
            move("Reset the settings", 0)
        if place.step > 1:
            move("Back", -1)
        if place.step < len(lesson.steps):
            move("Reveal" if choices else "Next", 1, primary=True)

    def _lesson(self, name: str) -> Lesson:
        lessons, mistakes = all_lessons()
        for lesson in lessons:
            if (lesson.lab, lesson.name) == (self.controls.lab, name):
                lesson.check(self.controls, self.facts)
                return lesson
        own = [mistake for mistake in mistakes if f"{name}.toml" in str(mistake)]
        raise (
            own[0]
            if own
            else InputError(f"There is no lesson {quote(name)} in this lab. Pick one from Lessons.")
        )
