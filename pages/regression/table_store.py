"""A visitor's table in the workspace: the file as it came, and the options that it is read with."""

from dataclasses import dataclass, field

from core.i18n import _
from core.tables import ReadOptions, Table, open_table

from ..runtime.kept import Kept, Kind
from ..runtime.memory import cached


@dataclass(frozen=True)
class TableAbout:
    options: ReadOptions = field(default_factory=ReadOptions)


TABLE = Kind("table", TableAbout, _("Table"))


@cached
def table_of(kept: Kept[TableAbout]) -> Table:
    return open_table(kept.content(), kept.about.options)
