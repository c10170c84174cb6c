"""The embeddings lab, put together."""

from ..frame.lab import Lab
from . import chooser, facts, map_colours
from .learning_settings import LEARNING_OPENINGS
from .settings import BUNDLED, Settings
from .state import State
from .views import analogies, layer, objectives, train
from .views import map as word_map

LAB = Lab(
    "embeddings",
    Settings,
    State,
    views={
        "map": word_map.VIEW,
        "analogies": analogies.VIEW,
        "layer": layer.VIEW,
        "train": train.VIEW,
        "objectives": objectives.VIEW,
    },
    facts={**facts.FACTS, **layer.FACTS, **train.FACTS, **objectives.FACTS},
    sidebar=chooser.sidebar,
    sidebar_settings=("vectors", "first"),
    above=chooser.above,
    check=map_colours.check_column,
    openings={
        language: {"vectors": name, **LEARNING_OPENINGS.get(language, {})}
        for name, language in BUNDLED.items()
    },
)
