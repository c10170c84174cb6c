"""What a row looks like: data, names, units, or a title."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .grid import Row
from .numbers import IS_PLAIN, looks_like_number
from .vocabulary import ABSENT, UNIT, is_missing

NOT_A_COMMENT = re.compile(r"#\d\w*|#[0-9A-Fa-f]{6}|#N/A|# ?of .*|%.+")
YEAR = re.compile(r"(18|19|20)\d\d(年度?)?")


@dataclass(frozen=True)
class Shape:
    """What the usual row of a table looks like."""

    numeric: list[int]  # the columns of numbers
    width: int  # how many cells are filled in a full row
    is_spaced: bool

    @classmethod
    def of(cls, rows: list[Row], is_spaced: bool) -> "Shape":
        rows = [row for row in rows if not is_comment(row)] or rows
        typical = median([width(row) for row in rows if width(row) > 1] or [1])
        body = [row for row in rows if 2 * width(row) > typical]
        body = body[len(body) // 3 :][-15:]
        numeric = []
        for place, column in enumerate(zip(*body, strict=True)):
            cells = [cell for cell in values(column) if cell.lower() not in ABSENT]
            if cells and 2 * sum(map(_starts_with_number, cells)) >= len(cells):
                numeric.append(place)
        widths = [width(row) for row in body]
        return cls(numeric, max(widths, key=widths.count) if is_spaced else max(widths), is_spaced)

    def numbers(self, row: Row) -> list[str]:
        return [cell for cell in values([row[place] for place in self.numeric]) if looks_like_number(cell)]

    def words(self, row: Row) -> list[str]:
        """Those that stand where numbers should."""
        words = [cell for cell in values([row[place] for place in self.numeric]) if not _is_value(cell)]
        says_absent = len(words) > 1 and len(set(words)) == 1 and words[0].lower() in ABSENT
        return [] if says_absent else words

    def is_data(self, row: Row) -> bool:
        if is_comment(row) or is_rule(row) or 2 * width(row) <= self.width - 2:
            return False
        if cells := values([row[place] for place in self.numeric]):
            return len(cells) > 2 * len(self.words(row))
        return width(row) >= self.width > 1  # a full row of blanks, such as "AA : : :"

    def has_excuses(self, row: Row, below: list[Row]) -> bool:
        """Whether its words are the kind that stand among data, as “absent” does."""
        others = {word for other in below if other != row for word in self.words(other)}
        return not is_units(row) and any(word.lower() in ABSENT or word in others for word in self.words(row))

    def could_name(self, row: Row) -> bool:
        """Whether it has words above the numbers, and is as wide as names would be."""
        if self.is_spaced:
            fits = self.width - 1 <= width(row) <= self.width + 1
        else:
            fits = 2 * width(row) >= self.width
        return fits and bool(self.words(row)) and not self.is_title(row) and not is_rule(row)

    def is_title(self, row: Row) -> bool:
        """One text, in the first cell or merged across several."""
        return self.width > 1 and set(values(row)) == {row[0]} and not looks_like_number(row[0] or "")

    def are_years(self, row: Row, below: list[Row]) -> bool:
        """Whether the numbers in the row are mostly years, and those below them are not."""
        years = [place for place in self.numeric if YEAR.fullmatch(row[place] or "")]
        under = [other[place] for other in below for place in years if not is_missing(other[place])]
        mostly = len(years) >= max(1, 0.6 * len(self.numbers(row)))
        return mostly and 2 * sum(bool(YEAR.fullmatch(cell or "")) for cell in under) < max(1, len(under))

    def steps(self, row: Row) -> set[float]:
        """From each of its numbers to the next, if they are three or more and only rise or only fall."""
        numbers = [float(cell.replace(",", ".")) for cell in self.numbers(row) if IS_PLAIN(cell)]
        steps = {round(later - earlier, 9) for earlier, later in pairwise(numbers)}
        return steps if len(numbers) >= 3 and (min(steps) > 0 or max(steps) < 0) else set()


def values(cells: Row) -> list[str]:
    return [cell for cell in cells if cell and not is_missing(cell)]


def width(row: Row) -> int:
    return len(row) - list(row).count(None)


def is_comment(row: Row) -> bool:
    first = row[0] or ""
    if width(row) > 1 and NOT_A_COMMENT.fullmatch(first):
        return False
    return first.startswith(("#", "//", "%"))


def is_rule(row: Row) -> bool:
    return all(re.fullmatch(r"[-=:+_ `]{2,}", cell) for cell in row if cell)


def is_units(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    if cells and cells[0].lower().rstrip(":") in ("unit", "units", "einheit", "単位", "单位"):
        return True
    return all(UNIT.fullmatch(cell) for cell in cells)


def _starts_with_number(cell: str) -> bool:
    return looks_like_number(cell) or bool(re.fullmatch(r"\d+:\d\d(:\d\d)?|\d[\d.,]* ?[^\d\s]{1,6}", cell))


def _is_value(cell: str) -> bool:
    return _starts_with_number(cell) and not re.fullmatch(r"\d+(st|nd|rd|th|[月学回])\D*", cell)
