"""The work that Train and Compare keep, and the text that it was made from."""

from dataclasses import dataclass

from ...runtime.kept import Kept
from ...runtime.state import chosen, every
from ...widgets.kept_texts import TextAbout
from .results import CONTEST, MODEL, OWN_TEXT, ContestAbout, RunAbout
from .settings import TrainingSettings
from .source import SAMPLES, Source, split_of


@dataclass(frozen=True)
class TrainingState:
    own_text: Kept[TextAbout] | None = chosen(OWN_TEXT)
    own_texts: tuple[Kept[TextAbout], ...] = every(OWN_TEXT)
    runs: tuple[Kept[RunAbout], ...] = every(MODEL)
    contests: tuple[Kept[ContestAbout], ...] = every(CONTEST)


def source_of(settings: TrainingSettings, state: TrainingState) -> Source:
    """Where the visitor's own text is absent, the frame says that this is the default sample."""
    if settings.text == "own":
        return Source(own=state.own_text)
    return Source(settings.text)


def learned_from(run: Kept[RunAbout], state: TrainingState) -> str:
    """The text that a model was trained on. It is empty if that text has been deleted."""
    for source in [*map(Source, SAMPLES), *(Source(own=text) for text in state.own_texts)]:
        if source.identity == run.about.inputs.text:
            return split_of(source).text
    return ""
