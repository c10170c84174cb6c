"""The one panel that starts, watches, pauses and stops long work, and offers its result."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.errors import quote
from core.i18n import _, translate

from ..frame.events import event, naming, use
from ..runtime import runs
from ..runtime.kept import Kept, Kind
from ..runtime.tab import tab
from .literal import in_markdown
from .words import error, fragment

OUTDATED = _("The settings have changed since this run: press Train to use them.")


def is_running(kind: Kind) -> bool:
    return _active(kind) is not None


def _active(kind: Kind) -> runs.Run | None:
    run = runs.run_of(tab().workspace, kind)
    return run if run is not None and run.active else None


def panel(
    kind: Kind,
    label: str,
    help: str,
    start: Callable[[], object],
    live: Callable[[Any], None] | None = None,
    can_stop: bool = True,
) -> None:
    """A start button or, during a run, its progress and whatever `live` draws from the work's snapshot.

    With `can_stop`, a run can be ended early and kept beside the earlier results.
    """
    if is_running(kind):
        fragment(_progress, run_every=1.5)(kind, live, can_stop)
        return
    st.button(
        translate(label),
        key=f"start-{kind.name}",
        type="primary",
        icon=":material/play_arrow:",
        help=translate(help),
        on_click=event(start),
    )
    if failure := runs.failure(tab().workspace, kind):
        error(failure)


def _progress(kind: Kind, live: Callable[[Any], None] | None, can_stop: bool) -> None:
    run = _active(kind)
    if run is None:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", key="run"):
        if run.paused:
            st.button(_("Resume"), icon=":material/play_arrow:", on_click=run.resume)
        else:
            st.button(_("Pause"), icon=":material/pause:", on_click=run.pause)
        if can_stop and run.progress > 0:
            help = _("End now, and keep what is done beside your earlier results.")
            st.button(_("Stop"), key="stop", icon=":material/stop:", on_click=run.stop, help=help)
        help = _("End now and keep nothing. Your earlier results stay.")
        st.button(_("Cancel"), key="cancel", icon=":material/close:", on_click=run.cancel, help=help)
        st.progress(min(1.0, run.progress), text=status(run))
    if live is not None and (snapshot := run.snapshot) is not None:
        live(snapshot)


def status(run: runs.Run) -> str:
    done, left = run.progress, run.seconds_left
    if run.paused:
        return _("Paused at {done:.0%}", done=done)
    if left is None:
        return _("Getting ready…")
    if left > 90:
        return _("{done:.0%} done, about {minutes} min left", done=done, minutes=round(left / 60))
    return _("{done:.0%} done, about {seconds} s left", done=done, seconds=math.ceil(left))


def offer(settings: Any, kind: Kind, result: Kept, label: str, **more: Any) -> None:
    """A button that puts a result to use, along with any other settings, such as the view to go to."""
    st.button(
        translate(label),
        key=f"use-{kind.name}",
        icon=":material/arrow_forward:",
        on_click=event(_accept, settings, kind, result.id, **more),
    )


def _accept(settings: Any, kind: Kind, id: str, **more: Any) -> None:
    use(settings, kind, id, **more)
    if not is_running(kind):
        runs.dismiss(tab().workspace, kind)


def mark_as_seen(kind: Kind) -> None:
    """A result that its own view has shown need not be announced in the others."""
    run = runs.run_of(tab().workspace, kind)
    if run is not None and run.status == "finished":
        runs.dismiss(tab().workspace, kind)


def reminder(settings: Any, kind: Kind) -> None:
    """For the other views: a run is going on, or has ended and left something."""
    workspace = tab().workspace
    run = runs.run_of(workspace, kind)
    if run is not None and run.active:
        fragment(_reminder, run_every=2)(kind)
        return
    result = next((row for row in workspace.rows() if run and row.id == run.result), None)
    usable = result is not None and bool(naming(type(settings), kind, result.id))
    failure = runs.failure(workspace, kind)
    if not (usable or failure):
        return
    with st.container(horizontal=True, vertical_alignment="center", key=f"offer-{kind.name}"):
        if result is not None and usable:
            st.markdown(in_markdown(_("{name} is ready.", name=quote(result.name))), width="content")
            accept = event(_accept, settings, kind, result.id)
            st.button(_("Use it"), key=f"accept-{kind.name}", type="primary", on_click=accept)
        else:
            st.markdown(in_markdown(translate(failure)), width="content")
        dismiss = event(runs.dismiss, workspace, kind)
        st.button(_("Dismiss"), key=f"dismiss-{kind.name}", type="tertiary", on_click=dismiss)


def _reminder(kind: Kind) -> None:
    run = _active(kind)
    if run is None:
        st.rerun()
    st.progress(min(1.0, run.progress), _("{work}: {status}", work=kind.label, status=status(run)), width=360)
