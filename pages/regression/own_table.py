"""Bring a table: upload or paste it."""

from core import limits
from core.i18n import _
from core.tables import read_table

from ..frame.events import keep, use
from ..widgets.uploads import Files, uploader
from .settings import Settings
from .state import State
from .table_store import TABLE, TableAbout


def intake(settings: Settings, state: State) -> None:
    def take(files: Files) -> None:
        name, content = files[0]
        read_table(content, name)
        use(settings, TABLE, keep(TABLE, name, content, TableAbout()).id, target=None, features=None)

    uploader(_("Upload a table"), _("CSV, TSV, aligned text, Excel or Parquet."), "table", limits.TEXT_BYTES, take)


def above_chart(settings: Settings, state: State) -> None:
    pass
