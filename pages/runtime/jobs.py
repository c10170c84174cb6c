"""Jobs share the worker processes in short turns, so that everyone's curve keeps moving."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from core.i18n import _
from core.machine import CORES

from . import options
from .worker import FAILED, Drop, Report, Turn, Work, Worker

ROUND = 3.0  # seconds in which every job should have had a turn
SHORTEST_TURN, LONGEST_TURN = 0.05, 0.4
LONGEST_RUN = 900  # seconds of work, after which a job is ended and keeps what it has
IDLE = 600  # seconds after which a worker with nothing to do gives its memory back
DIED = _("The run was ended, probably for lack of memory. Try smaller settings.")
log = logging.getLogger(__name__)
_numbers = itertools.count()


class Follower(Protocol):
    """Someone who waits for a job. Identical runs are one job with several followers."""

    paused: bool
    stopping: bool  # wants the result as it stands

    def hear(self, report: Report, seconds_left: float | None, is_last: bool) -> None: ...


@dataclass(eq=False)
class Job:
    prepare: Callable[..., Work]
    threads: int
    followers: list[Follower] = field(default_factory=list)
    number: int = field(default_factory=lambda: next(_numbers))
    seconds: float = 0.0
    set_up: float = 0.0  # the seconds before its progress began
    begun: bool = False  # the worker holds its work
    over: bool = False

    @property
    def wants_a_turn(self) -> bool:
        return any(follower.stopping or not follower.paused for follower in self.followers)


class Lane:
    """One worker process, and the jobs that take turns in it."""

    def __init__(self, lock: threading.Condition) -> None:
        self.jobs: deque[Job] = deque()
        self.warm_ups: deque[Callable[[], object]] = deque()
        self.warmed: set[Callable[[], object]] = set()
        self._lock = lock
        self._worker: Worker | None = None
        threading.Thread(target=self._serve, name="jobs", daemon=True).start()

    def _serve(self) -> None:
        while True:
            task = self._wait_for_work()
            if isinstance(task, Job):
                self._give_turn(task)
            else:
                self._call(task)

    def _call(self, request: Turn | Drop | Callable[[], object]) -> Report:
        """Whatever goes wrong is this request's failure, and the lane goes on."""
        try:
            self._worker = self._worker or Worker()
            return self._worker.call(request)
        except (OSError, EOFError) as error:
            log.warning("A worker has ended: %r", error)
            self._close()
            return Report(error=DIED)
        except Exception:
            log.exception("A run could not be sent to its worker, or back")
            return Report(error=FAILED)

    def _wait_for_work(self) -> Job | Drop | Callable[[], object]:
        idle_since = time.monotonic()
        with self._lock:
            while True:
                for job in [job for job in self.jobs if not job.followers]:
                    job.over = True
                    self.jobs.remove(job)
                    if job.begun:
                        return Drop(job.number)
                if self._worker and self._worker.process.poll() is not None:
                    self._close()  # it died between turns, so no job is to blame
                has_room = self._has_room()
                for job in self.jobs:
                    if job.wants_a_turn and (job.begun or has_room):
                        self.jobs.remove(job)
                        self.jobs.append(job)
                        return job
                if self.warm_ups:
                    return self.warm_ups.popleft()
                if not self.jobs and time.monotonic() - idle_since > IDLE:
                    self._close()
                self._lock.wait(IDLE / 10)

    def _has_room(self) -> bool:
        """A new job waits while those under way fill the worker's memory."""
        under_way = any(job.begun and job.wants_a_turn for job in self.jobs)
        return not (under_way and self._worker and self._worker.memory() > 2 * options.memory_bytes())

    def _give_turn(self, job: Job) -> None:
        with self._lock:
            stopping = [follower for follower in job.followers if follower.stopping]
            seconds = min(LONGEST_TURN, max(SHORTEST_TURN, ROUND / self._sharing()))
        prepare = None if job.begun else partial(job.prepare, threads=job.threads)
        job.begun, overdue = True, job.seconds > LONGEST_RUN
        wants_result = bool(stopping) or overdue
        report = self._call(Turn(job.number, prepare, 0 if wants_result else seconds, wants_result))
        job.seconds += report.seconds
        if report.progress == 0:
            job.set_up = job.seconds
        self._tell(job, report, stopping, is_over=report.done or bool(report.error) or overdue)

    def _tell(self, job: Job, report: Report, stopping: list[Follower], is_over: bool) -> None:
        with self._lock:
            followers = job.followers
            job.followers = [] if is_over else [each for each in followers if each not in stopping]
            job.over, sharing = is_over, self._sharing()
        spent = job.seconds - job.set_up
        left = spent * (1 / report.progress - 1) * sharing if report.progress > 0 else None
        for follower in followers:
            follower.hear(report, left, is_last=is_over or follower in stopping)

    def _sharing(self) -> int:
        return max(1, sum(job.wants_a_turn for job in self.jobs))

    def _close(self) -> None:
        """Jobs that were in the worker start again in the next one."""
        if self._worker is not None:
            self._worker.close()
        with self._lock:
            self._worker, self.warmed = None, set()
            for job in self.jobs:
                job.begun, job.seconds, job.set_up = False, 0.0, 0.0


class Queue:
    def __init__(self, workers: int) -> None:
        self.lock = threading.Condition()
        self._workers = workers
        self._lanes: list[Lane] = []

    @property
    def is_idle(self) -> bool:
        with self.lock:
            return not any(job.wants_a_turn for lane in self._lanes for job in lane.jobs)

    def add(self, job: Job) -> None:
        with self.lock:
            self._emptiest().jobs.appendleft(job)
            self.lock.notify_all()

    def wake(self) -> None:
        with self.lock:
            self.lock.notify_all()

    def warm_up(self, load: Callable[[], object]) -> None:
        """Have a worker load its libraries while the visitor is still choosing the settings."""
        with self.lock:
            lane = self._emptiest()
            if load not in lane.warmed:
                lane.warmed.add(load)
                lane.warm_ups.append(load)
                self.lock.notify_all()

    def _emptiest(self) -> Lane:
        if len(self._lanes) < self._workers and all(lane.jobs for lane in self._lanes):
            self._lanes.append(Lane(self.lock))
        return min(self._lanes, key=lambda lane: len(lane.jobs))


TRAINING = Queue(workers=max(1, CORES // 2))  # the other cores are for the pages
DOWNLOADS = Queue(workers=1)
