"""Find the names of the columns, and the row where the data starts."""

from dataclasses import dataclass
from typing import Literal

from ..doubts import Answer
from ..errors import require_range
from ..i18n import _
from .grid import Grid, Row
from .names import combined, spans, uncommented
from .numbers import IS_PLAIN, looks_like_number
from .options import Account
from .shape import Shape, is_comment, is_rule, is_units, values, width

LOOK = 100  # rows, past any comment lines
Evidence = Literal["sure", "likely", "none"]


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]  # those that the names come from, counted from 0
    labels: Row
    start: int  # the first row of data
    shape: Shape


def find_header(grid: Grid, given: int | None, account: Account) -> Header:
    if given is not None:
        return _as_given(grid, given)
    rows = _top(grid)
    shape = Shape.of(rows, grid.is_spaced)
    if not shape.numeric:
        place = next((place for place, row in enumerate(rows) if 2 * width(row) > shape.width), 0)
        return Header((place,), rows[place], place + 1, shape)

    chosen, start, rivals = _guess(rows, shape, grid)
    if chosen is None:
        header = Header((), [None] * len(grid.columns), start, shape)
        account.note(_("No header was found, so the columns are numbered."))
    else:
        header = Header(*_with_groups(chosen, rows, shape, grid), start, shape)
    if rivals := [rival for rival in rivals if rival not in header.rows]:
        _ask(grid, chosen, rivals, account)
    return header


def _as_given(grid: Grid, number: int) -> Header:
    require_range("header", number, 0, len(grid))
    rows = grid.rows(range(max(0, number - 1), min(len(grid), number + LOOK)))
    shape = Shape.of(rows[1:30] or rows, grid.is_spaced)
    if number == 0:
        return Header((), [None] * len(grid.columns), _first_data(rows, shape, 0), shape)
    return Header((number - 1,), uncommented(rows[0], shape), number - 1 + _first_data(rows, shape, 1), shape)


def _top(grid: Grid) -> list[Row]:
    """The first rows, and only those of the first table if an empty row ends one."""
    rows = grid.rows(range(min(len(grid), LOOK)))
    if sum(map(is_comment, rows)) > LOOK // 2:
        rows = grid.rows(range(min(len(grid), 10 * LOOK)))
    for gap in grid.after_gap[: len(rows)].nonzero()[0].tolist():
        numbers = [sum(map(looks_like_number, values(row))) for row in rows[max(0, gap - 2) : gap + 1]]
        if gap >= 3 and min(numbers[:2]) >= 2 and numbers[2] == 0 and not is_comment(rows[gap - 1]):
            return rows[:gap]
    return rows


def _guess(rows: list[Row], shape: Shape, grid: Grid) -> tuple[int | None, int, list[int | None]]:
    """The header's row, the first row of data, and other rows that could be the header. None is no header."""
    block = _naming_rows(rows, shape, grid)
    start = _first_data(rows, shape, block[-1] + 1 if block else 0)
    named = [place for place in block if _are_names(rows[place])] or block[:1]  # m and s can be names too
    chosen = named[-1] if named else None

    if start < len(rows) - 1:
        above = None if chosen is None else rows[chosen]
        evidence = _numbers_are_names(above, rows[start], rows[start + 1 :], shape)
        if evidence != "none":
            return start, _first_data(rows, shape, start + 1), [] if evidence == "sure" else [chosen]
    if chosen is None:
        last = rows[start - 1]  # words that were not taken for names may yet be names
        could_be = start > 0 and width(last) > 1 and not is_comment(last) and not is_rule(last)
        return None, start, [start - 1] if could_be else []
    if shape.is_spaced and chosen and is_comment(rows[chosen]) and is_comment(rows[chosen - 1]):
        return chosen, start, [None]  # the last line of a remark may have the right number of words by chance
    return chosen, start, list(named[:-1])


def _are_names(row: Row) -> bool:
    return not is_units(row) and not (row[0] or "").startswith("{")  # Qualtrics adds a row of JSON


def _naming_rows(rows: list[Row], shape: Shape, grid: Grid) -> list[int]:
    """The run of rows of words that stands above the data."""
    block: list[int] = []
    data_rows = 0  # since that run
    for place, row in enumerate(rows):
        has_names = bool(block) and not is_comment(rows[block[-1]])
        adjoins = has_names and block[-1] == place - 1 and not grid.after_gap[place]
        if is_comment(row):
            labels = uncommented(row, shape)
            if not data_rows and not has_names:
                block = [place] if width(labels) == shape.width and shape.words(labels) else []
        elif shape.is_data(row) or (adjoins and (shape.numbers(row) or shape.has_excuses(row, rows[place:]))):
            data_rows += 1
            if data_rows >= 3:
                break
        elif shape.could_name(row):
            if adjoins:
                block.append(place)
            elif not data_rows or _ends_title(rows[: place + 1], block, shape, grid):
                block, data_rows = [place], 0
    return block


