"""A process that trains, so that pages never wait for the interpreter's lock.

The server sends it one turn of one job at a time, over its standard input. Both ends are Chalklab's own,
so pickle is safe here. It ends when that pipe closes, even if the server was killed.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import psutil

from core.errors import InputError
from core.i18n import _
from core.machine import ASSETS

from .kept import Outcome


class Work(Protocol):
    """Made in the worker by `prepare(threads=n)`."""

    @property
    def progress(self) -> float: ...
    @property
    def done(self) -> bool: ...
    def advance(self) -> None: ...
    def snapshot(self) -> Any: ...
    def result(self) -> Outcome | None: ...


@dataclass(frozen=True)
class Turn:
    job: int
    alive: frozenset[int]  # work for any other job is dropped
    prepare: Callable[[], Work] | None  # on a job's first turn
    seconds: float
    wants_result: bool


@dataclass(frozen=True)
class Report:
    progress: float = 0.0
    done: bool = False
    seconds: float = 0.0  # spent in advancing
    snapshot: Any = None
    outcome: Outcome | None = None
    error: str = ""


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve()"],
            cwd=ASSETS.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def call(self, request: Turn | Callable[[], object]) -> Report:
        """Raises OSError or EOFError if the process has died."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(pickle.dumps(request))
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def memory(self) -> int:
        try:
            return psutil.Process(self.process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must stay out of the replies
    works: dict[int, Work] = {}
    while sys.stdin.buffer.peek():
        request = pickle.load(sys.stdin.buffer)
        try:
            report = _take_turn(request, works) if isinstance(request, Turn) else _warm_up(request)
        except InputError as error:
            report = Report(error=error.message)
        except ImportError as error:
            missing = _(
                "This needs the package {name}, which is not installed or does not load on this computer. "
                "Everything else in Chalklab works without it.",
                name=error.name,
            )
            report = Report(error=missing)
        except Exception:
            logging.getLogger(__name__).exception("A run failed")
            report = Report(error=_("The run failed unexpectedly. Try smaller settings."))
        try:
            replies.write(pickle.dumps(report))
            replies.flush()
        except BrokenPipeError:
            os._exit(0)


def _warm_up(load: Callable[[], object]) -> Report:
    load()
    return Report()


def _take_turn(turn: Turn, works: dict[int, Work]) -> Report:
    for job in works.keys() - turn.alive:
        del works[job]
    if turn.prepare is not None:
        works[turn.job] = turn.prepare()
    work, began = works[turn.job], time.perf_counter()
    while not work.done and time.perf_counter() - began < turn.seconds:
        work.advance()
    seconds = time.perf_counter() - began
    outcome = work.result() if work.done or turn.wants_result else None
    if work.done:
        del works[turn.job]
    return Report(work.progress, work.done, seconds, work.snapshot(), outcome)
