"""The names of the columns, from the rows of the header."""

from .grid import Row
from .shape import Shape, is_comment, values, width


def spans(upper: Row, lower: Row) -> bool:
    """Whether the upper row groups the lower one's names, as Maths does Autumn and Spring."""
    groups, names = values(upper), values(lower)
    if not groups or (len(set(groups)) == 1 and upper[0]) or is_comment(upper):
        return False
    fills_a_gap = any(above and not below for above, below in zip(upper, lower, strict=True))
    merged = len(set(groups)) < len(groups) and len(groups) >= len(names) - 1
    return len(set(names)) < len(names) or merged or (fills_a_gap and len(groups) < len(upper))


def combined(upper: Row, lower: Row) -> Row:
    """A group's name reaches across to the next group's."""
    labels: list[str | None] = []
    group = None
    for above, below in zip(upper, lower, strict=True):
        group = above or (group if below else None)
        if group and below and below != group:
            labels.append(f"{group} {below}")
        else:
            labels.append(below or group)
    return labels


def uncommented(row: Row, shape: Shape) -> Row:
    """The names in “# x y”."""
    if not is_comment(row) or (row[0] in ("#", "%") and not shape.is_spaced):
        return row
    cells = [(row[0] or "").lstrip("#/% ") or None, *row[1:]]
    if shape.is_spaced or width(row) == 1:
        names = " ".join(cell for cell in cells if cell).split()
        return [*names, *[None] * len(row)][: len(row)] if len(names) <= len(row) else [None] * len(row)
    return cells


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