def _ends_title(rows: list[Row], block: list[int], shape: Shape, grid: Grid) -> bool:
    """Whether the last row, words below a few numbers, is the header, and those numbers are no data."""
    row, above, after_gap = rows[-1], rows[-2], bool(grid.after_gap[len(rows) - 1])
    words = shape.words(row)
    if not block and spans(above, row) and shape.are_years(above, [row]):
        return True
    if shape.numbers(row) or len(set(words)) < len(words):
        return False
    if not block:
        return after_gap or len(words) > 1 or width(row) > width(above)
    follows_one_row = len(rows) - block[-1] <= 3
    return row != rows[block[-1]] and (width(row) > width(rows[block[-1]]) or (after_gap and follows_one_row))


def _first_data(rows: list[Row], shape: Shape, start: int) -> int:
    """Below a header, a row with any number or excuse in it is data."""
    for place in range(start, len(rows)):
        row = rows[place]
        if shape.is_data(row) and not shape.is_title(row):
            return place
        if (
            place == start == 1
            and row[0]
            and width(row) == 1
            and 0 not in shape.numeric
            and row[0][0].isalpha()
        ):
            return place  # a pupil who has no marks
        is_remark = is_comment(row) or is_units(row) or shape.is_title(row)
        if start and not is_remark and (shape.numbers(row) or shape.has_excuses(row, rows[place:])):
            return place
    return start


def _numbers_are_names(above: Row | None, row: Row, below: list[Row], shape: Shape) -> Evidence:
    """For the first row that looks like data. `above` is the row of words that would be the header."""
    numbers, under = shape.numbers(row), [cell for other in below[:5] for cell in shape.numbers(other)]
    are_years = shape.are_years(row, below[:5])
    if above is not None:
        is_covered = width(above) >= width(row) and not spans(above, row)
        return "sure" if are_years and len(numbers) > 1 and not is_covered else "none"

    has_label = not row[0] or len(values(row)) > len(numbers)
    steps = shape.steps(row)
    counts = len(steps) == 1 and not any(len(shape.steps(other)) == 1 for other in below[:5])
    has_name = bool(shape.words(row)) and not shape.has_excuses(row, below)
    is_range = len(numbers) > 1 and numbers == [str(place) for place in range(len(numbers))]  # from pandas
    if (has_name and counts) or (is_range and not row[0]):
        return "sure"
    if are_years and len(numbers) > 1:
        return "sure" if has_label or not all(len(cell) == 4 for cell in under) else "likely"
    has_signs = not any(map(IS_PLAIN, numbers)) and all(map(IS_PLAIN, under))  # 100m and 200m above times
    above_decimals = all(map(str.isdigit, numbers)) and 2 * sum(map(str.isdigit, under)) < len(under)
    if has_name or (has_label and (are_years or counts or has_signs)):
        return "likely"
    return "likely" if (counts and row[0] == "0") or ((steps or is_range) and above_decimals) else "none"


def _with_groups(place: int, rows: list[Row], shape: Shape, grid: Grid) -> tuple[tuple[int, ...], Row]:
    """The header's rows and labels, with any rows above it that group its names."""
    labels, top = uncommented(rows[place], shape), place
    while top and not grid.after_gap[top] and not grid.is_spaced and spans(rows[top - 1], labels):
        top -= 1
        labels = combined(rows[top], labels)
    return tuple(range(top, place + 1)), labels


def _ask(grid: Grid, chosen: int | None, rivals: list[int | None], account: Account) -> None:
    def answer(place: int | None) -> Answer:
        if place is None:
            return Answer(_("No header"), {"header": 0})
        return Answer(
            _("Row {number:,}: {row}", number=place + 1, row=grid.quoted(place)), {"header": place + 1}
        )

    if chosen is None:
        sentence = _("No row clearly names the columns, so they are numbered. Is there a header?")
    else:
        sentence = _(
            "Row {number:,}, {row}, was taken to name the columns. Is that the header?",
            number=chosen + 1,
            row=grid.quoted(chosen),
        )
    account.doubt(sentence, map(answer, [chosen, *rivals[-3:]]))
