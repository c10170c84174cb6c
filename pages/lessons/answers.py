"""Judge one answer. The page and the marking use this same code."""

import math
import re
import unicodedata
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..frame.lab import Lab
from ..frame.settings import controls_of, decode, link_name
from .expressions import evaluate
from .lesson import Step
from .places import facts_of

LONGEST_ANSWER = 2_000


def judge(lab: Lab, step: Step, settings: Any, state: Any, answer: str) -> bool | None:
    """`settings` are the step's own. None means that a person has to judge."""
    if not answer.strip():
        return False
    if step.question == "sentence":
        return None
    if step.question == "choice":
        return answer == str(step.right_choice)
    if step.question == "goal":
        facts = facts_of(lab, attempt(step, settings, answer), state)
        return all(evaluate(goal, facts) for goal in step.goal)
    right = evaluate(step.answer, facts_of(lab, settings, state))
    if step.question == "word":
        return _as_word(answer) == _as_word(str(right))
    given = as_number(answer)
    if given is None or isinstance(right, str):
        return False
    return abs(given - right) <= step.tolerance * abs(right) + 1e-12


def as_attempt(step: Step, settings: Any) -> str:
    """The answer to a goal is the settings that the student was free to choose."""
    chosen = {}
    for name, control in controls_of(type(settings)).items():
        if link_name(name) in step.may_change and getattr(settings, name) is not None:
            chosen[link_name(name)] = control.spell(getattr(settings, name))
    return urlencode(chosen)


def attempt(step: Step, settings: Any, answer: str) -> Any:
    chosen = {name: value for name, value in parse_qsl(answer, True) if name in step.may_change}
    return decode(type(settings), chosen, settings)[0]


def as_number(text: str) -> float | None:
    """A number as people type it: 1,234.5, 0,25, 25%, 1/4, 2.5e-1, with full-width digits or a real minus."""
    text = "".join(unicodedata.normalize("NFKC", text).replace("−", "-").replace("。", ".").split())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?%?", text):
        text = text.replace(",", "")
    top, is_fraction, bottom = text.replace(",", ".").removesuffix("%").partition("/")
    try:
        value = float(top) / float(bottom if is_fraction else 1)
    except (ValueError, ZeroDivisionError):
        return None
    if not math.isfinite(value):
        return None
    return value / 100 if text.endswith("%") else value


def _as_word(text: str) -> str:
    word = unicodedata.normalize("NFKC", text).casefold().strip()
    return word.strip("\"'“”‘’「」.。") or word
