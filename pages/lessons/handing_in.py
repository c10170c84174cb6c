"""The two ends of a homework: the student's ID, and handing in."""

import re
from collections.abc import Callable

import streamlit as st

from core.i18n import _, ngettext

from ..frame.events import event
from ..runtime import classroom, options
from ..runtime.tab import tab
from .hand_in import LONGEST_ID
from .sheet import Sheet


def ask_for_id(begin: Callable[[str], None]) -> None:
    def entered() -> None:
        begin(st.session_state["student"].strip())

    st.text_input(
        _("Student ID"),
        key="student",
        placeholder=_("Student ID"),
        label_visibility="collapsed",
        max_chars=LONGEST_ID,
        width=220,
        on_change=event(entered),
    )
    st.button(_("Begin"), type="primary", on_click=event(entered))


def hand_in_button(sheet: Sheet) -> None:
    if options.is_classroom() and not sheet.is_handed_in:
        st.button(_("Hand in"), type="primary", icon=":material/send:", on_click=event(_send, sheet))
        return
    st.download_button(
        _("Download your copy") if sheet.is_handed_in else _("Hand in: download the file"),
        sheet.hand_in().as_bytes(),
        re.sub(r"[^\w.-]", "_", f"{sheet.lesson.name}-{sheet.student}.json"),
        type="secondary" if sheet.is_handed_in else "primary",
        icon=":material/download:",
        on_click=event(sheet.put, "handed in", sheet.get("handed in") or "file"),
    )


def summary(sheet: Sheet) -> list[str]:
    """What the last page of a homework says."""
    if sheet.get("handed in") == "server":
        return [_("Your teacher has your answers. Go back to see how each one fared.")]
    if sheet.is_handed_in:
        return [_("Give the downloaded file to your teacher. Go back to see how each answer fared.")]
    steps = enumerate(sheet.lesson.steps, start=1)
    blank = [str(number) for number, step in steps if step.question and not sheet.get(number)]
    final = _("Once you hand in, your answers cannot be changed.")
    if not blank:
        return [_("Every question has an answer."), final]
    return [
        ngettext(
            "Step {steps} has no answer.", "Steps {steps} have no answer.", len(blank), steps=", ".join(blank)
        ),
        final,
    ]


def _send(sheet: Sheet) -> None:
    homework = f"{sheet.lesson.lab}/{sheet.lesson.name}"
    classroom.receive(homework, tab().workspace.name, sheet.student, sheet.hand_in().as_bytes())
    sheet.put("handed in", "server")
