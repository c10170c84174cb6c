"""A file or a paste in, the text to learn from out."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from . import encodings, limits
from .archives import Member, is_document, only_member
from .doubts import Doubt
from .editions import strip_edition
from .errors import InputError
from .i18n import _

RULE = re.compile(r"[-*=~]{4}")  # marks headings and tables in Python's reference
OTHER_FORMATS = {b"{\\rtf": "RTF", b"%PDF-": "PDF", b"\xd0\xcf\x11\xe0": "Microsoft Office"}


@dataclass(frozen=True)
class Text:
    text: str
    encoding: str
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def read_text(data: bytes, *, encoding: str | None = None) -> str:
    """The text in a file, compressed or not, with every line end as "\\n"."""
    return open_text(data, encoding=encoding).text


def open_text(data: bytes, *, encoding: str | None = None, most: int = limits.TEXT_BYTES) -> Text:
    """The same with an account of what was done. A text of over `most` characters is refused."""
    if is_document(data):
        raise InputError(_("This is an office document or e-book. Save it as plain text."))
    file = only_member(data)
    refuse_other_formats(file.head(8))
    if most < limits.TEXT_BYTES and _is_longer(file, encoding, most):
        raise InputError(
            _("This text has more than the limit of {most:,} characters. Use a part of it.", most=most)
        )
    data = file.read(limits.TEXT_BYTES)
    decoded = encodings.decode(data, encoding)
    text, stripped = strip_edition(decoded.text)
    if not text or text.isspace():
        raise InputError(_("This file is empty. Choose one with something in it."))
    return Text(text, decoded.encoding, (*decoded.notes, *stripped), decoded.doubts)


def _is_longer(file: Member, encoding: str | None, most: int) -> bool:
    """Counted piece by piece, so that a small archive of a huge text takes no memory."""
    if file.known_size is not None and file.known_size <= most:
        return False
    pieces = codecs.iterdecode(file.pieces(), encoding or encodings.detect(file.head(1 << 17))[0], "replace")
    with suppress(UnicodeError, LookupError):  # decoding says what is wrong with the encoding
        return any(count > most for count in accumulate(len(piece) - piece.count("\r\n") for piece in pieces))
    return False


def refuse_other_formats(data: bytes) -> None:
    for magic, name in OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(_("This file is in the {name} format. Save it as plain text or CSV.", name=name))


def python_reference() -> str:
    """The prose behind Python's own help(): a real text that every installation has."""
    from pydoc_data.topics import topics

    paragraphs = dict.fromkeys(part for topic in topics.values() for part in topic.split("\n\n"))
    return "\n".join(" ".join(part.split()) for part in paragraphs if part.strip() and not RULE.search(part))
