"""A visitor's table in the workspace: the file as it came, and the options that it is read with."""

from dataclasses import dataclass, field

from core.i18n import _
from core.tables import ReadOptions, Table, open_table

from ..runtime.kept import Kept, Kind
from ..runtime.memory import cached


@dataclass(frozen=True)
class TableAbout:
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class WaitingAbout(TableAbout):
    """A file that opens but cannot be fitted as it is read. Its options stay within reach."""

    beside: str | None = None  # the table that was in use, and still is
    replaces: bool = False  # whether it is that table, read in another way


TABLE = Kind("table", TableAbout, _("Table"))
WAITING = Kind("waiting_table", WaitingAbout, _("Table that cannot be fitted"), single=True, link="data=own")


@cached
def table_of(kept: Kept[TableAbout]) -> Table:
    return open_table(kept.content(), kept.about.options)
