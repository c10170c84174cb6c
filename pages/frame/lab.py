"""What a lab declares. Every function in it takes the lab's settings and state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..runtime.kept import Kind
from .notebook import Notebook

Settings = TypeVar("Settings")
State = TypeVar("State")


def nothing(settings: Any, state: Any) -> None:
    pass


@dataclass(frozen=True)
class View(Generic[Settings, State]):
    show: Callable[[Settings, State], None]
    sidebar: Callable[[Settings, State], None] = nothing
    notebook: Callable[[Settings, State], Notebook] | None = None
    runs: tuple[Kind, ...] = ()  # whose training panel it draws; other views get a reminder
    train: Callable[[Settings, State], object] | None = None  # the event that a lesson's `train` starts
    warm_up: Callable[[], object] | None = None  # run once in the worker, to load what training needs
    sidebar_settings: tuple[str, ...] | None = None  # all that `sidebar` reads; None redraws it with the view
    is_slow: Callable[[Settings], bool] = lambda settings: False  # then any event may interrupt its drawing


@dataclass(frozen=True)
class Lab(Generic[Settings, State]):
    name: str  # its address
    settings: type[Settings]  # with a choice `view`, whose first five options are the tabs
    state: type[State]
    views: Mapping[str, View[Settings, State]]
    facts: Mapping[str, Callable[[Settings, State], float | str]]  # what lessons may quote, claim and ask
    sidebar: Callable[[Settings, State], None] = nothing  # above each view's own
    sidebar_settings: tuple[str, ...] = ()  # all that `sidebar` reads, beside the view and the kept work
    above: Callable[[Settings, State], None] = nothing  # above each view
    check: Callable[[Settings, State], None] = nothing  # refuses a lesson's names that the data lacks
    openings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by language: its own example
