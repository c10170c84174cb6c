"""Characters to numbers and back."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from icu4py.breakers import WordBreaker

UNKNOWN = -1


def normalise(text: str) -> str:
    """One spelling for each character, so that a typed é equals the é of a file."""
    whole = text.encode("utf-8", "replace").decode()  # drops halves of surrogate pairs
    return unicodedata.normalize("NFC", whole).replace("\r\n", "\n")


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)


def count_words(text: str) -> int:
    """How many different words the text has, whatever their case, by Unicode's rules for word boundaries."""
    segments = set(WordBreaker("\n".join(set(text.lower().split())), "und"))
    return sum(any(map(str.isalnum, segment)) for segment in segments)


@dataclass(frozen=True)
class Alphabet:
    characters: str  # distinct, in code point order

    @classmethod
    def of(cls, text: str) -> "Alphabet":
        return cls("".join(map(chr, np.flatnonzero(np.bincount(code_points(text))))))

    def __len__(self) -> int:
        return len(self.characters)

    @cached_property
    def _places(self) -> np.ndarray:
        """For each code point. The last entry stands for all that are larger."""
        codes = code_points(self.characters)
        places = np.full(int(codes.max()) + 2, UNKNOWN)
        places[codes] = np.arange(len(codes))
        return places

    def encode(self, text: str) -> np.ndarray:
        """Each character's place in the alphabet, or UNKNOWN."""
        return self._places.take(code_points(text), mode="clip")

    def missing_from(self, text: str) -> list[str]:
        return [character for character in dict.fromkeys(text) if character not in self.characters]
