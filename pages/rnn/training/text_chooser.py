"""The sidebar's choice of a text, which Train and Compare share."""

from ...widgets import controls
from ..settings import Settings
from ..state import State


def show(settings: Settings, state: State) -> None:
    controls.select(settings, "text")
