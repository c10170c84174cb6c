"""What the regression lab keeps in a visitor's workspace."""

from dataclasses import dataclass

from core.i18n import _
from core.regression.timing import Timing

from ..runtime.kept import Kept, Kind
from ..runtime.state import chosen, newest
from .table_store import TABLE, WAITING


@dataclass(frozen=True)
class EditedAbout:
    rows: int


@dataclass(frozen=True)
class TimingsAbout:
    timings: tuple[Timing, ...]


EDITED = Kind(
    "edited_table", EditedAbout, _("Edited table"), ".csv", single=True, link="view=derivation&data=editable"
)
TIMINGS = Kind("timings", TimingsAbout, _("Timings"), ".csv", single=True)


@dataclass(frozen=True)
class State:
    table: Kept | None = chosen(TABLE)
    waiting: Kept | None = newest(WAITING)
    edited: Kept[EditedAbout] | None = newest(EDITED)
    timings: Kept[TimingsAbout] | None = newest(TIMINGS)
