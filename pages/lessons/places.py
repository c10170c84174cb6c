"""A visitor's place in a lesson, and the settings that it implies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..frame.lab import Lab
from .expressions import Facts
from .lesson import Lesson


@dataclass(frozen=True)
class Place:
    name: str
    step: int = 1
    student: str = ""  # the ID that deals a homework's data; never in the link

    def in_link(self) -> dict[str, str]:
        return {"lesson": self.name, "step": str(self.step)}


def place_in_link(parameters: Mapping[str, str], student: str) -> Place | None:
    if "lesson" not in parameters:
        return None
    step = parameters.get("step", "")[:3]
    return Place(parameters["lesson"][:200], max(1, int(step)) if step.isdecimal() else 1, student)


def step_settings(lab: Lab, lesson: Lesson, step: int, student: str, example: Mapping[str, Any] = {}) -> Any:
    """A homework ignores the language's own example, so that it is marked the same in every language."""
    base = lab.settings() if lesson.homework else lab.settings(**example)
    return replace(base, **lesson.values(step, lab.settings, student))


def facts_of(lab: Lab, settings: Any, state: Any) -> Facts:
    return {name: partial(fact, settings, state) for name, fact in lab.facts.items()}
