"""The text that a lab trains on: one of its samples, an upload or a paste."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core import limits
from core.errors import InputError, quote
from core.i18n import _
from core.text import open_text

from ..frame.events import describe, keep, present, use
from ..frame.settings import kept_controls
from ..runtime.kept import Kept, Kind
from . import controls
from .doubts import show_doubts
from .encodings import encoding_box
from .kept_texts import TextAbout, opened
from .uploads import Files, paste_box, uploader
from .words import fold, small


@dataclass(frozen=True)
class TextSource:
    kind: Kind[TextAbout]
    most: int  # characters
    check: Callable[[str], object] = len  # raises InputError for a text that the lab cannot use


def choose_text(settings: Any, source: TextSource, kept: Kept[TextAbout] | None) -> None:
    """For the sidebar. The settings have a choice `text`, and a `kept` field of the source's kind."""
    controls.select(settings, "text")
    declared: type = type(settings)
    field, control = next(each for each in kept_controls(declared).items() if each[1].kind == source.kind)
    if not control.applies(settings):
        return

    def take(name: str, content: bytes, encoding: str | None) -> None:
        try:
            about = _examine(content, encoding, source)
        except InputError as error:
            raise _refusal(name, error, kept) from error
        work = keep(source.kind, name, content, about)
        if work.id != getattr(present(settings), field):
            use(settings, source.kind, work.id)

    def uploaded(files: Files) -> None:
        take(*files[0], None)

    def pasted(text: str) -> None:
        take("pasted.txt", text.encode(errors="replace"), "utf-8")

    help = _("Plain text in any language, zipped or not, of up to {most:,} characters.", most=source.most)
    uploader(_("Upload a text"), help, source.kind.name, min(4 * source.most, limits.TEXT_BYTES), uploaded)
    paste_box(
        _("Or paste one"), _("Any text: a story, song lyrics, a list of names."), source.kind.name, pasted
    )
    controls.kept_picker(settings, field)
    if kept is not None and kept.name != "pasted.txt":
        fold(
            _("If the letters look wrong"),
            f"{source.kind.name}-encoding",
            lambda: encoding_box(kept.about.encoding, kept.id, lambda chosen: _read_in(chosen, source, kept)),
        )


def about_text(source: TextSource, kept: Kept[TextAbout] | None) -> None:
    """For the top of the view: a doubt about the encoding, and what was replaced or stripped."""
    if kept is not None:
        text = opened(kept)
        show_doubts(text.doubts, source.kind.name, lambda answer: _read_in(answer["encoding"], source, kept))
        small(*text.notes)


def _examine(content: bytes, encoding: str | None, source: TextSource) -> TextAbout:
    text = open_text(content, encoding=encoding, most=source.most).text
    source.check(text)
    fingerprint = hashlib.sha256()
    for start in range(0, len(text), 1 << 20):
        fingerprint.update(text[start : start + (1 << 20)].encode(errors="replace"))
    return TextAbout(len(text), fingerprint.hexdigest(), encoding)


def _read_in(encoding: str | None, source: TextSource, kept: Kept[TextAbout]) -> None:
    describe(source.kind, kept, _examine(kept.content(), encoding, source))


def _refusal(name: str, error: InputError, kept: Kept[TextAbout] | None) -> InputError:
    fields = {"name": quote(name), "cause": error.args[0]}
    if kept is None:
        return InputError(_("{name} was not taken. {cause}", **fields))
    return InputError(
        _("{name} was not taken. {cause} The text in use is still {kept}.", kept=quote(kept.name), **fields)
    )
