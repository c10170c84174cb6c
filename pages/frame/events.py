"""The only ways in which settings and work change. Events call them; drawing never does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from core.errors import InputError
from core.i18n import speaking

from ..runtime import runs
from ..runtime.jobs import TRAINING, Queue
from ..runtime.kept import About, Kept, Kind
from ..runtime.tab import busy_tabs, tab
from ..runtime.workspace import Workspace
from .settings import Settings, changed, kept_controls

CROWD = 4  # with more busy tabs than this, a run takes one core


def event(action: Callable[..., object], *arguments: Any, **keywords: Any) -> Callable[..., None]:
    """A callback in the visitor's language. An InputError is shown above the view until the next event."""

    def callback(*more: Any) -> None:
        here = tab()
        here.refusal = ""
        with speaking(here.language):
            try:
                action(*arguments, *more, **keywords)
            except InputError as error:
                here.refusal = error.message

    return callback


def present(settings: Settings) -> Settings:
    """The tab's settings now. A callback's own copy is from when the page was drawn."""
    return tab().settings.get(type(settings), settings)


def change(settings: Any, **values: Any) -> None:
    change_to(changed(present(settings), **values))


def change_to(settings: Any) -> None:
    here = tab()
    here.settings[type(settings)] = with_work_named(settings, here.workspace)
    here.refusal = ""


def with_work_named(settings: Settings, workspace: Workspace) -> Settings:
    """Choosing "my own" names the newest piece, so that a later one does not take its place unasked."""
    for name, control in kept_controls(type(settings)).items():
        id = getattr(settings, name)
        if id is not None and not control.applies(settings):
            settings = changed(settings, **{name: None})
        elif id is None and control.applies(settings):
            newest = next((row.id for row in workspace.rows() if row.kind == control.kind.name), None)
            settings = replace(settings, **{name: newest})  # type: ignore[type-var]
    return settings


def keep(kind: Kind[About], name: str, content: bytes, about: About) -> Kept[About]:
    return tab().workspace.keep(kind, name, content, about)


def describe(kind: Kind[About], work: Kept[About], about: About) -> None:
    """Change what is kept about a piece of work, such as a table's reading options."""
    tab().workspace.describe(kind, work.id, about)


def delete(work: Kept) -> None:
    tab().workspace.delete(work.id)


def naming(settings: type, kind: Kind, id: str) -> dict[str, Any]:
    """The values that put a piece of work to use. There are none for a result that is only looked at."""
    for name, control in kept_controls(settings).items():
        if control.kind == kind:
            return {**control.when, name: id}
    return {}


def use(settings: Any, kind: Kind, id: str, **more: Any) -> None:
    change(settings, **naming(type(settings), kind, id), **more)


def start(kind: Kind, prepare: "partial[Any]", *, shared: bool, queue: Queue = TRAINING) -> None:
    """Start a run. Pass `shared` if it uses built-in data alone; its arguments must then be hashable."""
    runs.start(tab().workspace, kind, prepare, shared=shared, crowded=busy_tabs() > CROWD, queue=queue)
