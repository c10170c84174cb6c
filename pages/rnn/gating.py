"""Which gate and which unit the settings mean, for the model in use."""

import numpy as np

from core.rnn.cells import GATES
from core.rnn.model import CharacterModel

from ..runtime.memory import cached
from . import sources
from .settings import Settings

FORCED = {"shut": 0.0, "open": 1.0}


def gate(settings: Settings, model: CharacterModel) -> str:
    """A gate that this kind of cell lacks means its first."""
    names = [name.removesuffix("_gate") for name in GATES[model.cell]]
    return settings.gate if settings.gate in names else names[0]


def forced(settings: Settings, model: CharacterModel) -> dict[str, float]:
    if settings.force == "free":
        return {}
    return {f"{gate(settings, model)}_gate": FORCED[settings.force]}


def unit(settings: Settings, model: CharacterModel) -> int:
    """Counted from 1. Unless one is chosen, it is the one whose gates move most on a fixed text."""
    if 0 < settings.unit <= model.hidden_units:
        return settings.unit
    return _liveliest_unit(model)


@cached
def _liveliest_unit(model: CharacterModel) -> int:
    reading = sources.reading(model, model.prefix[:100] or model.alphabet.characters[:100])
    spreads = [reading.over_time(name).std(axis=0) for name in GATES[model.cell]]
    return int(np.prod(spreads, axis=0).argmax()) + 1
