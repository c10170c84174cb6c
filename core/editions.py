"""Strip what Aozora Bunko and Project Gutenberg add to a book."""

import re

from .i18n import _, ngettext

AOZORA_LEGEND = re.compile(r"^-{20,}\n\s*[【［]テキスト中に現れる記号について.*?^-{20,}\n", re.M | re.S)
AOZORA_COLOPHON = re.compile(r"^底本[：:]", re.M)
AOZORA_NOTE = re.compile(r"※?［＃(?:[^［］\n]|［[^［］\n]*］)*］")
# Chinese puts titles in the same brackets, so a reading is kana after a word, or has a bar before its word.
RUBY = re.compile(r"｜([^｜《\n]{1,50})《[^《》\n]*》|《(?<=[^\s、。「『（ぁ-ん]《)[ぁ-ゟ゠-ヿ／″＼ 　]+》")
GUTENBERG_START = re.compile(
    r"^\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*|^\*END\*? ?THE SMALL PRINT.*",
    re.M | re.I,
)
GUTENBERG_END = re.compile(r"\n(?:\*\*\* ?)?(?:END OF|End of) (?i:(?:the |this )?Project Gutenberg)")


def strip_edition(text: str) -> tuple[str, list[str]]:
    """The author's text, and notes on what was removed."""
    text, gutenberg = _strip_gutenberg(text)
    text, aozora = _strip_aozora(text)
    return text, gutenberg + aozora


def _strip_gutenberg(text: str) -> tuple[str, list[str]]:
    """Several books may have been joined, so each start is paired with the next end."""
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return text, []
    parts = GUTENBERG_START.split(text)
    books = [GUTENBERG_END.split(part, maxsplit=1)[0] for part in parts[1:] or parts]
    if books == [text]:
        return text, []
    text = "\n\n".join(book.strip("\n") for book in books) + "\n"
    return text, [_("Project Gutenberg's header and licence were removed.")]


def _strip_aozora(text: str) -> tuple[str, list[str]]:
    notes: list[str] = []
    legends = readings = remarks = 0
    if "テキスト中に現れる記号について" in text:
        text, legends = AOZORA_LEGEND.subn("", text)
    colophon = AOZORA_COLOPHON.search(text, max(0, len(text) - 5_000))
    if colophon and "青空文庫" in text[colophon.start() :]:
        text = text[: colophon.start()].rstrip("\n") + "\n"
        legends += 1
    if legends:
        notes.append(_("Aozora Bunko's notes before and after the book were removed."))
    if "《" in text:
        text, readings = RUBY.subn(r"\1", text)
    if legends or readings:
        text = text.replace("｜", "")  # left behind where someone else removed the readings
    if readings:
        notes.append(
            ngettext(
                "{count:,} ruby reading in 《》 was removed.",
                "{count:,} ruby readings in 《》 were removed.",
                readings,
            )
        )
    if "［＃" in text:
        text, remarks = AOZORA_NOTE.subn("", text)
    if remarks:
        notes.append(
            ngettext(
                "{count:,} typist's note in ［＃］ was removed.",
                "{count:,} typist's notes in ［＃］ were removed.",
                remarks,
            )
        )
    return text, notes
