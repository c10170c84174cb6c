import threading
import time
import weakref

import pytest

from core.errors import InputError
from pages.common.jobs import Job, Queue
from pages.common.visitor import Visitor


class Counting:
    """Counts until it is told that it may finish."""

    def __init__(self):
        self.steps, self.progress, self.may_finish = 0, 0.0, threading.Event()

    @property
    def done(self):
        return self.may_finish.is_set()

    def advance(self):
        self.steps += 1
        time.sleep(0.001)

    def result(self):
        return self.steps


def eventually(condition):
    for _ in range(1_000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@pytest.fixture
def three():
    queue = Queue(slots=1)
    jobs = [Job(Visitor(str(i)), Counting, queue) for i in range(3)]
    assert eventually(lambda: jobs[0].work is not None and jobs[0].work.steps)
    yield queue, jobs
    for job in jobs:
        job.owner.leave()


def test_extra_runs_wait_in_order_and_can_cancel(three):
    queue, (first, second, third) = three
    assert [queue.place(job) for job in (first, second, third)] == [0, 1, 2]
    second.stop()
    assert (second.status, second.result, queue.place(third)) == ("finished", None, 1)
    first.work.may_finish.set()
    assert eventually(lambda: third.status == "running")
    assert first.result > 0


def test_a_pause_frees_the_machine_and_a_stop_keeps_the_work(three):
    _, (first, second, _) = three
    first.pause()
    assert eventually(lambda: second.status == "running")
    steps = first.work.steps
    first.stop()
    assert first.result == steps


def test_a_dropped_connection_loses_nothing(three):
    _, (first, second, third) = three
    work = first.work
    third.stop()
    first.owner.away_since = time.monotonic()
    assert eventually(lambda: second.status == "running")
    steps, first.owner.away_since = work.steps, None
    second.stop()
    assert eventually(lambda: work.steps > steps)
    assert first.work is work


def test_a_departed_visitors_run_ends_and_is_freed(three):
    _, (first, _, _) = three
    work = weakref.ref(first.work)
    first.owner.leave()
    assert eventually(lambda: work() is None and not first.active)
    assert first.result is None


def test_a_refusal_reaches_the_visitor():
    def refuse():
        raise InputError("Too short.")

    job = Job(Visitor(""), refuse, Queue(slots=1))
    assert eventually(lambda: job.status == "failed")
    assert str(job.error) == "Too short."
