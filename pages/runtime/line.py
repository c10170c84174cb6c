"""Pages and live messages are served one at a time, in the order in which they came.

Threads share one interpreter, so side by side all of them finish late, and a visitor who drags gets as much
of it as one who waits for a page. Slow work holds up the line for a moment only, and then goes on beside it.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PATIENCE = 0.06  # seconds that the next in line waits for the one who is being served


class Place:
    def __init__(self) -> None:
        self.called, self.left = threading.Event(), threading.Event()
        self.deadline = 0.0

    def call(self) -> None:
        self.deadline = time.monotonic() + PATIENCE
        self.called.set()


_last: Place | None = None
_joining = threading.Lock()
_is_served = ContextVar("is_served", default=False)


@contextmanager
def in_line() -> Iterator[None]:
    global _last
    if _is_served.get():
        yield
        return
    own = Place()
    with _joining:
        ahead, _last = _last, own
    if ahead is not None:
        ahead.called.wait()
        ahead.left.wait(ahead.deadline - time.monotonic())
    own.call()
    token = _is_served.set(True)
    try:
        yield
    finally:
        _is_served.reset(token)
        own.left.set()
