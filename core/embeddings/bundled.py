"""The vectors that come with Chalklab. scripts/train_vectors.py trains them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..i18n import _
from ..machine import ASSETS
from . import credit, storage
from .spelling import fold


@dataclass(frozen=True)
class Bundle:
    name: str  # of the text, and of the file
    credit: credit.Credit
    description: str
    has_it: str

    @property
    def path(self) -> Path:
        return ASSETS / f"{self.name}.safetensors"


BUNDLES = {
    "en": Bundle(
        "simplewiki",
        credit.WIKIPEDIA,
        _("These vectors come from Simple English Wikipedia."),
        _("The bundled English vectors have it."),
    ),
    "ja": Bundle(
        "aozora_modern",
        credit.AOZORA,
        _(
            "These vectors come from older Japanese literature, with words in their dictionary form. "
            "For modern words, try the table Multilingual MiniLM."
        ),
        _("The bundled Japanese vectors have it."),
    ),
    "zh": Bundle(
        "chinese_novels",
        credit.CHINESE_NOVELS,
        _(
            "These vectors come from classical Chinese novels, in simplified characters. "
            "For modern words, try the table Multilingual MiniLM."
        ),
        _("The bundled Chinese vectors have it."),
    ),
}


def having(word: str) -> str:
    """A sentence that names the bundled vectors with this word, or nothing."""
    languages = [language for language in BUNDLES if fold(word.strip()) in _words(language)]
    if languages == ["ja", "zh"]:
        return _("The bundled Japanese and Chinese vectors both have it.")
    return BUNDLES[languages[0]].has_it if languages else ""


@cache
def _words(language: str) -> frozenset[str]:
    return frozenset(storage.read(BUNDLES[language].path.read_bytes())["words"])
