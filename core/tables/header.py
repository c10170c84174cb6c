"""Find the names of the columns, and the row where the data starts."""

from dataclasses import dataclass

from ..doubts import Answer
from ..errors import require_range
from ..i18n import _
from .grid import Grid, Row
from .options import Account
from .shape import Shape, is_comment, is_rule, is_units, values, width

LOOK = 100  # rows, past any comment lines


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]  # those that the names come from, counted from 0
    labels: Row
    start: int  # the first row of data
    shape: Shape


def find_header(grid: Grid, given: int | None, account: Account) -> Header:
    if given is not None:
        require_range("header", given, 0, len(grid))
        rows = grid.rows(range(max(0, given - 1), min(len(grid), given + LOOK)))
        shape = Shape.of((rows[1:] if given else rows)[:30] or rows, grid.is_spaced)
        if not given:
            return Header((), [None] * len(grid.columns), _first_data(rows, shape, 0), shape)
        start = given - 1 + _first_data(rows, shape, 1)
        return Header((given - 1,), _uncommented(rows[0], shape), start, shape)

    rows = grid.rows(range(min(len(grid), LOOK)))
    if len(grid) > LOOK and sum(map(is_comment, rows)) > LOOK // 2:
        rows = grid.rows(range(min(len(grid), 10 * LOOK)))
    shape = Shape.of(rows, grid.is_spaced)
    if not shape.numeric:
        place = next((place for place, row in enumerate(rows) if 2 * width(row) > shape.width), 0)
        return Header((place,), rows[place], place + 1, shape)
    header, rivals = _guess(rows, shape, grid)
    if rivals:
        _ask(grid, header.rows[-1] if header.rows else None, rivals, account)
    elif not header.rows:
        account.note(_("No header was found, so the columns are numbered."))
    return header


def _guess(rows: list[Row], shape: Shape, grid: Grid) -> tuple[Header, list[int | None]]:
    """The header, and the other rows that could be it. None stands for no header."""
    block = _naming_rows(rows, shape, grid)
    first = _first_data(rows, shape, block[-1] + 1 if block else 0)
    named = [
        place for place in block if not is_units(rows[place]) and not (rows[place][0] or "").startswith("{")
    ]
    if block and (
        not named or (is_units(rows[block[0]]) and not any(map(is_units, rows[block[0] + 1 : first])))
    ):
        named = named or block[:1]  # t and v, or m and s, are names too
    rivals: list[int | None] = list(named[:-1])
    place = named[-1] if named else None

    if first < len(rows) - 1 and (
        place is None or width(rows[place]) < width(rows[first]) or _spans(rows[place], rows[first])
    ):
        sure = _numbers_name_columns(rows[first:], shape, place is None)
        if sure is not None:
            rivals = [] if sure else [place]
            place, first = first, _first_data(rows, shape, first + 1)
    if place is None:
        above = first - 1  # words that were not taken for names may yet be names
        if above >= 0 and width(rows[above]) > 1 and not is_comment(rows[above]) and not is_rule(rows[above]):
            rivals = [above]
        return Header((), [None] * len(rows[0]), first, shape), rivals

    labels, used = _uncommented(rows[place], shape), [place]
    while (
        used[0] and not grid.after_gap[used[0]] and not grid.is_spaced and _spans(rows[used[0] - 1], labels)
    ):
        used.insert(0, used[0] - 1)
        labels = _combined(rows[used[0]], labels)
    if shape.is_spaced and is_comment(rows[place]) and place and is_comment(rows[place - 1]):
        rivals.append(None)  # the last line of a remark may have the right number of words by chance
    return Header(tuple(used), labels, first, shape), [rival for rival in rivals if rival not in used]


def _naming_rows(rows: list[Row], shape: Shape, grid: Grid) -> list[int]:
    """The run of rows of words that stands above the data."""
    block: list[int] = []
    data_rows = 0  # since that run
    for place, row in enumerate(rows):
        if is_comment(row) and not (row[0] in ("#", "%") and not shape.is_spaced and not block):
            labels = _uncommented(row, shape)
            if not data_rows and not (block and not is_comment(rows[block[-1]])):
                block = [place] if width(labels) == shape.width and shape.words(labels) else []
        elif shape.is_data(row):
            data_rows += 1
            if data_rows >= 3 and width(row) > shape.width // 2:
                break
        elif shape.could_name(row) or is_comment(row):
            adjoins = bool(block) and block[-1] == place - 1 and not grid.after_gap[place]
            if adjoins and not is_comment(rows[block[-1]]):
                if shape.numbers(row) or _recurs(row, rows[place + 1 :], shape):
                    break
                block.append(place)
            elif not data_rows or _starts_anew(place, block, data_rows, rows, shape, grid):
                block, data_rows = [place], 0
    return block


