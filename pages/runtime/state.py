"""A lab's state: a frozen dataclass whose fields are filled from the visitor's workspace."""

from dataclasses import field, fields
from typing import Any, TypeVar

from core.errors import InputError
from core.i18n import _

from ..frame.settings import kept_controls
from .kept import About, Kept, Kind
from .workspace import Workspace

State = TypeVar("State")


def chosen(kind: Kind) -> Any:
    """`Kept | None`: the piece of work that the settings name."""
    return field(default=None, metadata={"kind": kind, "which": "chosen"})


def newest(kind: Kind) -> Any:
    """`Kept | None`."""
    return field(default=None, metadata={"kind": kind, "which": "newest"})


def every(kind: Kind) -> Any:
    """`tuple[Kept, ...]`, the newest first."""
    return field(default=(), metadata={"kind": kind, "which": "every"})


def kinds_of(state: type) -> list[Kind]:
    return list(dict.fromkeys(each.metadata["kind"] for each in fields(state)))


def load_state(state: type[State], settings: Any, workspace: Workspace) -> State:
    rows = workspace.rows()
    named = {getattr(settings, name) for name in kept_controls(type(settings))}
    values: dict[str, Any] = {}
    for each in fields(state):  # type: ignore[arg-type]
        kind, which = each.metadata["kind"], each.metadata["which"]
        own = [row for row in rows if row.kind == kind.name and (which != "chosen" or row.id in named)]
        opened = workspace.open_all(kind, own)
        values[each.name] = tuple(opened) if which == "every" else next(opened, None)
    return state(**values)


class NotReady(InputError):
    """A fact or a notebook needs a run that has not been made."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("This needs a finished run with the present settings. Press Train."))


def outdated(result: Kept[Any], inputs: object) -> bool:
    """A result's `about` carries the `inputs` that made it."""
    return bool(result.about.inputs != inputs)


def to_show(results: tuple[Kept[About], ...], inputs: object) -> Kept[About] | None:
    """The newest result of these inputs or, failing that, the newest of all, which is outdated."""
    return next(
        (result for result in results if not outdated(result, inputs)), results[0] if results else None
    )


def finished(results: tuple[Kept[About], ...], inputs: object) -> Kept[About]:
    result = to_show(results, inputs)
    if result is None or outdated(result, inputs):
        raise NotReady
    return result


def size_in_use(settings: Any, workspace: Workspace) -> int:
    """The bytes of the work that the settings name."""
    named = {getattr(settings, name) for name in kept_controls(type(settings))}
    return sum(row.size for row in workspace.rows() if row.id in named)
