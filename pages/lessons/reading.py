"""Read lesson files, and name the file and field of every mistake."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from core.errors import InputError, quote, quote_some
from core.i18n import LANGUAGES, _
from core.machine import ASSETS
from core.text import read_text

from ..frame.lab import Lab
from ..frame.settings import controls_of, link_name
from ..labs import LABS
from .expressions import facts_in
from .lesson import BLANK, Lesson, Step, Words, mistake, name_of

FORMAT = 2
NUMBER_FORMAT = re.compile(r"\+?,?(\.\d)?[efg%]?")
TEXT, NUMBER = (str, dict), (int, float)  # a text may be a table of languages
LESSON_FIELDS: dict[str, Any] = {"format": int, "lab": str, "title": TEXT, "homework": bool, "steps": list}
STEP_FIELDS: dict[str, Any] = {
    "say": TEXT,
    "set": dict,
    "vary": list,
    "choices": list,
    "claim": list,
    "train": bool,
    "ask": str,
    "answer": str,
    "tolerance": NUMBER,
    "goal": list,
    "may_change": list,
    "points": NUMBER,
}
EXPECTED = {
    int: _("it must be a whole number."),
    NUMBER: _("it must be a number."),
    str: _("it must be text."),
    TEXT: _("it must be text."),
    list: _("it must be a list."),
    dict: _("it must be a table."),
    bool: _("it must be true or false."),
}
Shelf = tuple[list[Lesson], dict[str, InputError]]  # the mistakes are by file


def all_lessons() -> Shelf:
    """The teacher's lessons and the bundled ones, and the mistakes in any that cannot be read."""
    folder = os.environ.get("CHALKLAB_LESSONS")
    own, mistakes = _read_folder(Path(folder), bundled=False) if folder else ([], {})
    lessons: dict[tuple[str, str], Lesson] = {}
    for lesson in own + _bundled()[0]:
        lessons.setdefault((lesson.lab, lesson.name), lesson)
    return list(lessons.values()), mistakes | _bundled()[1]


def find_lesson(lab: Lab, name: str) -> Lesson:
    lessons, mistakes = all_lessons()
    for lesson in lessons:
        if (lesson.lab, lesson.name) == (lab.name, name):
            _check_names(lesson, lab)
            return lesson
    for file, error in mistakes.items():
        if name_of(file) == name:
            raise InputError(error.message)
    raise InputError(_("There is no lesson {name} in this lab. Pick one from Lessons.", name=quote(name)))


@cache
def _bundled() -> Shelf:
    return _read_folder(ASSETS / "lessons", bundled=True)


def _read_folder(folder: Path, bundled: bool) -> Shelf:
    lessons, mistakes = [], {}
    for path in sorted(folder.glob("**/[!.]*.toml"), key=_in_order):
        try:
            lessons.append(_load(path, path.stat().st_mtime_ns, bundled))
        except InputError as error:
            mistakes[path.name] = error
        except OSError as error:
            mistakes[path.name] = mistake(path.name, 0, _("the file"), f"{error.strerror}.")
    return lessons, mistakes


def _in_order(path: Path) -> tuple[Path, str]:
    return path.parent, re.sub(r"^\d+", lambda digits: digits[0].zfill(9), path.name)  # 10 comes after 9


@lru_cache(maxsize=500)
def _load(path: Path, modified: int, bundled: bool) -> Lesson:
    return read_lesson(path.read_bytes(), path.name, bundled)


def read_lesson(data: bytes, file: str, bundled: bool = False) -> Lesson:
    try:
        top = tomllib.loads(read_text(data))
    except (ValueError, RecursionError) as error:
        raise mistake(file, 0, _("the file"), error.args[0]) from error
    _check_fields(file, 0, top, LESSON_FIELDS, required=["format", "lab", "title", "steps"])
    if not 1 <= top["format"] <= FORMAT:
        raise mistake(file, 0, "format", _("this Chalklab reads formats 1 to {newest}.", newest=FORMAT))
    if top["lab"] not in LABS:
        raise mistake(file, 0, "lab", _("use one of {names}.", names=", ".join(LABS)))
    if not top["steps"] or not all(isinstance(step, dict) for step in top["steps"]):
        raise mistake(file, 0, "steps", _("write at least one [[steps]] table."))
    steps = [_read_step(file, number, step, bundled) for number, step in enumerate(top["steps"], start=1)]
    title = _words(file, 0, "title", top["title"], bundled)
    return Lesson(file, top["lab"], title, steps, top.get("homework", False))


