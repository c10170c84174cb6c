"""What each row of a file is. The preview shows it."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from ..doubts import Answer
from ..i18n import _, ngettext
from .grid import Grid
from .options import Account, ReadOptions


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
    """A grid, with a role for each of its rows."""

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
