"""The character RNN lab, put together."""

from ..frame.lab import Lab
from . import choosing
from .settings import Settings
from .state import State
from .training.settings import OPENINGS
from .views import compare, gates, inside, memory, predict, train

VIEWS = {
    "predict": predict,
    "inside": inside,
    "gates": gates,
    "memory": memory,
    "train": train,
    "compare": compare,
}

LAB = Lab(
    "rnn",
    Settings,
    State,
    views={name: module.VIEW for name, module in VIEWS.items()},
    facts={name: fact for module in VIEWS.values() for name, fact in module.FACTS.items()},
    sidebar=choosing.sidebar,
    sidebar_settings=("model",),
    openings={
        "ja": {**OPENINGS["ja"], "model": "soseki"},
        "zh": {**OPENINGS["zh"], "model": "tang-poems"},
    },
)