def _read_step(file: str, number: int, fields: dict[str, Any], bundled: bool) -> Step:
    _check_fields(file, number, fields, STEP_FIELDS, required=["say"])
    say = _words(file, number, "say", fields["say"], bundled)
    choices = [_words(file, number, "choices", choice, bundled) for choice in fields.get("choices", [])]
    step = replace(Step(**fields), say=say, choices=choices)
    for key, problem in _problems(step):
        raise mistake(file, number, key, problem)
    return step


def _problems(step: Step) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    for blank in BLANK.finditer(" ".join(step.say.versions.values())):
        if not NUMBER_FORMAT.fullmatch(blank[2] or ""):
            problem = _(
                "{blank} has a format that is not known. Use one such as .2f, .3g, .1e or .0%.",
                blank=blank[0],
            )
            found.append(("say", problem))
    for key, claims in (("claim", step.claim), ("goal", step.goal)):
        for claim in claims:
            if not isinstance(claim, str) or facts_in(claim, comparison=True) is None:
                found.append((key, _('{claim} is not of the form "steps < 100".', claim=quote(claim))))
    if not all(isinstance(table, dict) for table in step.vary):
        found.append(("vary", _("it must be a list of tables.")))
    if step.ask not in ("", "number", "word", "sentence"):
        found.append(("ask", _("use one of {names}.", names="number, word, sentence")))
    if sum(map(bool, (step.ask, step.choices, step.goal))) > 1:
        found.append(("ask", _("a step has only one of ask, choices and goal.")))
    if step.ask in ("number", "word"):
        if facts_in(step.answer, comparison=False) is None:
            found.append(("answer", _('give a fact or a sum of facts, such as "2 / steepest".')))
        elif step.answer.strip() in [
            blank[1] for blank in BLANK.finditer(" ".join(step.say.versions.values()))
        ]:
            found.append(("say", _("it prints the answer to its own question.")))
    elif step.answer and step.right_choice is None:
        found.append(("answer", _("it must be one of the step's choices.")))
    if step.goal and not step.may_change:
        found.append(("may_change", _("list the settings that a student may change to reach the goal.")))
    for key in ("tolerance", "points"):
        if not 0 <= getattr(step, key) <= 1_000:
            found.append((key, _("it must be from 0 to 1,000.")))
    return found


def _words(file: str, step: int, key: str, value: Any, bundled: bool) -> Words:
    versions = value if isinstance(value, dict) else {"en": value}
    if not versions or not all(isinstance(text, str) for text in versions.values()):
        raise mistake(file, step, key, _("put each text in quotation marks."))
    if not versions.keys() <= LANGUAGES.keys():
        raise mistake(file, step, key, _("the languages are {names}.", names=", ".join(LANGUAGES)))
    return Words(versions, bundled)


def _check_fields(
    file: str, step: int, fields: dict[str, Any], kinds: Mapping[str, Any], required: list[str]
) -> None:
    for name, value in fields.items():
        if name not in kinds:
            raise mistake(file, step, name, _("there is no such field. Use {names}.", names=", ".join(kinds)))
        if not isinstance(value, kinds[name]):
            raise mistake(file, step, name, EXPECTED[kinds[name]])
    for name in required:
        if name not in fields:
            raise mistake(file, step, name, _("it is missing."))


def _check_names(lesson: Lesson, lab: Lab) -> None:
    """The mistakes that only the lab can see: its settings, its data's columns and its facts."""
    known = [link_name(name) for name in controls_of(lab.settings)]
    settings = lab.settings()
    for number, step in enumerate(lesson.steps, start=1):
        settings = replace(settings, **lesson.parsed(step.set, lab.settings, number, "set"))
        for table in step.vary or [{}]:
            settings = replace(settings, **lesson.parsed(table, lab.settings, number, "vary"))
            try:
                lab.check(settings, lab.state())
            except InputError as error:
                raise mistake(lesson.file, number, "set", error.message) from error
        if any(name not in known for name in step.may_change):
            problem = _("there is no such setting. Use {names}.", names=", ".join(known))
            raise mistake(lesson.file, number, "may_change", problem)
        named = {
            "say": [blank[1] for blank in BLANK.finditer(" ".join(step.say.versions.values()))],
            "claim": [name for claim in step.claim for name in facts_in(claim, True) or []],
            "goal": [name for claim in step.goal for name in facts_in(claim, True) or []],
            "answer": facts_in(step.answer, False) or [] if step.ask else [],
        }
        for key, names in named.items():
            if unknown := [name for name in names if name not in lab.facts]:
                problem = _(
                    "{unknown} is not a fact of this lab. Use {names}.",
                    unknown=quote_some(unknown),
                    names=", ".join(lab.facts),
                )
                raise mistake(lesson.file, number, key, problem)
