"""What stands between the cells of a text table."""

import csv
import re
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError, quote
from ..i18n import _
from .numbers import looks_like_number

SEPARATORS = {
    "\t": _("tabs"),
    ";": _("semicolons"),
    ",": _("commas"),
    "|": _("bars"),
    "，": _("full-width commas"),
    "spaces": _("spaces"),
    " ": _("single spaces"),
    "gaps": _("two or more spaces"),
}
PREFERENCE = {"\t": 0.25, ";": 0.25, "|": 0.25, "，": 0.25, ",": 0.2}
# These are rewritten as tabs first, because CSV parsers take one plain character.
REWRITTEN = {"，": "，", "spaces": r"[ \t　]+", "gaps": r"[ 　]*\t[ \t　]*|[ 　]{2,}"}
DECIMAL_COMMA = re.compile(r"-?\d+(,\d+)?").fullmatch
GLUED = re.compile(r'[-+.\deE"]+([\s,;|，]+[-+.\deE"]*)+')


def find_separator(lines: list[str]) -> str:
    """The right one gives rows of one width whose numbers are whole, not glued together."""
    lines = [line for line in lines if not line.startswith("#")] or lines
    sample = [line[:2_000] for line in lines[:: len(lines) // 20 + 1]]
    if len(tabs := {line.strip().count("\t") for line in sample}) == 1 and tabs != {0}:
        return "\t"
    if "," not in lines[0] and len(lines[0].split()) == 1 and all(map(DECIMAL_COMMA, sample[1:])):
        return "\t"  # one name above one column
    text = "".join(sample)
    present = [mark for mark in PREFERENCE if mark in text]
    if " " in text or "　" in text:
        present += ["spaces", " ", "gaps"]
    if len(present) == 1 and present != [","]:  # a comma may be the decimal mark of a single column
        return present[0]
    return max(["\t", *present], key=lambda separator: _fitness(sample, separator))


def described(separator: str) -> str:
    return _("The cells are separated by {separator}.", separator=SEPARATORS.get(separator, quote(separator)))


def require_separator(separator: str) -> None:
    if separator not in SEPARATORS and not re.fullmatch(r"[!#-~]", separator):
        raise InputError(
            _("Set the separator to one character or to “spaces”, not {value}.", value=quote(separator))
        )


def with_plain_separator(block: bytes, separator: str) -> tuple[bytes, str]:
    if separator not in REWRITTEN:
        return block, separator
    lines = pc.utf8_trim_whitespace(pc.split_pattern(pa.array([block], pa.string()), "\n").flatten())
    if separator == "spaces":  # the common case, several times faster than its pattern
        lines = pc.binary_join(pc.utf8_split_whitespace(lines), "\t")
    else:
        lines = pc.replace_substring_regex(lines, REWRITTEN[separator], "\t")
    return "\n".join(lines.to_pylist()).encode(), "\t"


def usual_width(lines: list[str], separator: str) -> int:
    return _usual_width(_split(lines, separator))


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator in REWRITTEN:
        lines = [re.sub(REWRITTEN[separator], "\t", line.strip()) for line in lines]
        separator = "\t"
    try:
        return [next(csv.reader([line], delimiter=separator)) for line in lines]
    except csv.Error as error:
        raise InputError(_("This file has a line that is too long to be a row of a table.")) from error


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _fitness(sample: list[str], separator: str) -> float:
    rows = _split(sample, separator)
    width = _usual_width(rows)
    if width == 1:
        return 0.0
    usual = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in usual for cell in row[:12]]
    others = [cell for cell in cells if not looks_like_number(cell)]
    glued = sum(bool(GLUED.fullmatch(cell)) for cell in others)
    regularity = (len(usual) + sum(len(row) > 1 for row in rows)) / (2 * len(rows))
    wholeness = (0.5 * (len(cells) - len(others)) - glued) / len(cells)
    return regularity * (1 + PREFERENCE.get(separator, 0.0) + wholeness)
