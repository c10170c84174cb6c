"""Everything that belongs to one browser tab, and to nobody else."""

import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

T = TypeVar("T")


@dataclass(eq=False)
class Visitor:
    session_id: str
    values: dict[str, dict[str, Any]] = field(default_factory=dict)  # each lab's controls
    states: dict[type, Any] = field(default_factory=dict)  # each lab's uploads and models
    results: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # see `remember`
    page: str = ""
    presenting: bool = False
    screen: Literal["phone", "laptop", "wall"] = "laptop"
    uploads: int = 0  # how many were taken in; each one gets a fresh, empty uploader
    last_action: float = 0.0
    away_since: float | None = None  # when the connection dropped
    gone: bool = False

    def leave(self) -> None:
        self.gone = True
        self.states.clear()
        self.results.clear()


EVERYONE: weakref.WeakValueDictionary[int, Visitor] = weakref.WeakValueDictionary()


def everyone() -> list[Visitor]:
    return [person for reference in EVERYONE.valuerefs() if (person := reference())]


_this_run = threading.local()  # a page asks hundreds of times, and session state is slow to answer


def visitor() -> Visitor:
    context = get_script_run_ctx()
    known_in, person = getattr(_this_run, "known", (None, None))
    if known_in is not context or person is None or person.gone:
        person = st.session_state.get("visitor")
        if person is None or person.gone:
            person = st.session_state["visitor"] = Visitor(context.session_id if context else "")
            EVERYONE[id(person)] = person
        _this_run.known = context, person
    person.last_action = time.monotonic()
    return person


def state(kind: type[T]) -> T:
    """This visitor's one object of that type."""
    states = visitor().states
    if kind not in states:
        states[kind] = kind()
    return states[kind]


def remember(slot: str, inputs: object, compute: Callable[[], T]) -> T:
    """Compute again only when the inputs change. A slot holds one result, so memory is bounded."""
    results = visitor().results
    if slot not in results or results[slot][0] != inputs:
        results[slot] = (inputs, compute())
    return results[slot][1]
