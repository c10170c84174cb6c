"""Bytes to text."""

import re

import chardet

from . import limits
from .archives import ZIP, open_zip, unpack_one
from .errors import InputError, quote

ASCII_LINES = re.compile(rb"\n[\t\n\r -~]*\n")  # rows of numbers would drown a short header's evidence
LOOKALIKES = ("cp862", "cp1006", "mac-iceland")  # disused, and easily mistaken for Windows' Western one
RULE = re.compile(r"[-*=~]{4}")  # marks headings and tables in Python's reference


def read_text(data: bytes, *, encoding: str | None = None) -> str:
    """The text in a file, compressed or not, with every line end as "\\n"."""
    if data.startswith(ZIP):
        with open_zip(data, limits.TEXT_BYTES) as archive:
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise InputError("This is an office document or e-book. Save it as plain text.")
    return decode(unpack_one(data, limits.TEXT_BYTES), encoding)[0]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    if not encoding:
        words = ASCII_LINES.sub(b"\n", data)
        encoding = chardet.detect(
            words, max_bytes=len(words) + 1, prefer_superset=False, exclude_encodings=LOOKALIKES
        )["encoding"]
    if encoding is None:
        raise InputError("This is a binary file, not text. Save it as plain text or CSV.")
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"This file is not text in {quote(encoding)}. Save it as UTF-8.") from error
    if not text or text.isspace():
        raise InputError("This file is empty. Choose one with something in it.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff"), encoding


def python_reference() -> str:
    """The prose behind Python's own help(): a real text that every installation has."""
    from pydoc_data.topics import topics

    paragraphs = dict.fromkeys(part for topic in topics.values() for part in topic.split("\n\n"))
    return "\n".join(" ".join(part.split()) for part in paragraphs if part.strip() and not RULE.search(part))
