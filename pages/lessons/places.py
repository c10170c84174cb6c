"""A visitor's place in a lesson, and the settings that it implies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core.errors import InputError, quote
from core.i18n import _

from ..frame.lab import Lab
from .reading import Facts, Lesson, all_lessons


@dataclass(frozen=True)
class Place:
    name: str
    step: int = 1
    guess: str | None = None  # at the step before

    def in_link(self) -> dict[str, str]:
        return {"lesson": self.name, "step": str(self.step)}


def place_in_link(parameters: Mapping[str, str]) -> Place | None:
    if "lesson" not in parameters:
        return None
    step = parameters.get("step", "")[:3]
    return Place(parameters["lesson"][:200], max(1, int(step)) if step.isdecimal() else 1)


def find_lesson(lab: Lab, name: str) -> Lesson:
    lessons, mistakes = all_lessons()
    for lesson in lessons:
        if (lesson.lab, lesson.name) == (lab.name, name):
            lesson.check(lab.settings, lab.facts)
            return lesson
    for mistake in mistakes:
        if f"{name}.toml" in str(mistake):
            raise mistake
    raise InputError(_("There is no lesson {name} in this lab. Pick one from Lessons.", name=quote(name)))


def lesson_settings(lab: Lab, place: Place, base: Any) -> Any:
    return replace(base, **find_lesson(lab, place.name).values(place.step, lab.settings))


def facts_of(lab: Lab, settings: Any, state: Any) -> Facts:
    return {name: partial(fact, settings, state) for name, fact in lab.facts.items()}
