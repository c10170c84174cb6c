"""The visitor's work, as the embeddings lab sees it."""

from dataclasses import dataclass
from typing import Any

from ..runtime.kept import Kept
from ..runtime.state import chosen, every, newest
from .kinds import HALF, ORIGINALS, QUESTIONS, UPLOAD, HalfAbout, NoFacts, OriginalsAbout, UploadAbout
from .learning_state import TRAINED, LearningState


@dataclass(frozen=True)
class State(LearningState):
    upload: Kept[UploadAbout] | None = chosen(UPLOAD)
    half: Kept[HalfAbout] | None = newest(HALF)
    originals: tuple[Kept[OriginalsAbout], ...] = every(ORIGINALS)
    trained: Kept[Any] | None = chosen(TRAINED)
    questions: Kept[NoFacts] | None = chosen(QUESTIONS)
