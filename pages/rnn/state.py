"""The work that the character RNN lab keeps."""

from dataclasses import dataclass

from core.i18n import _

from ..runtime.kept import Kept, Kind
from ..runtime.state import chosen
from .training.state import MODEL, TrainingState


@dataclass(frozen=True)
class LoadedAbout:
    """A model's file says all there is to know about it."""


LOADED = Kind("loaded-character-model", LoadedAbout, _("Loaded character model"), suffix=".safetensors")


@dataclass(frozen=True)
class State(TrainingState):
    loaded: Kept[LoadedAbout] | None = chosen(LOADED)
    trained: Kept | None = chosen(MODEL)
