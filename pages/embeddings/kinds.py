"""The kinds of work that the embeddings lab keeps, besides what it trains."""

from dataclasses import dataclass

from core.i18n import _

from ..runtime.kept import Kind


@dataclass(frozen=True)
class UploadAbout:
    first_words: int | None = None  # how many were asked for, if not the whole file


@dataclass(frozen=True)
class HalfAbout:
    holds: str  # "labels" or "numbers"
    numbered: str | None = None  # the id of the upload that shows these numbers until their labels come


@dataclass(frozen=True)
class OriginalsAbout:
    upload: str  # the id of the vectors that were read from these files, with a doubt


@dataclass(frozen=True)
class NoFacts:
    pass


UPLOAD = Kind("uploaded-vectors", UploadAbout, _("Uploaded vectors"), suffix=".safetensors")
HALF = Kind("projector-half", HalfAbout, _("Half of a Projector pair"), suffix=".tsv", single=True)
ORIGINALS = Kind("vector-originals", OriginalsAbout, _("Vector files, until a doubt is settled"), ".zip")
QUESTIONS = Kind("questions", NoFacts, _("Analogy questions"), suffix=".txt")
DOWNLOAD = Kind("table-download", NoFacts, _("Download"))  # it fills the computer's cache, and keeps nothing
