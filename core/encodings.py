"""Bytes to characters: the encoding, how sure that is, and how many bytes did not fit it."""

import re
from dataclasses import dataclass
from itertools import islice

import chardet

from .doubts import Answer, Doubt
from .errors import InputError, quote
from .i18n import _, ngettext

ENCODINGS = {
    "utf-8": _("Unicode (UTF-8)"),
    "cp1252": _("Western European (Windows-1252)"),
    "cp932": _("Japanese (Shift-JIS)"),
    "euc_jis_2004": _("Japanese (EUC-JP)"),
    "gb18030": _("Simplified Chinese (GB18030)"),
    "big5hkscs": _("Traditional Chinese (Big5)"),
    "cp949": _("Korean (EUC-KR)"),
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "utf-16": _("Unicode (UTF-16)"),
}
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
MULTIBYTE = ("utf-8", "cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949")
SURE = 0.2  # chardet's own threshold
BLOCK = 1 << 15
BAD = "\ufffd"
ASCII_LINES = re.compile(rb"\n[\t\n\r -~]*(?:\n|\Z)")  # rows of numbers would drown a short header
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
SIGNS = set("€£¥°²³µ±×§–—‘’“”…\u00a0")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bad_bytes: int = 0  # places that now hold U+FFFD
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text as it is, with every line end as "\\n"."""
    doubts: tuple[Doubt, ...] = ()
    if not encoding:
        encoding, doubts = detect(data)
    try:
        text = data.decode(encoding, "replace")
        bad = text.count(BAD)
        if bad:
            bad -= data.decode(encoding, "ignore").count(BAD)  # the file may hold that character itself
    except (UnicodeError, LookupError) as error:
        raise InputError(
            _("{name} is not an encoding of text. Choose another, such as UTF-8.", name=quote(encoding))
        ) from error
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError(_("This file is empty. Choose one with something in it."))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    notes = []
    if encoding not in UNICODE:
        notes.append(_("The text was read as {encoding}.", encoding=encoding_name(encoding)))
    if bad:
        notes.append(
            ngettext(
                "{count:,} byte is not {encoding}, and was replaced by �.",
                "{count:,} bytes are not {encoding}, and were replaced by �.",
                bad,
                encoding=encoding_name(encoding),
            )
        )
    return Decoded(text, encoding, bad, tuple(notes), doubts)


def detect(data: bytes) -> tuple[str, tuple[Doubt, ...]]:
    """The likeliest encoding, and a doubt if chardet is unsure."""
    evidence = _evidence(data)
    ranking = chardet.detect_all(
        evidence, ignore_threshold=True, compat_names=False, include_encodings={*ENCODINGS, *UNICODE}
    )
    best = ranking[0]
    if best["confidence"] > SURE:
        if best["encoding"] is None:
            raise InputError(_("This is a binary file, not text. Save it as plain text or CSV."))
        return "utf-8" if best["encoding"] == "ascii" else best["encoding"], ()

    likely = [found["encoding"] for found in ranking if found["encoding"] in ENCODINGS][:3]
    # chardet judges by letters, so a table whose only marks are € or £ tells it nothing.
    if set(NOT_ASCII.findall(evidence.decode("cp1252", "replace"))) <= SIGNS:
        likely.insert(0, "cp1252")
    # In a short file one stray byte rules UTF-8 out, so that is always offered, and first if it nearly fits.
    letters = NOT_ASCII.findall(evidence.decode("utf-8", "replace"))
    likely.insert(0 if 4 * letters.count(BAD) <= len(letters) else len(likely), "utf-8")
    readings: dict[str, str] = {}
    for name in likely:
        readings.setdefault(evidence.decode(name, "replace"), name)
    guess = likely[0]
    sentence = _(
        "This file does not say how its letters are encoded, so it was read as {encoding}. "
        "Which of these reads right?",
        encoding=encoding_name(guess),
    )
    answers = [
        Answer(_("{words} · {encoding}", words=_words(text), encoding=ENCODINGS[name]), {"encoding": name})
        for text, name in readings.items()
    ]
    return guess, (Doubt(sentence, answers),) if len(answers) > 1 else ()


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def _evidence(data: bytes) -> bytes:
    """The first of the lines that are not plain ASCII."""
    blocks = (data[start : start + BLOCK] for start in range(0, len(data), BLOCK))
    telling = b"".join(islice((block for block in blocks if not block.isascii()), 4))
    evidence = ASCII_LINES.sub(b"\n", telling) or data[:BLOCK]
    if b"\0" in evidence:  # UTF-16 cannot be cut into lines byte by byte
        return evidence
    lines = evidence.split(b"\n")
    # chardet rules an encoding out for one stray byte, so a few lines that do not fit are not shown to it.
    for name in MULTIBYTE:
        fitting = [line for line in lines if BAD not in line.decode(name, "replace")]
        if len(fitting) >= 0.9 * len(lines):
            lines = fitting
    return b"\n".join(lines)


def _words(text: str) -> str:
    words = re.findall(r"[^\s,;\"]+", text[:20_000])
    telling = [word for word in words if not word.isascii()] or words
    shown = " ".join(islice(dict.fromkeys(telling), 3))
    first = NOT_ASCII.search(shown)
    return shown[max(0, first.start() - 10) if first else 0 :][:24]
