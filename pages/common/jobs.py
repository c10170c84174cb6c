"""Long work runs off the page, a few runs at a time, in the order asked."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from core.errors import InputError
from core.machine import CORES

from .visitor import Visitor, everyone

Result = TypeVar("Result", covariant=True)
CROWD = 4  # with more visitors than this, training leaves half the cores to the pages
LONGEST_RUN = 900  # seconds of work, after which a run is stopped and keeps what it has


class Work(Protocol[Result]):
    @property
    def progress(self) -> float: ...
    @property
    def done(self) -> bool: ...
    def advance(self) -> None: ...
    def result(self) -> Result: ...


Trainer = TypeVar("Trainer", bound=Work)


class Watched(Generic[Trainer]):
    """Work that wraps a trainer from `core`, to record more of it or to set its threads."""

    trainer: Trainer

    @property
    def progress(self) -> float:
        return self.trainer.progress

    @property
    def done(self) -> bool:
        return self.trainer.done


def training_threads() -> int:
    present = sum(person.away_since is None for person in everyone())
    return max(1, (CORES if present <= CROWD else CORES // 2) // max(1, TRAINING.running))


class Job(Generic[Result]):
    """Its status goes from "waiting" through "running" to "finished" or "failed"."""

    def __init__(self, owner: Visitor, prepare: Callable[[], Work[Result]], queue: "Queue") -> None:
        self.owner, self.queue = owner, queue
        self.prepare: Callable[[], Work[Result]] | None = prepare
        self.work: Work[Result] | None = None
        self.result: Result | None = None
        self.error: InputError | None = None
        self.status, self.progress, self.seconds = "waiting", 0.0, 0.0
        self.paused = self.stopping = False
        queue.add(self)

    @property
    def active(self) -> bool:
        return self.status not in ("finished", "failed")

    @property
    def wants_a_turn(self) -> bool:
        return self.stopping or self.owner.gone or not (self.paused or self.owner.away_since)

    def pause(self) -> None:
        self.paused = True

    def resume(self) -> None:
        self.paused = False

    def stop(self) -> None:
        self.stopping = True
        if self.queue.withdraw(self):  # it is not running, so it need not wait for a turn to end
            self.take_turn()

    def take_turn(self) -> None:
        """Work until done, stopped, paused or left alone."""
        try:
            self._work()
        except InputError as error:
            self._end("failed", InputError(str(error)))  # a copy, so that no frame is kept alive
        except Exception:
            logging.getLogger(__name__).exception("A run failed")
            self._end("failed", InputError("The run failed unexpectedly. Try smaller settings."))

    def _work(self) -> None:
        while not (self.stopping or self.owner.gone):
            if not self.wants_a_turn:
                self.queue.add(self)
                return
            began = time.perf_counter()
            if self.work is None:
                assert self.prepare is not None
                self.work = self.prepare()
            if not self.work.done:
                self.work.advance()
            self.progress, self.seconds = self.work.progress, self.seconds + time.perf_counter() - began
            if self.work.done or self.seconds > LONGEST_RUN:
                break
        if self.work is not None and not self.owner.gone:
            self.result = self.work.result()
        self._end("finished")

    def _end(self, status: str, error: InputError | None = None) -> None:
        self.work = self.prepare = None
        self.error, self.status = error, status


class Queue:
    def __init__(self, slots: int) -> None:
        self.slots, self.running = slots, 0
        self._waiting: list[Job] = []
        self._changed = threading.Condition()
        self._started = False

    def add(self, job: Job) -> None:
        with self._changed:
            job.status = "waiting"
            self._waiting.append(job)
            self._changed.notify()
            if not self._started:
                self._started = True
                for _ in range(self.slots):
                    threading.Thread(target=self._serve, name="jobs", daemon=True).start()

    def withdraw(self, job: Job) -> bool:
        with self._changed:
            waiting = job in self._waiting
            if waiting:
                self._waiting.remove(job)
            return waiting

    def place(self, job: Job) -> int:
        """1 for the next to run. 0 for a job that is not held up by others."""
        with self._changed:
            line = [other for other in self._waiting if other.wants_a_turn]
            return line.index(job) + 1 if job in line and self.running >= self.slots else 0

    def _serve(self) -> None:
        while True:
            self._next().take_turn()
            with self._changed:
                self.running -= 1

    def _next(self) -> Job:
        with self._changed:
            while not (job := next((job for job in self._waiting if job.wants_a_turn), None)):
                self._changed.wait(0.1 if self._waiting else None)  # a held job may be resumed
            self._waiting.remove(job)
            self.running += 1
            job.status = "running"
            return job


TRAINING = Queue(slots=max(1, CORES // 4))
DOWNLOADS = Queue(slots=1)
