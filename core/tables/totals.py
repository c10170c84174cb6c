"""Rows that sum up other rows. They are known by their arithmetic, in any language, or by their label."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ..i18n import ngettext
from .grid import Column, mask
from .numbers import looks_like_number
from .roles import Body, Role, row_answers
from .summaries import adds_up, decimals, group_heads, tallied
from .vocabulary import PART_TOTAL, RATINGS, SHORT_STATISTIC, STATISTIC, TOTAL

FOOTER = 8  # rows
MOST_SUBTOTALS = 1_000
YES, PERHAPS, NO = 2, 1, 0


@dataclass(frozen=True)
class Label:
    """What a row calls itself."""

    is_total: bool = False  # "Total", "合計"
    is_statistic: bool = False  # "Average"
    may_be_a_name: bool = False  # "Max", "SD", "North total", "Total Recall"
    is_odd: bool = False  # no name where other rows have one, or a word where they have a number


def mark_totals(body: Body, numbers: list[np.ndarray], texts: list[Column]) -> bool:
    """Whether any was found. `numbers` and `texts` are the columns of the rows of data."""
    places = body.data()
    if len(places) < 3 or not numbers:
        return False
    rows = Rows(body, places, numbers, texts)
    # A second kind of summary shows only when the first is out of the sums.
    found = rows.subtotals() or rows.groups()
    found |= rows.footer(found)
    found |= rows.largest(found)
    found |= {row for row in (0, len(places) - 1) if rows.is_called_total(row)}
    body.leave_out(places[sorted(found)].tolist(), Role.TOTAL)

    unsure = [place for place in places[sorted(rows.unsure - found)].tolist() if place not in body.decided]
    if unsure:
        sentence = ngettext(
            "Row {number:,}, {row}, was kept, but it could be a total or an average.",
            "{count:,} rows were kept that could be totals or averages. The first is row {number:,}, {row}.",
            len(unsure),
            number=unsure[0] + 1,
            row=body.grid.quoted(unsure[0]),
        )
        body.account.doubt(sentence, row_answers(unsure)[::-1])
    return bool(found)


class Rows:
    def __init__(
        self, body: Body, places: np.ndarray, numbers: list[np.ndarray], texts: list[Column]
    ) -> None:
        self.numbers, self.texts, self.count = numbers[:50], texts[:3], len(places)
        self.grid, self.places = body.grid, places
        self.unsure: set[int] = set()
        ends = sorted({0, *range(max(0, self.count - FOOTER), self.count)})
        self.usual = self.grid.rows(places[[self.count // 3, self.count // 3 + 1]])
        self.shared = [one if one == other else None for one, other in zip(*self.usual, strict=True)]
        self.cells = dict(zip(ends, self.grid.rows(places[ends]), strict=True))

    def label(self, row: int) -> Label:
        cells = self.cells.get(row) or self.grid.rows([self.places[row]])[0]
        own = [cell for place, cell in enumerate(cells[:3]) if cell and cell != self.shared[place]]
        words = [cell.lower() for cell in own if not looks_like_number(cell)]
        usual = [other[0] for other in self.usual]
        among_numbers = all(re.search(r"^\W*\d", cell or "") for cell in usual)
        return Label(
            is_total=any(map(TOTAL.fullmatch, words)),
            is_statistic=any(map(STATISTIC.fullmatch, words)),
            may_be_a_name=any(
                SHORT_STATISTIC.fullmatch(word) or re.search(PART_TOTAL, word) for word in words
            ),
            is_odd=all(usual) and (not cells[0] or (among_numbers and not re.search(r"\d", cells[0]))),
        )

    def is_alone(self, row: int) -> bool:
        """Whether its label is no level of a category, as "average" is beside "poor" and "good"."""
        for text in self.texts[:1]:
            levels = {cell.lower() for cell in text.compact().spellings[:20].to_pylist()}
            if levels & RATINGS or (text.codes[row] >= 0 and (text.codes == text.codes[row]).sum() > 1):
                return False
        return True

    def is_called_total(self, row: int) -> bool:
        """A sum or an average is never smaller than all that it is made of, but the firm Total may be."""
        if not (self.label(row).is_total and self.is_alone(row)):
            return False
        sizes = [abs(column) for column in self.numbers if np.isfinite(column[row])]
        is_least = any(0 < size[row] < np.fmin.reduce(np.delete(size, row)) for size in sizes)
        return not is_least or len(sizes) < 2 or any(size[row] == np.fmax.reduce(size) for size in sizes)

    def subtotals(self) -> set[int]:
        """Rows called a total, or nothing, that add up the block of rows above or below them."""
        named, unnamed = np.zeros(self.count, bool), np.zeros(self.count, bool)
        for column in self.grid.columns[:3]:
            if not len(column.spellings):
                continue
            chosen = mask(pc.match_substring_regex(pc.utf8_lower(column.spellings), PART_TOTAL))
            if chosen.any() and 2 * (rows := column.where(chosen)[self.places]).sum() <= self.count:
                named |= rows
        for text in self.texts[:2]:
            if 2 * (text.codes < 0).sum() <= self.count:
                unnamed |= text.codes < 0
        marked = np.flatnonzero(named | unnamed)[:MOST_SUBTOTALS].tolist()
        found = set()
        for before, row, after in zip([-1, *marked], marked, [*marked[1:], self.count], strict=False):
            blocks = (slice(before + 1, row), slice(row + 1, after))
            if named[row] and any(self.sums_up(row, block, Label(is_total=True)) == YES for block in blocks):
                found.add(row)
            elif named[row] and self.label(row).is_total and self._tops(row, blocks[0]):
                self.unsure.add(row)
            elif adds_up(self.numbers, row, blocks[0]):
                found.add(row)
        return found

    def groups(self) -> set[int]:
        """Subtotals under any name: every group of rows has its sum above it, or every group below it."""
        if not self.texts or self.count > MOST_SUBTOTALS:
            return set()
        values = np.nan_to_num(np.column_stack(self.numbers[-3:]), posinf=0, neginf=0)
        for order in (np.arange(self.count), np.arange(self.count)[::-1]):
            for rows in (order, order[1:], order[:-1]):  # a grand total may stand at either end
                if heads := group_heads(values[rows]):
                    return set(rows[heads].tolist())
        return set()

    def footer(self, without: set[int]) -> set[int]:
        """The last rows, if each is a statistic of those above them all."""
        found: set[int] = set()
        start, ends_table = max(2, self.count - FOOTER), True
        for first in range(self.count - 1, start - 1, -1):
            if first in without:
                continue
            label = self.label(first) if self.is_alone(first) else Label(is_odd=self.label(first).is_odd)
            verdict = self.sums_up(first, self._rows(first, without), label)
            ends_table &= label != Label() or verdict == YES
            if verdict == YES or (ends_table and self.is_called_total(first)):
                found = {first, *range(first, self.count)}
            elif (verdict == PERHAPS and first == self.count - 1) or label.is_statistic:
                self.unsure.add(first)
            # Above a plain row there is no footer, but an unnamed statistic is known only from the top down.
            if not (label != Label() or first in found or self._is_fractional(first)):
                break
        return found

    def largest(self, without: set[int]) -> set[int]:
        """A total can stand anywhere, as "World" does, but it is the largest number of its column."""
        found = set()
        rows = np.arange(self.count)[self._rows(self.count, without)]
        if len(rows) < 4 or (not self.texts and not self.label(0).is_odd):
            return set()
        for column in self.numbers[-3:]:
            values = np.nan_to_num(column[rows] if without else column, posinf=0, neginf=0)
            if abs(2 * values.max() - values.sum()) <= 0.01 * values.max():
                row = int(rows[values.argmax()])
                verdict = self.sums_up(row, rows[rows != row], self.label(row))
                if verdict == YES and (row == 0 or len(rows) > 5):
                    found.add(row)
                elif verdict == YES:
                    self.unsure.add(row)
        if ((label := self.label(0)).is_statistic or label.may_be_a_name) and self.is_alone(0):
            if self.sums_up(0, rows[rows != 0], label) == YES:
                found.add(0)
            elif label.is_statistic:
                self.unsure.add(0)
        return found

    def sums_up(self, row: int, others: np.ndarray | slice, label: Label) -> int:
        """Whether the row is made from the others. The less its label says, the more must agree."""
        any_statistic = label.is_statistic or label.may_be_a_name
        is_named = any_statistic or label.is_total
        tally = tallied(self.numbers, row, others, is_named, any_statistic and not label.is_total)
        agree = tally.sums + tally.statistics
        if label.is_statistic:
            return YES if agree >= max(1, tally.misses) else NO
        if is_named:
            return YES if agree > tally.misses or tally.sums >= max(1, tally.misses) else NO
        if label.is_odd and agree > tally.misses:
            return YES
        if tally.sums and tally.addends >= 3 and (not tally.misses or tally.sums >= 2):
            return YES if self.texts or (tally.addends > 3 and tally.sums > 1) else PERHAPS
        if tally.statistics >= 2 and not tally.misses and self._is_fractional(row):
            return YES if self.texts else PERHAPS
        return NO

    def _tops(self, row: int, block: slice) -> bool:
        """Whether it could be a sum that is out of date. The oil company Total is no larger than the rest."""
        columns = [column for column in self.numbers if len(column[block]) > 1]
        return 2 * sum(column[row] > np.fmax.reduce(column[block]) for column in columns) > len(columns)

    def _rows(self, stop: int, without: set[int]) -> np.ndarray | slice:
        return np.setdiff1d(np.arange(stop), list(without)) if without else slice(stop)

    def _is_fractional(self, row: int) -> bool:
        """Whether it has more decimals than the first rows, as an average has."""
        return row > 2 and any(
            decimals(column[row]) > max(map(decimals, column[: min(row, 20, max(3, self.count - FOOTER))]))
            for column in self.numbers[-5:]
        )
