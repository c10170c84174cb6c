"""What is kept of the runs in Train and Not word2vec."""

from dataclasses import dataclass

from core.embeddings.one_step import TinySettings
from core.embeddings.word2vec import Word2VecSettings
from core.i18n import _
from core.tables import ReadOptions

from ..runtime.kept import Kept, Kind
from ..runtime.state import chosen, every
from ..widgets.kept_texts import TextAbout

Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Replay:
    """Where a few words were on a plane, as the training went on."""

    words: tuple[str, ...]
    epochs: tuple[float, ...]
    places: tuple[Points, ...]  # for each of the epochs
    losses: Points  # (epoch, loss)
    paired: bool = False  # the words come two by two, such as man and woman


@dataclass(frozen=True)
class TinyAbout:
    inputs: TinySettings
    replay: Replay


@dataclass(frozen=True)
class TrainInputs:
    text: str  # a sample's name, or the fingerprint of the visitor's text
    settings: Word2VecSettings


@dataclass(frozen=True)
class TrainedAbout:
    inputs: TrainInputs
    replay: Replay
    words_read: int
    min_count: int
    epochs: int
    finished: bool


@dataclass(frozen=True)
class LabelledAbout:
    options: ReadOptions


@dataclass(frozen=True)
class ExperimentInputs:
    texts: str  # the language of the made-up reviews, or a table's digest
    seed: int
    columns: tuple[str, str] | None = None  # of the texts and the labels
    options: ReadOptions | None = None


@dataclass(frozen=True)
class FindingsAbout:
    inputs: ExperimentInputs


OWN_TEXT = Kind("word2vec-text", TextAbout, _("Text for word2vec"), ".txt")
TINY = Kind("word2vec-tiny", TinyAbout, _("One step's run"), ".safetensors", single=True)
TRAINED = Kind("word2vec", TrainedAbout, _("Trained vectors"), ".safetensors")
LABELLED = Kind("labelled-texts", LabelledAbout, _("Labelled texts"))
FINDINGS = Kind("objectives", FindingsAbout, _("Not word2vec's results"), ".safetensors")


@dataclass(frozen=True)
class LearningState:
    own_text: Kept[TextAbout] | None = chosen(OWN_TEXT)
    tiny_runs: tuple[Kept[TinyAbout], ...] = every(TINY)
    training_runs: tuple[Kept[TrainedAbout], ...] = every(TRAINED)
    labelled: Kept[LabelledAbout] | None = chosen(LABELLED)
    findings: tuple[Kept[FindingsAbout], ...] = every(FINDINGS)
