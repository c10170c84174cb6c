"""A visitor's runs. A run belongs to the workspace, so it goes on while its tab is closed."""

import logging
import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import cachetools
import psutil

from core.i18n import _, language, speaking, translate
from core.limits import MEGABYTE
from core.machine import CORES

from .jobs import TRAINING, Job, Queue
from .kept import Kind, Outcome
from .worker import FAILED, Report, Work
from .workspace import Workspace

FORGOTTEN = 6 * 3_600  # seconds
THIS_PROCESS = [psutil.Process().pid, psutil.Process().create_time()]
_runs: dict[tuple[Workspace, str], "Run"] = {}
_shared_jobs: dict[Hashable, Job] = {}
_shared_outcomes: cachetools.LRUCache[Hashable, Outcome] = cachetools.LRUCache(
    100 * MEGABYTE, lambda outcome: min(len(outcome.content) + MEGABYTE, 100 * MEGABYTE)
)


@dataclass(eq=False)
class Run:
    workspace: Workspace
    kind: Kind
    queue: Queue
    key: Hashable | None  # the same for identical runs on built-in data
    job: Job | None = None
    status: Literal["waiting", "running", "finished", "failed"] = "waiting"
    progress: float = 0.0
    seconds_left: float | None = None
    snapshot: Any = None
    result: str | None = None  # the id of the work that it left
    error: str = ""
    paused: bool = False
    stopping: bool = False
    began: float = field(default_factory=time.time)
    language: str = field(default_factory=language)  # the visitor's, for the result's name
    _ending: threading.Lock = field(default_factory=threading.Lock)

    @property
    def active(self) -> bool:
        return self.status in ("waiting", "running")

    def pause(self) -> None:
        self.paused = True

    def resume(self) -> None:
        self.paused = False
        self.queue.wake()

    def stop(self) -> None:
        """End now, and keep what is done beside the earlier results."""
        self.stopping = True
        self.queue.wake()

    def cancel(self, reason: str = "") -> None:
        """End now, and keep nothing. A reason is shown to the visitor."""
        with self.queue.lock:
            if self.job is not None and self in self.job.followers:
                self.job.followers.remove(self)
        self.queue.wake()
        was_active = self.active
        self._end(None, reason)
        if was_active and not reason:
            dismiss(self.workspace, self.kind)

    def hear(self, report: Report, seconds_left: float | None, is_last: bool) -> None:
        if report.done and report.outcome is not None and self.key is not None:
            with self.queue.lock:
                _shared_outcomes[self.key] = report.outcome
        with self._ending:
            # Someone else may keep a shared job going, while this visitor looks at a paused picture.
            if self.active and not self.paused:
                self.status, self.progress, self.snapshot = "running", report.progress, report.snapshot
                self.seconds_left = seconds_left
        if is_last:
            self._end(report.outcome, report.error)

    def _end(self, outcome: Outcome | None, error: str) -> None:
        """Only the first end counts: a button of a run that is over may still be on someone's screen."""
        with self._ending:
            if not self.active:
                return
            try:
                if outcome is not None:
                    with speaking(self.language):
                        name = translate(outcome.name)
                    self.result = self.workspace.keep(self.kind, name, outcome.content, outcome.about).id
            except Exception:  # this is the lane's thread, which everyone's runs need
                logging.getLogger(__name__).exception("A result could not be kept")
                error = FAILED
            self.workspace.set_record(_marker(self.kind), None)
            self.job = self.snapshot = None
            self.error, self.status = error, "failed" if error else "finished"


def start(
    workspace: Workspace,
    kind: Kind,
    prepare: "partial[Work]",
    *,
    shared: bool,
    crowded: bool = False,
    queue: Queue = TRAINING,
) -> Run:
    """A visitor has one run of a kind at a time. With `shared`, equal arguments mean an equal result."""
    if earlier := run_of(workspace, kind):
        earlier.cancel()
    key = (prepare.func, prepare.args, tuple(prepare.keywords.items())) if shared else None
    run = _runs[workspace, kind.name] = Run(workspace, kind, queue, key)
    workspace.set_record(_marker(kind), THIS_PROCESS)
    with queue.lock:
        for over in [each for each, job in _shared_jobs.items() if job.over]:
            del _shared_jobs[over]
        outcome = _shared_outcomes.get(key)
        if outcome is None:
            run.job = _shared_jobs.get(key)
            if run.job is None:
                run.job = Job(prepare, threads=CORES if queue.is_idle and not crowded else 1)
                queue.add(run.job)
            if shared:
                _shared_jobs[key] = run.job
            run.job.followers.append(run)
            queue.wake()
    if outcome is not None:
        run.hear(Report(1.0, outcome=outcome), 0.0, is_last=True)
    return run


def run_of(workspace: Workspace, kind: Kind) -> Run | None:
    return _runs.get((workspace, kind.name))


def all_runs() -> list[Run]:
    return list(_runs.values())


def failure(workspace: Workspace, kind: Kind) -> str:
    """Why the last run of this kind left nothing, if it did not."""
    if run := run_of(workspace, kind):
        return run.error
    process = workspace.records().get(_marker(kind))
    if process is None or _is_alive(*process):
        return ""
    return _("A run was cut off when Chalklab restarted. Your earlier results are kept; start it again.")


def dismiss(workspace: Workspace, kind: Kind) -> None:
    """Say no more about the last run. One that is under way is left alone."""
    run = run_of(workspace, kind)
    if run is None or not run.active:
        _runs.pop((workspace, kind.name), None)
        workspace.set_record(_marker(kind), None)


def forget(workspace: Workspace) -> None:
    for run in all_runs():
        if run.workspace is workspace:
            run.cancel()
            dismiss(workspace, run.kind)


def sweep() -> None:
    """Let go of runs that nobody came back for. Their results are in the workspaces."""
    for run in all_runs():
        if time.time() - run.began > FORGOTTEN and (run.paused or not run.active):
            run.cancel()
            dismiss(run.workspace, run.kind)


def _marker(kind: Kind) -> str:
    return f"run/{kind.name}"


def _is_alive(pid: int, created: float) -> bool:
    try:
        return psutil.Process(pid).create_time() == created
    except psutil.Error:
        return False
