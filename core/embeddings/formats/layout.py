"""How a file of vectors is laid out, judged by its first lines."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, takewhile

from ... import limits

HEAD = 1_000_000  # bytes looked at
SPACE = b" "  # stands for any run of spaces and tabs
SEPARATORS = (SPACE, b";", b",")
HEADER = re.compile(rb"[ \r\n]*(\d{1,18})[ \t]+(\d{1,18})[ \t]*\r*\n")  # word2vec's: words and dimensions
NUMBER = re.compile(rb"(?i)([-+]|\xe2\x88\x92)?((\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf)")
FILLED_LINE = re.compile(rb"(?m)^(?![\s,;]*?$).+")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
DIMENSION_NAME = re.compile(rb'(?i)"?(.*\d|[xyz])"?')
ROW_NUMBER = re.compile(rb'(?m)^"?\d+"?([\t,;])')
LABEL_HEADERS = {"word", "words", "label", "labels", "token", "name"}


@dataclass(frozen=True)
class Layout:
    start: int  # of the first row
    dimensions: int
    has_words: bool = True
    separator: bytes = SPACE  # between numbers
    word_is_a_cell: bool = True  # not so in "cat 0.5,0.25"
    promised: int | None = None  # rows, by the header
    binary: bool = False
    skipped: tuple[bytes, ...] = ()  # titles and column names
    quoted: bool = False  # written by a program that may put quotation marks around a cell
    numbered: bool = False  # a row number stands before each word, as pandas and R write by default


def layout_of(data: bytes) -> Layout | None:
    """None for a file that holds no vectors."""
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    head = data[start:HEAD]
    found = list(islice(FILLED_LINE.finditer(head), 50))
    lines = [line[0].rstrip() for line in found]
    separator = max(SEPARATORS, key=lambda mark: _usual(_numbers_in(line, mark) for line in lines))
    rows = [pieces(line, separator) for line in lines]
    all_numbers = _usual(trailing_numbers(row) == len(row) > 1 for row in rows)
    width = _usual(map(len, rows))

    header = HEADER.match(head)
    if header and not (all_numbers and width == 2 and b"\t" in header[0]):
        promised, dimensions = int(header[1]), int(header[2])
        separator = max(SEPARATORS, key=lambda mark: _usual(_numbers_in(line, mark) for line in lines[1:]))
        return Layout(
            start + header.end(),
            dimensions,
            separator=separator,
            word_is_a_cell=_usual(line.count(separator) for line in lines[1:]) >= dimensions,
            promised=promised,
            binary=_is_binary(head[header.end() :], dimensions, separator),
        )

    tabs = _usual(b"\t" in line for line in lines)
    # Whole numbers in the first column are words: the ids of a graph's nodes, or the index of a data frame.
    has_index = bool(rows) and len(rows[0]) == width - 1 and _counts_up(rows[0])
    has_words = not all_numbers or has_index or not (tabs or _usual(_has_fraction(row[:1]) for row in rows))
    dimensions = _usual(trailing_numbers(row[1:] if has_words else row) for row in rows)
    if not dimensions or (dimensions == 1 and not any(_has_fraction(row[-1:]) for row in rows)):
        return None

    first = 0
    while first < len(rows) - 1 and _is_heading(rows[first], rows[-1], dimensions):
        first += 1
    names = lines[first - 1].split(b"\t") if first and tabs else []
    if len(names) > 1 and not all(DIMENSION_NAME.fullmatch(name) for name in names[-dimensions:]):
        return None  # the Projector's metadata, with columns of numbers
    return Layout(
        start + found[first].start(),
        dimensions,
        has_words,
        separator,
        word_is_a_cell=_usual(line.count(separator) for line in lines) >= dimensions,
        skipped=tuple(lines[:first]),
        quoted=first > 0 or separator != SPACE or lines[0].endswith(b'"'),
        numbered=has_words and first > 0 and all(_has_row_number(line, dimensions) for line in lines[first:]),
    )


def pieces(line: bytes, separator: bytes) -> list[bytes]:
    """Split as bytes: Python's str would also split at U+00A0 and U+0085, which words may hold."""
    if separator == SPACE:
        return [piece.strip(b'"') for piece in line.split()]
    first, *cells = line.rstrip(separator).split(separator)
    return [piece.strip(b' \t"') for piece in (*first.split(), *cells)]


def trailing_numbers(row: list[bytes]) -> int:
    return sum(1 for _number in takewhile(NUMBER.fullmatch, reversed(row[-limits.VECTOR_DIMENSIONS - 1 :])))


def _numbers_in(line: bytes, separator: bytes) -> int:
    if separator == b"," and re.search(rb'"-?\d+,\d+"\s*$', line):  # that comma is a decimal mark
        return 0
    return trailing_numbers(pieces(line, separator))


def _usual(values: Iterable[int]) -> int:
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)


def _has_fraction(row: list[bytes]) -> bool:
    return any(NUMBER.fullmatch(piece) and not piece.lstrip(b"+-").isdigit() for piece in row)


def _counts_up(row: list[bytes]) -> bool:
    return any(row == [b"%d" % i for i in range(first, first + len(row))] for first in (0, 1))


def _has_row_number(line: bytes, dimensions: int) -> bool:
    number = ROW_NUMBER.match(line)
    return number is not None and line.rstrip(b",;").count(number[1]) > dimensions


def _is_heading(row: list[bytes], later: list[bytes], dimensions: int) -> bool:
    """A title or the columns' names, which pandas writes as 0, 1, 2…"""
    if trailing_numbers(row) < dimensions:
        return not _has_fraction(row[-2:])
    word, names = b" ".join(row[:-dimensions]), row[-dimensions:]
    if word:
        return word.decode("latin-1").lower() in LABEL_HEADERS and _counts_up(names) and _has_fraction(later)
    return _counts_up(names) and (len(later) > dimensions or (dimensions > 2 and _has_fraction(later)))


def _is_binary(rows: bytes, dimensions: int, separator: bytes) -> bool:
    """Text that cannot be parsed is still text: its bytes must never be taken for numbers."""
    for line in rows[:200_000].strip().split(b"\n", 3)[:3]:
        if trailing_numbers(pieces(line.rstrip(), separator)[1:][-2:]) and b"\0" not in line:
            return False
    first_numbers = rows.partition(SPACE)[2][: 4 * dimensions]
    return bool(CONTROL.search(rows[:2_000])) or not first_numbers.isascii()
