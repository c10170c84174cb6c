"""A visitor's answers to one lesson. A homework's are kept in the workspace, and a lesson's in the tab."""

from dataclasses import dataclass

import streamlit as st

from ..runtime.tab import tab
from .hand_in import HandIn
from .lesson import Lesson, same_student

STUDENT = "homework/student"


def student() -> str:
    return tab().workspace.records().get(STUDENT, {}).get("id", "")


def set_student(id: str) -> None:
    tab().workspace.set_record(STUDENT, {"id": id} if id else None)


@dataclass(frozen=True)
class Sheet:
    lesson: Lesson
    student: str

    @property
    def key(self) -> str:
        return f"homework/{self.lesson.lab}/{self.lesson.name}/{same_student(self.student)}"

    def get(self, name: int | str) -> str:
        """The answer to a step, or a fact about the sheet."""
        return self._entries().get(str(name), "")

    def put(self, name: int | str, text: str) -> None:
        entries = self._entries() | {str(name): text}
        if self.lesson.homework:
            tab().workspace.set_record(self.key, entries)
        else:
            st.session_state[self.key] = entries

    def clear(self) -> None:
        st.session_state.pop(self.key, None)

    @property
    def is_handed_in(self) -> bool:
        return bool(self.get("handed in"))

    def is_open(self, step: int) -> bool:
        """A homework's answers can be changed until it is handed in; a lesson's are judged at once."""
        return not self.is_handed_in if self.lesson.homework else not self.get(step)

    def hand_in(self) -> HandIn:
        steps = self.lesson.steps
        answers = [self.get(number) for number in range(1, len(steps) + 1)]
        return HandIn(
            self.lesson.lab, self.lesson.name, self.student, [step.question for step in steps], answers
        )

    def _entries(self) -> dict[str, str]:
        source = tab().workspace.records() if self.lesson.homework else st.session_state
        return source.get(self.key, {})
