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
from typing import IO, Any, Protocol

import psutil

from core.errors import InputError
from core.i18n import _
from core.machine import ASSETS

from .kept import Outcome

FAILED = _("The run failed unexpectedly. Try smaller settings.")
DLL_ERRORS = (126, 1114)  # Windows' codes for a library that is missing or does not start
log = logging.getLogger(__name__)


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
    prepare: Callable[[], Work] | None  # on a job's first turn
    seconds: float
    wants_result: bool


@dataclass(frozen=True)
class Drop:
    job: int


Request = Turn | Drop | Callable[[], object]  # the last is a warm-up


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
            start_new_session=True,  # out of Ctrl-C's reach from its first instant
        )

    def call(self, request: Request) -> Report:
        """Raises OSError or EOFError if the process has died."""
        assert self.process.stdin and self.process.stdout
        _send(self.process.stdin, pickle.dumps(request))
        return pickle.loads(_receive(self.process.stdout))

    def memory(self) -> int:
        try:
            return psutil.Process(self.process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


def _send(pipe: IO[bytes], message: bytes) -> None:
    """Its length goes first, so that a message that cannot be unpickled spoils no other."""
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(8))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to every process of the console
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must stay out of the replies
    works: dict[int, Work] = {}
    try:
        while True:
            _send(replies, _answer(_receive(sys.stdin.buffer), works))
    except (EOFError, OSError):
        os._exit(0)


def _answer(message: bytes, works: dict[int, Work]) -> bytes:
    try:
        return pickle.dumps(_obey(pickle.loads(message), works))
    except InputError as error:
        problem = error.message
    except Exception as error:
        problem = _explain(error)
        log.warning("A run failed: %r", error, exc_info=problem is FAILED)
    return pickle.dumps(Report(error=problem))


def _explain(error: Exception) -> str:
    if isinstance(error, ImportError):
        name = (error.name or str(error)).partition(".")[0]
    elif getattr(error, "winerror", None) in DLL_ERRORS:
        name = "torch"  # it loads its libraries by hand, so its failure is an OSError
    else:
        return FAILED
    return _(
        "This needs the package {name}, which is not installed or does not load on this computer. "
        "Everything else in Chalklab works without it.",
        name=name,
    )


def _obey(request: Request, works: dict[int, Work]) -> Report:
    if isinstance(request, Turn):
        return _take_turn(request, works)
    if isinstance(request, Drop):
        works.pop(request.job, None)
    else:
        request()
    return Report()


def _take_turn(turn: Turn, works: dict[int, Work]) -> Report:
    if turn.prepare is not None:
        works[turn.job] = turn.prepare()
    work, began = works[turn.job], time.perf_counter()
    while not work.done and time.perf_counter() - began < turn.seconds:
        work.advance()
    seconds = time.perf_counter() - began
    outcome = work.result() if work.done or turn.wants_result else None
    return Report(work.progress, work.done, seconds, work.snapshot(), outcome)
