"""Which rows are data. Every other row gets a role, which the preview shows."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np
import pyarrow.compute as pc

from ..doubts import Answer
from ..i18n import _, ngettext
from .grid import Grid, Row, mask
from .header import Header
from .numbers import looks_like_number
from .options import Account, ReadOptions
from .shape import Shape, is_comment, is_rule, is_units, values, width
from .vocabulary import FOOTNOTE

MOST_EXAMINED = 2_000  # rows without numbers that are looked at one by one


class Role(IntEnum):
    DATA = 0
    HEADER = 1
    TITLE = 2
    UNDER_HEADER = 3
    REPEATED_HEADER = 4
    REMARK = 5
    OTHER_TABLE = 6
    MISFIT = 7
    TOTAL = 8
    DROPPED = 9


ROLE_NAMES = {
    Role.DATA: _("data"),
    Role.HEADER: _("header"),
    Role.TITLE: _("title"),
    Role.UNDER_HEADER: _("units or more names"),
    Role.REPEATED_HEADER: _("header again"),
    Role.REMARK: _("remark"),
    Role.OTHER_TABLE: _("another table"),
    Role.MISFIT: _("wrong number of cells"),
    Role.TOTAL: _("total or average"),
    Role.DROPPED: _("dropped by you"),
}


class Body:
    def __init__(self, grid: Grid, options: ReadOptions, account: Account) -> None:
        self.grid, self.options, self.account = grid, options, account
        self.roles = np.zeros(len(grid), np.int8)
        self.decided = {number - 1 for number in (*options.keep, *options.drop)}

    def data(self) -> np.ndarray:
        return np.flatnonzero(self.roles == Role.DATA)

    def obey(self) -> None:
        """The user's word is the last."""
        for numbers, role in ((self.options.keep, Role.DATA), (self.options.drop, Role.DROPPED)):
            for number in numbers:
                if 1 <= number <= len(self.roles) and self.roles[number - 1] != Role.HEADER:
                    self.roles[number - 1] = role

    def leave_out(self, places: Iterable[int], role: Role) -> None:
        """For rows that hold numbers, so that leaving them out is a doubt."""
        if not (places := [place for place in places if place not in self.decided]):
            return
        self.roles[places] = role
        sentence = ngettext(
            "Row {number:,}, {row}, was left out ({reason}).",
            "{count:,} rows were left out ({reason}). The first is row {number:,}, {row}.",
            len(places),
            number=places[0] + 1,
            row=self.grid.quoted(places[0]),
            reason=ROLE_NAMES[role],
        )
        self.account.doubt(sentence, row_answers(places))


def row_answers(places: Sequence[int]) -> list[Answer]:
    numbers = tuple(int(place) + 1 for place in places)
    return [Answer(_("Leave out"), {"drop": numbers}), Answer(_("Keep as data"), {"keep": numbers})]


def find_body(body: Body, header: Header) -> None:
    """Give a role to everything but the totals, which are known only once the numbers are read."""
    grid, shape = body.grid, header.shape
    body.roles[: header.start] = Role.TITLE
    if header.rows:
        body.roles[header.rows[-1] : header.start] = Role.UNDER_HEADER
        body.roles[list(header.rows)] = Role.HEADER
    if body.options.header is None:
        above = np.flatnonzero(body.roles == Role.TITLE)
        rows = zip(above.tolist(), grid.rows(above), strict=True)
        body.leave_out(
            [place for place, row in rows if shape.is_data(row) and shape.numbers(row)], Role.TITLE
        )
    if shape.numeric:
        _mark_interruptions(body, header)
        _mark_footer(body, shape)
        _mark_misfits(body, header)
    body.obey()


def _mark_interruptions(body: Body, header: Header) -> None:
    """Remarks between the rows, repeated headers, and tables below the first."""
    grid, shape = body.grid, header.shape
    own = grid.rows(header.rows[-1:])
    suspects = _suspects(body, header)
    for place, row in zip(suspects, grid.rows(suspects), strict=True):
        if (is_comment(row) and (width(row) < shape.width or not shape.numbers(row))) or is_rule(row) or (shape.is_title(row) and (
            grid.after_gap[place] or width(row) > 1 or (0 in shape.numeric and " " in (row[0] or ""))
        )):
            body.roles[place] = Role.REMARK
        elif row in own or (is_units(row) and body.roles[place - 1] == Role.REPEATED_HEADER):
            body.roles[place] = Role.REPEATED_HEADER

    for place, row in zip(suspects, grid.rows(suspects), strict=True):
        below = grid.rows(range(place + 1, min(len(grid), place + 4)))
        if body.roles[place] == Role.REMARK or not any(map(_has_numbers, below)):
            continue
        before = grid.rows([place - 1])[0]
        has_title = (
            place > header.start + 1 and not _has_numbers(before) and width(before) < max(2, width(row))
        )
        has_title = has_title or (body.roles[place - 1] == Role.REMARK and not is_rule(before))
        stands_apart = has_title or bool(grid.after_gap[place])
        if row in own:
            is_new = has_title and before not in grid.rows(range(header.start))  # not a page's heading
        else:
            names = not _has_numbers(row) or (len(shape.numbers(row)) > 1 and shape.are_years(row, below))
            has_names = width(row) > 1 and len(set(values(row))) == len(values(row)) > 1
            is_new = (
                names and has_names and (stands_apart or (bool(own) and row[0] == own[0][0] and bool(row[0])))
            )
        if is_new or (row in own and stands_apart):
            if _ends_table(body, place - has_title, place, is_new):
                return


