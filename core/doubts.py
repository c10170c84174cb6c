"""What a reader had to guess, with the answers that settle it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .i18n import Message


@dataclass(frozen=True)
class Answer:
    label: str
    options: Mapping[str, Any]  # keywords of the reader; read with them, the file raises this doubt no more


class Doubt(Message):
    """A sentence that carries its answers. The first of them is the guess in use."""

    answers: tuple[Answer, ...]

    def __new__(cls, sentence: Message, answers: Iterable[Answer]) -> "Doubt":
        doubt = super().__new__(cls, sentence.source, sentence.fields)
        assert isinstance(doubt, Doubt)
        doubt.answers = tuple(answers)
        return doubt

    def __reduce__(self) -> tuple[Any, ...]:
        return Doubt, (Message(self.source, self.fields), self.answers)
