"""The work that Train and Compare keep, and the text that it was made from."""

from dataclasses import dataclass

from ...runtime.kept import Kept
from ...runtime.state import every
from .results import CONTEST, MODEL, ContestAbout, RunAbout
from .settings import TrainingSettings
from .source import SAMPLES, Source, split_of


@dataclass(frozen=True)
class TrainingState:
    runs: tuple[Kept[RunAbout], ...] = every(MODEL)
    contests: tuple[Kept[ContestAbout], ...] = every(CONTEST)


def source_of(settings: TrainingSettings, state: TrainingState) -> Source:
    """Where the visitor's own text is absent, the frame says that this is the default sample."""
    if settings.text == "own":
        return Source()
    return Source(settings.text)


def learned_from(run: Kept[RunAbout], state: TrainingState) -> str:
    """The text that a model was trained on. It is empty if that text has been deleted."""
    for source in map(Source, SAMPLES):
        if source.identity == run.about.inputs.text:
            return split_of(source).text
    return ""
