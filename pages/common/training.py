"""The one panel that starts, watches, pauses and stops long work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from .jobs import TRAINING, Job, Queue, Work
from .lessons import NotReady
from .visitor import visitor
from .words import showing_errors

T = TypeVar("T")
OUTDATED = "The settings have changed since this run: press Train to use them."


@dataclass
class Runs(Generic[T]):
    """A visitor's present run of one kind, and the last result, which a failed run leaves alone."""

    job: Job[T] | None = None
    latest: T | None = None

    @property
    def active(self) -> bool:
        return self.job is not None and self.job.active

    def start(self, prepare: Callable[[], Work[T]], queue: Queue = TRAINING) -> None:
        if self.job is not None:
            self.job.stop()
        self.job = Job(visitor(), prepare, queue)

    def finished(self) -> T:
        if self.active or self.latest is None:
            raise NotReady
        return self.latest

    def collect(self) -> bool:
        """Take the result of a run that has ended. True if there is a new one."""
        job = self.job
        if job is None or job.status != "finished":
            return False
        self.job = None
        if job.result is not None:
            self.latest = job.result
        return job.result is not None


def panel(
    runs: Runs, label: str, start: Callable[[], None], help: str, live: Callable[[Any], None] | None = None
) -> None:
    """A start button or, during a run, its progress and whatever `live` draws from the work."""
    job = runs.job
    if job is not None and job.status != "failed":
        _buttons(job)
        if live is not None:
            _live(job, live)
        return
    with showing_errors():
        if st.button(label, type="primary", icon=":material/play_arrow:", help=help):
            start()
            st.rerun()
        if job is not None and job.error is not None:
            raise job.error.with_traceback(None)  # or each rerun would add its frames to it


def reminder(runs: Runs) -> None:
    """For the other views: a run is going on, and the page will refresh when it ends."""
    if runs.job is not None and runs.active:
        with st.container(width=160):
            _reminder(runs.job)


@st.fragment(run_every=1)
def _reminder(job: Job) -> None:
    if not job.active:
        st.rerun()
    st.progress(min(1.0, job.progress), "Training is paused" if job.paused else "Training…")


@st.fragment(run_every=0.8)
def _buttons(job: Job) -> None:
    if not job.active:
        st.rerun()
    place = job.queue.place(job)
    if job.paused:
        status = f"Paused at {job.progress:.0%}"
    elif place:
        status = f"Waiting for the machine: you are number {place} in line"
    elif job.work is None:
        status = "Getting ready…"
    else:
        status = f"{job.progress:.0%} done, after {job.seconds:.0f} s"
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.paused:
            st.button("Resume", icon=":material/play_arrow:", on_click=job.resume, help="Go on from here.")
        else:
            st.button(
                "Pause",
                icon=":material/pause:",
                on_click=job.pause,
                help="Hold the run and free the machine.",
            )
        stop = "Cancel" if job.work is None else "Stop"
        st.button(
            stop, key="stop", icon=":material/stop:", on_click=job.stop, help="End now, keeping what is done."
        )
        st.progress(min(1.0, job.progress), text=status)


@st.fragment(run_every=2.4)
def _live(job: Job, live: Callable[[Any], None]) -> None:
    work = job.work
    if work is not None:
        live(work)
