"""What stands between the rows of data: remarks, repeated headers, and further tables."""

import numpy as np
import pyarrow.compute as pc

from ..doubts import Answer
from ..i18n import _
from .grid import Row, mask
from .header import Header
from .numbers import looks_like_number
from .roles import Body, Role
from .shape import Shape, is_comment, is_rule, is_units, values, width

MOST_EXAMINED = 2_000  # rows that are looked at one by one


def mark_interruptions(body: Body, header: Header) -> None:
    grid, own = body.grid, body.grid.rows(header.rows[-1:])
    places = _suspects(body, header)
    suspects = list(zip(places, grid.rows(places), strict=True))
    for place, row in suspects:
        if _is_remark(row, header.shape, grid.after_gap[place]):
            body.roles[place] = Role.REMARK
        elif row in own or (is_units(row) and body.roles[place - 1] == Role.REPEATED_HEADER):
            body.roles[place] = Role.REPEATED_HEADER

    for place, row in suspects:
        if body.roles[place] == Role.REMARK or place <= header.start:
            continue
        before, row, *below = grid.rows(range(place - 1, min(len(grid), place + 4)))
        has_title = _is_title_of(before, row) and place > header.start + 1
        stands_apart = has_title or bool(grid.after_gap[place])
        if not any(map(_has_numbers, below)):
            continue
        if row in own:
            is_new = has_title and before not in grid.rows(range(header.start))  # not a page's heading
            is_break = stands_apart
        else:
            starts_alike = any(row[0] and row[0] == names[0] for names in own)
            is_new = (stands_apart or starts_alike) and _names_columns(row, below, header.shape)
            is_break = is_new or (has_title and bool(grid.after_gap[place - 1]))
        if is_break:
            names = place if is_new or row in own else None
            if _ends_table(body, place - 1 if has_title else place, names, is_new):
                return


def _is_remark(row: Row, shape: Shape, after_gap: bool) -> bool:
    if is_comment(row):
        return width(row) < shape.width or not shape.numbers(row)
    if is_rule(row):
        return True
    if shape.is_title(row):  # or else a pupil who has no marks
        return after_gap or width(row) > 1 or (0 in shape.numeric and " " in (row[0] or ""))
    return False


def _is_title_of(title: Row, row: Row) -> bool:
    return len(set(values(title))) == 1 < width(row) and not _has_numbers(title) and not is_rule(title)


def _names_columns(row: Row, below: list[Row], shape: Shape) -> bool:
    are_distinct = len(set(values(row))) == len(values(row)) > 1
    are_years = len(shape.numbers(row)) > 1 and shape.are_years(row, below)
    return are_distinct and (are_years or not _has_numbers(row))


def _ends_table(body: Body, start: int, names: int | None, is_new: bool) -> bool:
    """Whether the table ends where a new part starts. `names` is the row of that part's header."""
    join = body.options.join
    if join is None and not any("join" in doubt.answers[0].options for doubt in body.account.doubts):
        _ask(body, start, names, is_new)
    if join is False or (join is None and is_new):
        body.roles[start:] = Role.OTHER_TABLE
        return True
    if names is not None:
        body.roles[start:names] = Role.REMARK
        body.roles[names] = Role.REPEATED_HEADER
    return False


def _ask(body: Body, start: int, names: int | None, is_new: bool) -> None:
    fields = {"number": start + 1, "row": body.grid.quoted(start)}
    joined = Answer(_("Join them"), {"join": True})
    apart = [Answer(_("Use the first table"), {"join": False})]
    if names is not None:
        apart.append(Answer(_("Use the second table"), {"join": False, "header": names + 1}))
    if is_new:
        sentence = _("Another table starts at row {number:,}, {row}. Only the first was read.", **fields)
        body.account.doubt(sentence, [*apart, joined])
    else:
        sentence = _("Another table may start at row {number:,}, {row}. Both were read as one.", **fields)
        body.account.doubt(sentence, [joined, *apart])


def _suspects(body: Body, header: Header) -> list[int]:
    """Rows that have no number, follow an empty row, or start as the header or a comment does."""
    grid = body.grid
    wordy = body.data()
    for place in header.shape.numeric:
        column = grid.columns[place].take(wordy)
        if len(wordy) < len(column.spellings):
            column = column.compact()
        has_number = column.where(
            mask(pc.match_substring_regex(column.spellings, "^[-+($€£¥▲△− .]*[0-9０-９]"))
        )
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
