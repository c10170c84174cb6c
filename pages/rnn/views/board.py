"""What Inside, Gates and Memory share: the Prefix box over one picture that follows every keystroke."""

from collections.abc import Callable

import streamlit as st

from core.rnn.cells import GATES

from ...runtime.live import Event, Handler, Reply
from ...widgets import controls, html
from ...widgets.plot import markup
from ...widgets.plot_drawing import Drawing
from .. import prefix_box, sources
from ..settings import Settings
from ..state import State

Picture = Callable[[Settings, State], str]
KEY = "picture"


def _drawn(picture: Picture, settings: Settings, state: State) -> str:
    return picture(settings, state) if sources.prefix_of(settings, state) else html.notice(sources.EMPTY)


def step_code(settings: Settings, state: State) -> str:
    """Where the textbook has the step of the model in use."""
    cell = sources.model_of(settings, state).cell
    return f"gated_cells:{cell}_step" if cell in GATES else f"rnn:{cell}_step"


def reply(picture: Picture, settings: Settings, state: State, happened: Event) -> Reply:
    settings = prefix_box.entered(settings, happened)
    box = prefix_box.box(sources.prefix_of(settings, state))
    return Reply(settings, Drawing(parts={prefix_box.KEY: box, KEY: _drawn(picture, settings, state)}))


def top_row(
    settings: Settings, state: State, handler: Handler, choice: str = "", shown: Settings | None = None
) -> None:
    """The box, and beside it the buttons of the setting `choice`, as `shown` has it."""
    with st.container(key="top_row", horizontal=True, vertical_alignment="center"):
        prefix_box.show(settings, sources.prefix_of(settings, state), handler)
        if choice:
            controls.buttons(shown or settings, choice, labelled=False)


def show(picture: Picture, settings: Settings, state: State, handler: Handler) -> None:
    markup(_drawn(picture, settings, state), KEY, prefix_box.picked(settings), handler.on(settings))