def _starts_anew(
    place: int, block: list[int], data_rows: int, rows: list[Row], shape: Shape, grid: Grid
) -> bool:
    """Whether words below a few numbers are the header, and those numbers only part of a title."""
    row = rows[place]
    if shape.numbers(row) or len(set(shape.words(row))) < len(shape.words(row)):
        return False
    if not block:
        return bool(grid.after_gap[place]) or len(shape.words(row)) > 1 or width(row) > width(rows[place - 1])
    is_repeat = row == rows[block[-1]]
    return not is_repeat and (
        width(row) > width(rows[block[-1]]) or (grid.after_gap[place] and data_rows < 2)
    )


def _recurs(row: Row, below: list[Row], shape: Shape) -> bool:
    """Whether its words also stand among the data, as “excused” might."""
    others = {word for other in below if other != row for word in shape.words(other)}
    return bool(others & set(shape.words(row))) and not is_units(row)


def _first_data(rows: list[Row], shape: Shape, start: int) -> int:
    for place in range(start, len(rows)):
        row = rows[place]
        if shape.is_data(row) and not shape.is_title(row):
            return place
        if start and shape.numbers(row) and not is_comment(row) and not is_units(row):
            return place
        if start and shape.could_name(row) and _recurs(row, rows[place + 1 :], shape):
            return place
    return start


def _numbers_name_columns(rows: list[Row], shape: Shape, alone: bool) -> bool | None:
    """True if a first row with numbers in it surely names the columns, False if probably, None if not."""
    row, below = rows[0], rows[1:6]
    labelled = len(values(row)) > len(shape.numbers(row))
    if shape.are_years(row, below):
        if len(shape.numbers(row)) > 1:
            return True
        return False if labelled and alone else None
    if not alone:
        return False if shape.count_up(row) and not any(map(shape.count_up, below)) else None
    if shape.words(row) and not _recurs(row, rows[1:], shape):
        return shape.count_up(row)
    if shape.count_up(row) and not any(map(shape.count_up, below)):
        decimals_below = all(any("." in cell for cell in shape.numbers(other)) for other in below)
        is_whole = not any("." in cell for cell in shape.numbers(row))
        if labelled or not row[0] or row[0] == "0" or (decimals_below and is_whole):
            return False
    return None


def _spans(upper: Row, lower: Row) -> bool:
    """Whether the upper row groups the lower one's names, as Maths does Autumn and Spring."""
    groups, names = values(upper), values(lower)
    if not groups or (len(set(groups)) == 1 and upper[0]) or is_comment(upper):
        return False
    fills_a_gap = any(above and not below for above, below in zip(upper, lower, strict=True))
    merged = len(set(groups)) < len(groups) and len(groups) >= len(names) - 1
    return len(set(names)) < len(names) or merged or (fills_a_gap and len(groups) < len(upper))


def _combined(upper: Row, lower: Row) -> Row:
    labels: list[str | None] = []
    group = None
    for above, below in zip(upper, lower, strict=True):
        group = above or (group if below else None)
        if group and below and below != group:
            labels.append(f"{group} {below}")
        else:
            labels.append(below or group)
    return labels


def _uncommented(row: Row, shape: Shape) -> Row:
    """The names in “# x y”."""
    if not is_comment(row) or (row[0] in ("#", "%") and not shape.is_spaced):
        return row
    cells = [(row[0] or "").lstrip("#/% ") or None, *row[1:]]
    if shape.is_spaced or width(row) == 1:
        names = " ".join(cell for cell in cells if cell).split()
        return [*names, *[None] * len(row)][: len(row)] if len(names) <= len(row) else [None] * len(row)
    return cells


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


def distinct_names(labels: Row) -> list[str]:
    names: dict[str, None] = {}
    for number, label in enumerate(labels, start=1):
        name = base = " ".join((label or "").split()) or f"column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)
