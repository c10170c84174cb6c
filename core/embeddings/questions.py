"""Read a file of analogy questions."""

import re
from collections.abc import Iterator

from .. import limits
from ..errors import InputError, quote
from ..i18n import _

Question = tuple[str, str, str, str]  # a is to b as c is to d
UNNAMED = "questions"  # the category of those under no heading
BETWEEN_CELLS = re.compile(r"[\t,;，；、|]")
IN_A_NUMBER = re.compile(r"(?<=\d)[,;，、](?=\d)")  # 5,000 is one word
BETWEEN_TERMS = re.compile(r"[:：]+")
COLUMN_NAMES = (
    ["a", "b", "c", "d"],
    ["word1", "word2", "word3", "word4"],
    ["word1", "word2", "word3", "target"],
)


def read_questions(text: str) -> dict[str, list[Question]]:
    """Four words a line, under headings of the form ": category", or a table with columns a, b, c and d."""
    lines = text.rstrip().split("\n", limits.QUESTIONS)
    if len(lines) > limits.QUESTIONS:
        raise InputError(_("This file has over {limit:,} lines. Use a part of it.", limit=limits.QUESTIONS))
    categories: dict[str, list[Question]] = {}
    for number, category, words in _entries(lines):
        if len(words) == 4:
            categories.setdefault(category or UNNAMED, []).append((words[0], words[1], words[2], words[3]))
        elif categories or category:  # lines above the first heading or question are a title
            raise InputError(
                _(
                    "Line {number:,}, {line}, is not four words, as in “man king woman queen”.",
                    number=number,
                    line=quote(lines[number - 1]),
                )
            )
    if not categories:
        raise InputError(_("This file has no questions. Write four words a line: “man king woman queen”."))
    return categories


def _entries(lines: list[str]) -> Iterator[tuple[int, str, list[str]]]:
    """The number, the category and the words of each line that should be a question."""
    category = ""
    header: list[str] = []
    wanted: list[str] = []
    for number, line in enumerate(lines, start=1):
        cells = [cell.strip().strip('"') for cell in BETWEEN_CELLS.split(line)]
        filled = [cell for cell in cells if cell]
        if not filled or filled[0].startswith("#"):
            continue
        if filled[0].startswith((":", "：")):
            category = " ".join(filled)[1:].strip() or UNNAMED
        elif len(cells) == len(header):
            row = dict(zip(header, cells, strict=True))
            yield number, row.get("category", category), [row[name] for name in wanted if row[name]]
        elif number <= 10 and (columns := _question_columns(cells)):
            header, wanted = [cell.lower() for cell in cells], columns
        else:
            yield number, category, _words(line, filled)


def _question_columns(cells: list[str]) -> list[str]:
    names = {cell.lower() for cell in cells}
    return next((columns for columns in COLUMN_NAMES if names.issuperset(columns)), [])


def _words(line: str, cells: list[str]) -> list[str]:
    """Four cells, or the terms of a : b :: c : d, may hold spaces. Elsewhere spaces part the words."""
    if len(line.split()) == 4 and not BETWEEN_CELLS.search(IN_A_NUMBER.sub("", line)):
        cells = [word.strip('"') for word in line.split()]
    line = " ".join(cells)
    for parts in (cells, BETWEEN_TERMS.split(line)):
        if len(parts) == 4:
            return [part.strip() for part in parts]
    return [word.strip('"') for word in line.split()]
