"""The part of the lesson panel that takes an answer and says how it fared."""

from contextlib import suppress
from typing import Any

import streamlit as st

from core.errors import InputError, quote
from core.i18n import _, language

from ..frame.events import event
from ..frame.lab import Lab
from ..runtime import classroom, options
from ..runtime.tab import tab
from ..widgets.html import escaped
from ..widgets.literal import in_markdown
from ..widgets.numerals import number
from ..widgets.words import small
from .answers import LONGEST_ANSWER, as_attempt, as_number, judge
from .sheet import Sheet


def verdict(sentence: str, is_right: bool) -> None:
    sign, kind = ("✓", "right") if is_right else ("✗", "wrong")
    st.html(f'<p class="ck-verdict ck-{kind}" role="status">{sign} {escaped(sentence)}</p>', width="content")


def earlier_guess(sheet: Sheet, number: int) -> None:
    """After Reveal. The step's own text is the reason."""
    if number < 2 or sheet.lesson.homework or not sheet.get(number - 1):
        return
    step = sheet.lesson.steps[number - 2]
    guesses = {str(place): quote(choice.now(), 60) for place, choice in enumerate(step.choices)}
    guess = guesses.get(sheet.get(number - 1))
    if guess is None:
        return
    if step.right_choice is None:
        small(_("You guessed {guess}.", guess=guess))
    elif guess == guesses[str(step.right_choice)]:
        verdict(_("Right: {guess}.", guess=guess), True)
    else:
        verdict(_("Not {guess}, but {right}.", guess=guess, right=guesses[str(step.right_choice)]), False)


def ask(lab: Lab, sheet: Sheet, number: int, own: Any, settings: Any, state: Any) -> None:
    """`own` are the step's settings, and `settings` those on the page now."""
    step = sheet.lesson.steps[number - 1]
    if step.choices:
        _choices(sheet, number)
    elif step.ask:
        _box(sheet, number)
    if step.goal and not sheet.is_handed_in:
        reached = _is_right(lab, sheet, number, own, state, as_attempt(step, settings))
        verdict(_("Goal reached.") if reached else _("Not there yet."), bool(reached))
    elif step.question and not sheet.is_open(number) and (sheet.lesson.homework or step.ask):
        is_right = _is_right(lab, sheet, number, own, state, sheet.get(number))
        if is_right is not None:
            verdict(_("Right.") if is_right else _("Not right."), is_right)


def note_attempt(lab: Lab, sheet: Sheet, number: int, own: Any, settings: Any, state: Any) -> None:
    """On leaving a goal's step. A goal that was reached is not lost by a later, worse try."""
    step = sheet.lesson.steps[number - 1]
    if step.goal and not sheet.is_handed_in:
        now = as_attempt(step, settings)
        was_reached = _is_right(lab, sheet, number, own, state, sheet.get(number))
        if not was_reached or _is_right(lab, sheet, number, own, state, now):
            sheet.put(number, now)


def _is_right(lab: Lab, sheet: Sheet, number: int, own: Any, state: Any, answer: str) -> bool | None:
    try:
        return judge(lab, sheet.lesson.steps[number - 1], own, state, answer)
    except InputError:
        return False


def _choices(sheet: Sheet, number: int) -> None:
    lesson, key = sheet.lesson, f"guess-{sheet.key}-{number}-{language()}"
    labels = {
        str(place): in_markdown(choice.now()) for place, choice in enumerate(lesson.steps[number - 1].choices)
    }

    def picked() -> None:
        guess = st.session_state[key]
        sheet.put(number, guess or "")
        if guess and options.is_classroom() and not lesson.homework:
            with suppress(InputError):  # the tally is no reason to stop a lesson
                classroom.record_guess(lesson.lab, lesson.name, number, tab().workspace.name, int(guess))

    st.pills(
        _("Your guess"),
        list(labels),
        default=sheet.get(number) if sheet.get(number) in labels else None,
        format_func=labels.__getitem__,
        key=key,
        label_visibility="collapsed",
        disabled=sheet.is_handed_in,
        on_change=event(picked),
    )


def _box(sheet: Sheet, step: int) -> None:
    kind, key = sheet.lesson.steps[step - 1].ask, f"answer-{sheet.key}-{step}"
    hints = {"number": _("A number"), "word": _("A word"), "sentence": _("A sentence or two")}

    def typed() -> None:
        text = st.session_state[key].strip()[:LONGEST_ANSWER]
        if kind == "number" and text and as_number(text) is None:
            raise InputError(_("{text} is not a number. Write one such as 0.25.", text=quote(text)))
        sheet.put(step, text)

    st.text_input(
        _("Your answer"),
        sheet.get(step),
        key=key,
        placeholder=hints[kind],
        label_visibility="collapsed",
        autocomplete="off",
        width="stretch" if kind == "sentence" else 220,
        disabled=sheet.is_handed_in,
        on_change=event(typed),
    )
    value = as_number(sheet.get(step)) if kind == "number" else None
    if value is not None and sheet.is_open(step):
        small(_("Saved as {value}.", value=number(value, 8)))
