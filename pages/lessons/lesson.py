"""A lesson and its steps. docs/lessons.md describes the file."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.i18n import Source, _, language, translate

from ..frame.settings import Number, controls_of, link_name
from ..widgets.literal import in_markdown
from .expressions import Facts, evaluate

# {limit} or {limit:.3g}, but not the braces of LaTeX, as in x^{max} or \text{cost}.
BLANK = re.compile(r"(?<![\^_}a-z])\{([a-z][a-z_0-9]+)(?::([^{}]*))?\}")


@dataclass(frozen=True)
class Words:
    """A text in one language or several. A bundled lesson's other languages are in the catalogues."""

    versions: Mapping[str, str]
    bundled: bool = False

    @property
    def original(self) -> str:
        return self.versions.get("en") or next(iter(self.versions.values()))

    def now(self) -> str:
        if language() in self.versions:
            return self.versions[language()]
        return Source(self.original, context="lesson").template(None) if self.bundled else self.original


@dataclass(frozen=True)
class Step:
    say: Words
    set: dict[str, Any] = field(default_factory=dict)
    vary: list[dict[str, Any]] = field(default_factory=list)  # a student's ID picks one of these
    choices: list[Words] = field(default_factory=list)
    claim: list[str] = field(default_factory=list)
    train: bool = False
    ask: str = ""  # "number", "word" or "sentence"
    answer: str = ""  # one of the choices, or an expression in the facts
    tolerance: float = 0.01
    goal: list[str] = field(default_factory=list)
    may_change: list[str] = field(default_factory=list)
    points: float = 1

    @property
    def question(self) -> str:
        """What the step asks for: a "number", "word", "sentence", "choice" or "goal", or nothing."""
        if self.goal:
            return "goal"
        return "choice" if self.choices and self.answer else self.ask

    @property
    def right_choice(self) -> int | None:
        places = (
            place for place, choice in enumerate(self.choices) if self.answer in choice.versions.values()
        )
        return next(places, None)

    def text(self, facts: Facts) -> str:
        """`say` in Markdown, with its blanks filled from the live computation."""

        def fill(blank: re.Match[str]) -> str:
            value = facts[blank[1]]()
            if isinstance(value, str):
                return in_markdown(translate(value))
            if math.isnan(value):
                raise InputError(_("These settings give {name} no value.", name=blank[1]))
            return format(value, blank[2] or ("," if isinstance(value, int) else ",.4g")).replace("-", "−")

        return BLANK.sub(fill, self.say.now())

    def broken_claims(self, facts: Facts) -> list[str]:
        return [claim for claim in self.claim if not evaluate(claim, facts)]


@dataclass(frozen=True)
class Lesson:
    file: str
    lab: str
    title: Words
    steps: list[Step]
    homework: bool = False

    @cached_property
    def name(self) -> str:
        return name_of(self.file)

    def values(self, step: int, settings: type, student: str = "") -> dict[str, Any]:
        """The lab's settings at a step, counted from 1. Each step adds to those before it."""
        values: dict[str, Any] = {}
        seed = controls_of(settings).get("seed")
        if self.homework and isinstance(seed, Number):
            values["seed"] = self._draw(student, 0) % (int(seed.high) + 1)
        for number, each in enumerate(self.steps[:step], start=1):
            values |= self.parsed(each.set, settings, number, "set")
            if each.vary:
                picked = each.vary[self._draw(student, number) % len(each.vary)]
                values |= self.parsed(picked, settings, number, "vary")
        return values

    def parsed(self, table: Mapping[str, Any], settings: type, step: int, key: str) -> dict[str, Any]:
        fields, values = {link_name(name): name for name in controls_of(settings)}, {}
        for name, value in table.items():
            if name not in fields:
                problem = _("there is no such setting. Use {names}.", names=", ".join(fields))
                raise mistake(self.file, step, f"{key}.{name}", problem)
            control = controls_of(settings)[fields[name]]
            try:
                values[fields[name]] = control.parse(
                    name, value if isinstance(value, str) else control.spell(value)
                )
            except InputError as error:
                raise mistake(self.file, step, f"{key}.{name}", error.message) from error
            except (TypeError, ValueError) as error:
                raise mistake(
                    self.file, step, f"{key}.{name}", _("this is the wrong kind of value.")
                ) from error
        return values

    def _draw(self, student: str, step: int) -> int:
        """Part of the hand-in format: marking must deal a student the same data in every later version."""
        digest = hashlib.sha256(f"{self.name}/{step}/{same_student(student)}".encode()).digest()
        return int.from_bytes(digest[:8], "big")


def same_student(student: str) -> str:
    """One ID, whatever its letter case, letter width and spacing."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def name_of(file: str) -> str:
    return re.sub(r"^\d+-", "", Path(file).stem)  # a leading number only sets the order


def mistake(file: str, step: int, key: str, problem: str) -> InputError:
    where = _("step {step}, {field}", step=step, field=key) if step else key
    return InputError(_("Lesson {file}, {where}: {problem}", file=file, where=where, problem=problem))
