"""The text that word2vec learns from."""

from dataclasses import dataclass

from core.embeddings.corpus import sentences
from core.embeddings.samples import teaching_corpus
from core.text import python_reference

from ...frame.settings import controls_of
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...widgets.kept_texts import TextAbout, read_kept
from ..learning_settings import LearningSettings

TEACHING = {"teaching": "en", "teaching-ja": "ja", "teaching-zh": "zh"}  # each with its language
OPENING = 3_000  # characters


@dataclass(frozen=True)
class TrainingText:
    sample: str = "teaching"
    own: Kept[TextAbout] | None = None

    @property
    def name(self) -> str:
        if self.own is not None:
            return self.own.name
        return controls_of(LearningSettings)["text"].options[self.sample]  # type: ignore[attr-defined]

    @property
    def identity(self) -> str:
        return self.sample if self.own is None else self.own.about.fingerprint

    @property
    def language(self) -> str | None:
        """Of a teaching text."""
        return TEACHING.get(self.sample) if self.own is None else None

    def read(self) -> str:
        if self.own is not None:
            return read_kept(self.own).text
        return teaching_corpus(self.language) if self.language else python_reference()


@cached
def opening(text: TrainingText) -> str:
    return text.read()[: 100 * OPENING].lstrip()[:OPENING]


def opening_lines(text: TrainingText) -> list[list[str]]:
    return sentences(opening(text))
