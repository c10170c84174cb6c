"""Small pieces of long work for the queue's tests. The worker imports them, so nothing heavy belongs here."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from core.errors import InputError
from core.i18n import _
from pages.runtime.kept import Kind, Outcome

ENDLESS = 10**9


@dataclass(frozen=True)
class Counted:
    steps: int


COUNT = Kind("count", Counted, "Count")


class Counting:
    """With a `diary`, it writes there when it is made and when it is dropped."""

    def __init__(self, goal, diary=None, *, threads):
        self.goal, self.steps, self.diary = goal, 0, diary
        self.write("made")

    def __del__(self):
        self.write("dropped")

    def write(self, line):
        if self.diary:
            with Path(self.diary).open("a") as file:
                print(line, file=file)

    @property
    def progress(self):
        return self.steps / self.goal

    @property
    def done(self):
        return self.steps >= self.goal

    def advance(self):
        self.steps += 1
        print(end="" if self.steps > 1 else "libraries print\n", flush=True)
        time.sleep(0.005)

    def snapshot(self):
        return self.steps, os.getpid()

    def result(self):
        return Outcome(_("Join"), str(self.steps).encode(), Counted(self.steps))


class Refusing(Counting):
    def advance(self):
        raise InputError("Too short.")


class Failing(Counting):
    def advance(self):
        raise ZeroDivisionError


class Dying(Counting):
    def advance(self):
        os._exit(9)


class NeedingAPackage(Counting):
    def advance(self):
        import no_such_package.part  # noqa: F401


class UnpicklableSnapshot(Counting):
    def snapshot(self):
        return lambda: None


class UnsavableResult(Counting):
    def result(self):
        return Outcome("count", b"", Counted(Path()))


class NeverUnpickled:
    def __reduce__(self):
        return int, ("no number",)


class UnreadableSnapshot(Counting):
    def snapshot(self):
        return NeverUnpickled()


def eventually(condition, seconds=60, every=0.01):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(every)
    return condition()
