"""The queue, with a real worker process."""

import os
import secrets
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from core.i18n import speaking
from pages.runtime import jobs, runs
from pages.runtime.store import Store
from pages.runtime.workspace import Workspace

from . import works
from .works import COUNT, ENDLESS, Counting, eventually

QUEUE = jobs.Queue(workers=1)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Each run is another visitor's, unless a workspace is given."""
    monkeypatch.setattr(jobs, "LONGEST_TURN", 0.03)
    started = []

    def start(work, *arguments, workspace=None, shared=False):
        workspace = workspace or Workspace(Store(tmp_path / secrets.token_hex(4)))
        started.append(runs.start(workspace, COUNT, partial(work, *arguments), shared=shared, queue=QUEUE))
        return started[-1]

    yield start
    for run in started:
        runs.forget(run.workspace)


def steps(run):
    return (run.snapshot or [0])[0]


def moves(run):
    before = steps(run)
    return eventually(lambda: steps(run) > before)


def results(run):
    assert eventually(lambda: not run.active)
    return [run.workspace.open(COUNT, row).about.steps for row in run.workspace.rows()]


def test_everyone_moves_and_a_short_run_does_not_wait_for_long_ones(start):
    long = [start(Counting, ENDLESS) for _ in range(5)]
    assert results(start(Counting, 20)) == [20]
    assert all(moves(run) and run.seconds_left > 0 for run in long)


def test_a_paused_run_takes_no_step_and_stops_where_it_is(start):
    run, clock = start(Counting, ENDLESS), start(Counting, ENDLESS)
    assert moves(run)
    run.pause()
    assert moves(clock) and moves(clock)
    seconds = run.job.seconds
    assert moves(clock) and moves(clock) and run.job.seconds == seconds
    run.resume()
    assert moves(run)
    run.pause()
    assert moves(clock) and moves(clock)
    seen = steps(run)
    run.stop()
    (kept,) = results(run)
    assert seen <= kept <= seen + 7  # the turn that was under way
    assert run.status == "finished"


def test_stop_adds_a_result_and_cancel_adds_none(start, tmp_path):
    first = start(Counting, 3)
    assert results(first) == [3]
    stopped = start(Counting, ENDLESS, workspace=first.workspace)
    assert eventually(lambda: steps(stopped) > 3)
    stopped.stop()
    newest, oldest = results(stopped)
    assert newest > oldest == 3
    cancelled = start(Counting, ENDLESS, tmp_path / "diary", workspace=first.workspace)
    assert moves(cancelled)
    cancelled.cancel()
    assert eventually(lambda: "dropped" in (tmp_path / "diary").read_text())
    assert results(cancelled) == [newest, 3]
    assert runs.failure(first.workspace, COUNT) == ""


def test_a_shared_result_is_named_in_each_visitors_language(start):
    for code, name in (("en", "Join"), ("ja", "参加")):
        with speaking(code):
            run = start(Counting, 4, shared=True)
        assert results(run) == [4] and run.workspace.rows()[0].name == name


def test_the_buttons_of_an_earlier_run_leave_the_present_one_alone(start):
    earlier = start(Counting, 2)
    assert results(earlier) == [2]
    present = start(Counting, ENDLESS, workspace=earlier.workspace)
    earlier.cancel()
    earlier.cancel("Your teacher stopped this run.")
    runs.dismiss(earlier.workspace, COUNT)
    assert runs.run_of(earlier.workspace, COUNT) is present
    assert moves(present)


def test_identical_runs_are_computed_once_even_if_one_visitor_leaves(start, tmp_path):
    diary = tmp_path / "diary"
    first, leaver, stopper = (start(Counting, 150, diary, shared=True) for _ in range(3))
    assert moves(first)
    leaver.cancel()
    stopper.stop()
    assert (results(first), results(leaver)) == ([150], [])
    assert 0 < results(stopper)[0] < 150
    assert results(start(Counting, 150, diary, shared=True)) == [150]
    assert diary.read_text().count("made") == 1


def test_a_stopped_run_is_not_given_to_others_as_a_whole_one(start):
    stopped = start(Counting, 100, shared=True)
    assert moves(stopped)
    stopped.stop()
    assert results(stopped)[0] < 100
    assert results(start(Counting, 100, shared=True)) == [100]


@pytest.mark.parametrize(
    ("work", "argument", "words"),
    [
        (works.Refusing, 5, "Too short."),
        (works.Failing, 5, "failed unexpectedly"),
        (works.NeedingAPackage, 5, "needs the package no_such_package,"),
        (works.UnpicklableSnapshot, 5, "failed unexpectedly"),
        (works.UnreadableSnapshot, 5, "failed unexpectedly"),
        (works.UnsavableResult, 5, "failed unexpectedly"),
        (Counting, lambda: None, "failed unexpectedly"),
        (Counting, works.NeverUnpickled(), "failed unexpectedly"),
    ],
)
def test_a_failure_is_a_sentence_and_spoils_no_other_run(start, work, argument, words):
    bystander = start(Counting, ENDLESS)
    assert moves(bystander)
    process = bystander.snapshot[1]
    run = start(work, argument)
    assert results(run) == []
    assert words in runs.failure(run.workspace, COUNT)
    assert moves(bystander) and bystander.snapshot[1] == process


def test_a_run_that_kills_its_worker_fails_alone(start):
    bystander = start(Counting, ENDLESS)
    assert moves(bystander)
    process = bystander.snapshot[1]
    run = start(works.Dying, 5)
    assert results(run) == [] and "lack of memory" in run.error
    assert eventually(lambda: bystander.snapshot[1] != process)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_worker_that_died_while_idle_fails_nobody(start):
    run = start(Counting, ENDLESS)
    assert moves(run)
    worker = psutil.Process(run.snapshot[1])
    run.cancel()
    assert results(start(Counting, 1)) == [1]
    time.sleep(0.3)
    os.kill(worker.pid, signal.SIGKILL)
    assert eventually(lambda: worker.status() == psutil.STATUS_ZOMBIE)
    assert results(start(Counting, 2)) == [2]


def test_an_overlong_run_is_ended_and_keeps_what_it_has(start, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_RUN", 0.1)
    assert 0 < results(start(Counting, ENDLESS))[0] < 100


def test_a_run_cut_off_by_kill_9_says_so_and_leaves_no_worker(tmp_path):
    code = f"""
from functools import partial
from pathlib import Path
from pages.runtime import runs, store, workspace
from tests.works import *
here = workspace.Workspace(store.Store(Path({str(tmp_path)!r})))
run = runs.start(here, COUNT, partial(Counting, ENDLESS), shared=False)
eventually(lambda: run.snapshot)
print(run.snapshot[1], flush=True)
time.sleep(100)
"""
    workspace = Workspace(Store(tmp_path))
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as server:
        try:
            worker = psutil.Process(int(server.stdout.readline()))
            assert runs.failure(workspace, COUNT) == ""  # another process of the same server has it
        finally:
            server.kill()
    assert "cut off" in runs.failure(workspace, COUNT)
    assert eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    runs.dismiss(workspace, COUNT)
    assert runs.failure(workspace, COUNT) == ""
