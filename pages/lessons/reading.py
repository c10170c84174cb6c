"""Read lesson files. docs/lessons.md describes the format."""

import operator
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from core.errors import InputError, quote, quote_some
from core.machine import ASSETS
from core.text import read_text

from ..frame.settings import controls_of, link_name
from ..labs import LABS
from ..widgets.literal import in_markdown

FORMAT = 2
Facts = Mapping[str, Callable[[], float | str]]
# {limit} or {limit:.3g}, but not the braces of LaTeX, as in x^{max} or \text{cost}.
BLANK = re.compile(r"(?<![\^_}a-z])\{([a-z][a-z_0-9]+)(?::(,?(?:\.\d)?[fg%]?))?\}")
CLAIM = re.compile(r"\s*([a-z]\w*)\s*(==|!=|<=|>=|<|>)\s*('[^']*'|-?\d+\.?\d*(?:e-?\d+)?|[a-z]\w*)\s*")
COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Step:
    say: str
    set: dict[str, Any] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)
    claim: list[str] = field(default_factory=list)
    train: bool = False
    answer: str = ""

    def text(self, facts: Facts) -> str:
        """`say` in Markdown, with its blanks filled from the live computation."""

        def fill(blank: re.Match[str]) -> str:
            value = facts[blank[1]]()
            if isinstance(value, str):
                return in_markdown(value)
            return format(value, blank[2] or ("," if isinstance(value, int) else ",.4g")).replace("-", "−")

        return BLANK.sub(fill, self.say)

    def broken_claims(self, facts: Facts) -> list[str]:
        def holds(claim: str) -> bool:
            name, sign, other = CLAIM.findall(claim)[0]
            left = facts[name]()
            right = facts[other]() if other in facts else other[1:-1] if other[0] == "'" else float(other)
            return isinstance(left, str) == isinstance(right, str) and COMPARE[sign](left, right)

        return [claim for claim in self.claim if not holds(claim)]


@dataclass(frozen=True)
class Lesson:
    file: str
    lab: str
    title: str
    steps: list[Step]

    @property
    def name(self) -> str:
        return re.sub(r"^\d+-", "", Path(self.file).stem)  # a leading number only sets the order

    def values(self, step: int, settings: type) -> dict[str, Any]:
        """The lab's settings at a step, counted from 1. Each step adds to those before it."""
        values = {}
        controls = {link_name(name): (name, control) for name, control in controls_of(settings).items()}
        for number, each in enumerate(self.steps[:step], start=1):
            for name, value in each.set.items():
                where = f"step {number}, set.{name}"
                if name not in controls:
                    raise _mistake(self.file, where, f"there is no such setting. Use {', '.join(controls)}.")
                try:
                    field_name, control = controls[name]
                    values[field_name] = control.parse(name, control.spell(value))
                except (InputError, TypeError) as error:
                    raise _mistake(self.file, where, str(error)) from error
        return values

    def check(self, settings: type, facts: Mapping[str, object]) -> None:
        self.values(len(self.steps), settings)
        for number, step in enumerate(self.steps, start=1):
            compared = [side for claim in step.claim for side in CLAIM.findall(claim)[0][::2]]
            named = {
                "say": [name for name, _ in BLANK.findall(step.say)],
                "claim": [
                    side for side in compared if not re.fullmatch(r"'.*'|-?\d+\.?\d*(e-?\d+)?", side, re.S)
                ],
            }
            for key, names in named.items():
                if unknown := [name for name in names if name not in facts]:
                    problem = f"{quote_some(unknown)} is not a fact of this lab. Use {', '.join(facts)}."
                    raise _mistake(self.file, f"step {number}, {key}", problem)


def all_lessons() -> tuple[list[Lesson], list[InputError]]:
    """The teacher's lessons and the bundled ones, and the mistakes in any that cannot be read."""
    own, mistakes = _read_folder(Path(folder)) if (folder := os.environ.get("CHALKLAB_LESSONS")) else ([], [])
    bundled, bundled_mistakes = _read_folder_once(ASSETS / "lessons")
    lessons: dict[tuple[str, str], Lesson] = {}
    for lesson in own + bundled:
        lessons.setdefault((lesson.lab, lesson.name), lesson)
    return list(lessons.values()), mistakes + bundled_mistakes


def _read_folder(folder: Path) -> tuple[list[Lesson], list[InputError]]:
    lessons, mistakes = [], []
    for path in sorted(folder.glob("**/[!.]*.toml")):
        try:
            lessons.append(_load(path, path.stat().st_mtime_ns))
        except InputError as mistake:
            mistakes.append(mistake)
        except OSError as error:
            mistakes.append(_mistake(path.name, "the file", f"{error.strerror}."))
    return lessons, mistakes


_read_folder_once = cache(_read_folder)  # only the teacher's folder changes while the server runs


@lru_cache(maxsize=500)
def _load(path: Path, modified: int) -> Lesson:
    return read_lesson(path.read_bytes(), path.name)


def read_lesson(data: bytes, file: str) -> Lesson:
    try:
        top = tomllib.loads(read_text(data))
    except (ValueError, RecursionError) as error:
        raise _mistake(file, "the file", str(error)) from error
    kinds = {"format": int, "lab": str, "title": str, "steps": list}
    _check_fields(file, "", top, kinds, required=list(kinds))
    if not 1 <= top["format"] <= FORMAT:
        raise _mistake(file, "format", f"this Chalklab reads format {FORMAT}.")
    if top["lab"] not in LABS:
        raise _mistake(file, "lab", f"use one of {', '.join(LABS)}.")
    if not top["steps"] or not all(isinstance(step, dict) for step in top["steps"]):
        raise _mistake(file, "steps", "write at least one [[steps]] table.")
    for number, step in enumerate(top["steps"], start=1):
        kinds = {"say": str, "set": dict, "choices": list, "claim": list, "train": bool, "answer": str}
        _check_fields(file, f"step {number}, ", step, kinds, required=["say"])
        if not all(isinstance(choice, str) for choice in step.get("choices", [])):
            raise _mistake(file, f"step {number}, choices", "put each choice in quotation marks.")
        for claim in step.get("claim", []):
            if not (isinstance(claim, str) and CLAIM.fullmatch(claim)):
                raise _mistake(
                    file, f"step {number}, claim", f'{quote(claim)} is not of the form "steps < 100".'
                )
    return Lesson(file, top["lab"], top["title"], [Step(**step) for step in top["steps"]])


def _check_fields(
    file: str, where: str, fields: dict[str, Any], kinds: Mapping[str, type], required: list[str]
) -> None:
    described = {int: "a whole number", str: "text", list: "a list", dict: "a table", bool: "true or false"}
    for name, value in fields.items():
        if name not in kinds:
            raise _mistake(file, where + name, f"there is no such field. Use {', '.join(kinds)}.")
        if not isinstance(value, kinds[name]):
            raise _mistake(file, where + name, f"it must be {described[kinds[name]]}.")
    for name in required:
        if name not in fields:
            raise _mistake(file, where + name, "it is missing.")


def _mistake(file: str, where: str, problem: str) -> InputError:
    return InputError(f"Lesson {file}, {where}: {problem}")
