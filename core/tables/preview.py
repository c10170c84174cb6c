"""The top and the bottom of a file as it is, and the rows between them that were left out."""

from dataclasses import dataclass

import numpy as np

from .grid import Grid, Row
from .roles import Role

ENDS = 5  # rows of data shown at each end
MOST_ROWS, MOST_COLUMNS = 120, 40


@dataclass(frozen=True)
class ShownRow:
    number: int  # as `header`, `keep` and `drop` count
    role: Role
    cells: tuple[str, ...]

    @classmethod
    def of(cls, number: int, role: Role, cells: Row) -> "ShownRow":
        return cls(number, role, tuple((cell or "")[:200] for cell in cells[:MOST_COLUMNS]))


def preview(grid: Grid, roles: np.ndarray, kept: tuple[int, ...]) -> tuple[ShownRow, ...]:
    data = np.flatnonzero(roles == Role.DATA)
    wanted = {
        *data[:ENDS],
        *data[-ENDS:],
        *(number - 1 for number in kept[:MOST_ROWS] if 0 < number <= len(grid)),
    }
    for role in np.unique(roles[roles != Role.DATA]):
        rows = np.flatnonzero(roles == role)
        most = ENDS if role == Role.OTHER_TABLE else MOST_ROWS // 2
        wanted |= {*rows[:most], *rows[-most:]}
    places = np.array(sorted(wanted), np.int64)
    columns = [column.cells(places) for column in grid.columns[:MOST_COLUMNS]]
    return tuple(
        ShownRow.of(int(place) + 1, Role(roles[place]), cells)
        for place, cells in zip(places, zip(*columns, strict=True), strict=True)
    )
