"""A visitor's text in the workspace. Workers read it too, so nothing here imports Streamlit."""

from dataclasses import dataclass

from core.text import Text, open_text

from ..runtime.kept import Kept
from ..runtime.memory import cached


@dataclass(frozen=True)
class TextAbout:
    """The content is the file as it came."""

    characters: int
    fingerprint: str  # of the text as it is read, which is what a run depends on
    encoding: str | None = None  # if the visitor chose one


def read_kept(kept: Kept[TextAbout]) -> Text:
    return open_text(kept.content(), encoding=kept.about.encoding)


@cached
def opened(kept: Kept[TextAbout]) -> Text:
    return read_kept(kept)


def text_of(kept: Kept[TextAbout]) -> str:
    return opened(kept).text
