"""What a visitor must know before looking at a view: refusals, absent work, and runs elsewhere in the lab."""

from typing import Any

import streamlit as st

from core.i18n import _

from ..runtime import runs
from ..runtime.kept import Kind
from ..runtime.state import kinds_of
from ..runtime.tab import tab
from ..widgets import training
from ..widgets.words import remark
from . import shell
from .lab import Lab
from .settings import kept_controls


def show(lab: Lab, settings: Any) -> None:
    with st.container(key="remarks", gap="xsmall"):
        shell.trouble()
        if tab().about_the_link:
            remark(tab().about_the_link)
        for sentences in _absent_work(lab, settings):
            remark(*sentences)
        for kind in _elsewhere(lab, settings):
            training.reminder(settings, kind)


def grounds(lab: Lab, settings: Any) -> object:
    """The remarks stay true while this stays the same."""
    here = tab()
    others = (runs.run_of(here.workspace, kind) for kind in _elsewhere(lab, settings))
    return (
        here.refusal,
        here.workspace.problem,
        here.about_the_link,
        _absent_work(lab, settings),
        [run and run.active for run in others],
    )


def _elsewhere(lab: Lab, settings: Any) -> list[Kind]:
    return [kind for kind in kinds_of(lab.state) if kind not in lab.views[settings.view].runs]


def _absent_work(lab: Lab, settings: Any) -> list[tuple[str, ...]]:
    absent: list[tuple[str, ...]] = []
    for name, control in kept_controls(lab.settings).items():
        id = getattr(settings, name)
        if not control.applies(settings) or settings.view not in (control.views or lab.views):
            continue
        if any(row.id == id for row in tab().workspace.rows()):
            continue
        if id is not None:
            missing = _(
                "This link names work that is not in this browser: it is someone else's, or was deleted."
            )
            absent.append((missing, control.absent))
        elif control.absent:
            absent.append((control.absent,))
    return absent
