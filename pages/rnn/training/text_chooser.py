"""The choice of a text, which Train and Compare share."""

from core import limits
from core.rnn.plan import require_trainable

from ...widgets.texts import TextSource, about_text, choose_text
from .results import OWN_TEXT
from .settings import TrainingSettings
from .state import TrainingState

TEXTS = TextSource(OWN_TEXT, most=limits.RNN_CHARACTERS, check=require_trainable)


def choose(settings: TrainingSettings, state: TrainingState) -> None:
    choose_text(settings, TEXTS, state.own_text)


def show_doubts(state: TrainingState) -> None:
    about_text(TEXTS, state.own_text)
