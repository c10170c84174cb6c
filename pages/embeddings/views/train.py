"""Train: word2vec, one step at a time or on a whole text."""

from functools import partial
from types import ModuleType
from typing import Any

import streamlit as st

from ...frame.lab import View
from ...widgets import controls
from ..learning.runs import warm_up
from ..learning_state import TINY, TRAINED
from ..settings import Settings
from ..state import State
from . import one_step, whole_text


def _stage(settings: Settings) -> ModuleType:
    return one_step if settings.stage == "one_step" else whole_text


def show(settings: Settings, state: State) -> None:
    toolbar = st.container(horizontal=True, vertical_alignment="center", gap="small")
    with toolbar:
        controls.buttons(settings, "stage", labelled=False)
    _stage(settings).show(settings, state, toolbar)


VIEW = View[Settings, State](
    show,
    sidebar=lambda settings, state: _stage(settings).sidebar(settings, state),
    notebook=lambda settings, state: _stage(settings).notebook(settings, state),
    runs=(TINY, TRAINED),
    train=lambda settings, state: _stage(settings).start(settings, state),
    warm_up=partial(warm_up, Settings.dimensions),
)
FACTS: dict[str, Any] = one_step.FACTS | whole_text.FACTS
