import threading
import time

import pytest

from pages.runtime import line


def join_the_line(work):
    """Returns once the thread has its place."""
    last = line._last

    def served():
        with line.in_line():
            work()

    thread = threading.Thread(target=served, daemon=True)
    thread.start()
    while line._last is last:
        time.sleep(0.001)
    return thread


def test_work_is_served_in_the_order_it_came(monkeypatch):
    monkeypatch.setattr(line, "PATIENCE", 60)
    served = []
    with line.in_line():
        threads = [join_the_line(lambda number=number: served.append(number)) for number in range(20)]
        assert served == []
    for thread in threads:
        thread.join(30)
    assert served == list(range(20))


def test_slow_work_does_not_hold_up_the_line():
    done = threading.Event()
    with line.in_line():
        join_the_line(done.set)
        assert done.wait(30)


def test_a_failure_or_a_nested_call_leaves_the_line_moving(monkeypatch):
    monkeypatch.setattr(line, "PATIENCE", 60)
    with pytest.raises(ZeroDivisionError), line.in_line():
        own = line._last
        with line.in_line():
            assert line._last is own
            raise ZeroDivisionError
    done = threading.Event()
    join_the_line(done.set)
    assert done.wait(30)
