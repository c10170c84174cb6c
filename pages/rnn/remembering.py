"""What Memory measures, for the page, its facts and its notebook."""

import numpy as np

from core.rnn.influence import gradient_by_distance, influence
from core.rnn.model import CharacterModel
from core.rnn.reading import Reading
from core.rnn.storage import bundled_model

from ..runtime.memory import cached
from . import sources
from .settings import Settings
from .state import State

SHOWN, ROWS = 60, 12  # characters and units of the heat map


@cached
def gradient_sizes(model: CharacterModel, text: str) -> np.ndarray:
    return gradient_by_distance(sources.reading(model, text))


@cached
def influences(model: CharacterModel, text: str) -> np.ndarray:
    return influence(sources.reading(model, text))


def is_a_twin(model: CharacterModel) -> bool:
    return any(model is bundled_model(name) for name in sources.TWINS)


def text_for_twins(settings: Settings, state: State) -> str:
    """They know only Shakespeare, so they leave another model's prefix to that model."""
    if is_a_twin(sources.model_of(settings, state)):
        return sources.prefix_of(settings, state)
    return sources.HAMLET


def wipe_after(settings: Settings, text: str) -> int:
    return settings.wipe if 0 < settings.wipe <= len(text) else max(1, len(text) - 2)


def steadiest_units(reading: Reading) -> list[int]:
    """Units that range widely but change slowly come first: they are the ones that hold something."""
    H = np.array([state["H"] for state in reading.states[-SHOWN - 1 :]])
    return np.argsort(np.abs(np.diff(H, axis=0)).mean(axis=0) - H.std(axis=0)).tolist()


def unit(settings: Settings, reading: Reading) -> int:
    """Counted from 1."""
    if 0 < settings.unit <= reading.model.hidden_units:
        return settings.unit
    return steadiest_units(reading)[0] + 1


def units_shown(settings: Settings, reading: Reading) -> list[int]:
    """The heat map's rows, counted from 1, with the chosen unit among them."""
    units = [each + 1 for each in steadiest_units(reading)[:ROWS]]
    if unit(settings, reading) not in units:
        units[-1] = unit(settings, reading)
    return units