def _ends_table(body: Body, start: int, names: int, is_new: bool) -> bool:
    """Another header stands in row `names`. Whether the table ends there."""
    join = body.options.join
    if join is None and not any("join" in doubt.answers[0].options for doubt in body.account.doubts):
        fields = {"number": start + 1, "row": body.grid.quoted(start)}
        answers = [
            Answer(_("Use the first table"), {"join": False}),
            Answer(_("Use the second table"), {"join": False, "header": names + 1}),
            Answer(_("Join them"), {"join": True}),
        ]
        if is_new:
            sentence = _("Another table starts at row {number:,}, {row}. Only the first was read.", **fields)
        else:
            sentence = _(
                "The header comes again at row {number:,}. The parts were read as one table.", **fields
            )
            answers.insert(0, answers.pop())
        body.account.doubt(sentence, answers)
    if join or (join is None and not is_new):
        body.roles[start:names] = Role.REMARK
        body.roles[names] = Role.REPEATED_HEADER
        return False
    body.roles[start:] = Role.OTHER_TABLE
    return True


def _suspects(body: Body, header: Header) -> list[int]:
    """Rows that may not be data: those with no number, after an empty row, or that start as the header does."""
    grid = body.grid
    wordy = body.data()
    for place in header.shape.numeric:
        column = grid.columns[place].take(wordy)
        if len(wordy) < len(column.spellings):
            column = column.compact()
        has_number = column.where(mask(pc.match_substring_regex(column.spellings, r"^\PL{0,3}\pN")))
        if column.typed is not None:
            has_number |= ~np.isnan(column.typed)
        if not len(wordy := wordy[~has_number]):
            break
    first = grid.columns[0]
    others = grid.after_gap | np.append(False, grid.after_gap[:-1])
    others |= first.where(mask(pc.starts_with(first.spellings, "#")))
    if header.rows and first.codes[header.rows[-1]] >= 0:
        others |= first.codes == first.codes[header.rows[-1]]
    others &= body.roles == Role.DATA
    return sorted({*wordy[:MOST_EXAMINED].tolist(), *np.flatnonzero(others)[:MOST_EXAMINED].tolist()})


def _has_numbers(row: Row) -> bool:
    return any(map(looks_like_number, values(row)))


def _mark_footer(body: Body, shape: Shape) -> None:
    last = body.data()[-30:].tolist()
    with_numbers = []
    for place, row in reversed(list(zip(last, body.grid.rows(last), strict=True))):
        first = next(cell for cell in row if cell)
        is_prose = not looks_like_number(first) and (
            (width(row) == 1 < shape.width and (0 in shape.numeric or len(first) > 20 or ":" in first))
            or (" " in first and bool(shape.words(row)) and not shape.numbers(row))
            or (shape.is_spaced and width(row) != shape.width and not shape.is_data(row))
        )
        is_marked = bool(FOOTNOTE.match(first.lower())) and (
            len(shape.numbers(row)) < len(shape.numeric) or ":" in first
        )
        if not ((is_prose and values(row)) or is_marked):
            break
        if shape.numbers(row):
            with_numbers.insert(0, place)
        else:
            body.roles[place] = Role.REMARK
    body.leave_out(with_numbers, Role.REMARK)


def _mark_misfits(body: Body, header: Header) -> None:
    """Rows whose cells may have slipped: a number past the last name, or too few cells between spaces."""
    grid, is_data = body.grid, body.roles == Role.DATA
    named = max((place + 1 for place, label in enumerate(header.labels) if label), default=header.shape.width)
    misfit = np.zeros(len(grid), bool)
    if grid.separator and (header.rows or grid.is_spaced):
        for column in grid.columns[named:]:
            spilled = column.where(mask(pc.match_substring_regex(column.spellings, r"^[-+]?[\d.,]+$")))
            if column.typed is None and 2 * (column.filled() & is_data).sum() <= is_data.sum():
                misfit |= spilled
    if grid.is_spaced and header.shape.width <= len(grid.columns):
        misfit |= ~grid.columns[min(named, header.shape.width) - 1].filled()
    body.leave_out(np.flatnonzero(misfit & is_data).tolist(), Role.MISFIT)
