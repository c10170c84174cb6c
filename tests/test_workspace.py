"""Workspaces on the disk, and as one file."""

import errno
import hashlib
import io
import json
import os
import random
import secrets
import sqlite3
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from pages.runtime import options, store, workspaces
from pages.runtime import workspace as workspace_module
from pages.runtime.kept import Kind
from pages.runtime.store import Store
from pages.runtime.workspace import Workspace
from pages.runtime.workspace_file import INDEX, open_workspace, save_workspace
from pages.runtime.workspaces import COOKIE, DAY, workspace_of

from .works import COUNT, Counted

DRAFT = Kind("draft", Counted, "Draft", single=True)
KINDS = {kind.name: kind for kind in (COUNT, DRAFT)}


@pytest.fixture
def here(tmp_path):
    return Workspace(Store(tmp_path / "here"))


def after_a_restart(workspace):
    return Workspace(Store(workspace.store.folder), workspace.quota)


def contents(workspace):
    return {row.name: workspace.content(row) for row in workspace.rows()}


def files(workspace):
    return list(workspace.store.folder.glob("files/*"))


def test_work_and_records_outlive_the_process(here):
    kept = here.keep(COUNT, "表.csv", b"1,2", Counted(3))
    here.set_record("settings/lab", {"lesson": "one", "step": "2"})
    here.rename(kept.id, "  new\nname ")
    again = after_a_restart(here)
    (row,) = again.rows()
    assert (again.open(COUNT, row), row.name, again.content(row)) == (kept, "new name", b"1,2")
    assert again.records() == {"settings/lab": {"lesson": "one", "step": "2"}}


def test_a_file_goes_with_the_last_piece_that_uses_it(here):
    first, second = (here.keep(COUNT, name, b"same", Counted(0)) for name in "ab")
    assert here.keep(COUNT, "a", b"same", Counted(0)).id == first.id
    here.delete(first.id)
    assert contents(here) == {"b": b"same"}
    here.delete(second.id)
    drafts = [here.keep(DRAFT, "draft", bytes([number]), Counted(0)) for number in range(3)]
    assert len({draft.id for draft in drafts}) == len(files(here)) == 1


def test_another_process_is_seen_at_once_though_reads_are_remembered(here):
    here.keep(COUNT, "a", b"1", Counted(0))
    os.utime(here.store.index, (0, 0))
    assert len(here.rows()) == 1
    for count in (2, 3, 4):
        after_a_restart(here).keep(COUNT, str(count), b"2", Counted(0))
        assert len(here.rows()) == count


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_home_and_no_name_gives_a_cookie_away(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_HOME", str(tmp_path / "new" / "home"))
    token = secrets.token_urlsafe(32)
    workspace_of({COOKIE: token}).keep(COUNT, "a", b"1", Counted(0))
    paths = list(tmp_path.rglob("*"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths if path.is_dir()} == {0o700}
    assert not [path for path in paths if token in str(path)]
    assert len(workspace_of({COOKIE: token}).rows()) == 1
    for other in (secrets.token_urlsafe(32), "", "../" * 14 + "a", token + "\n"):
        assert workspace_of({COOKIE: other}).rows() == []


def test_kill_9_in_the_middle_of_writing_loses_nothing_that_was_kept(tmp_path):
    code = """
import itertools, os, sys, pathlib
from pages.runtime import store, workspace
from tests.works import *
here = workspace.Workspace(store.Store(pathlib.Path(sys.argv[1])))
for number in itertools.count():
    kept = here.keep(COUNT, "piece", os.urandom(50_000), Counted(number))
    here.set_record("settings/last", {"id": kept.id})
    print(kept.id, here.problem, flush=True)
"""
    chance, promised = random.Random(0), set()
    for _ in range(3):  # each time, two processes write to the one folder
        command = [sys.executable, "-c", code, tmp_path]
        writers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        promised |= {writer.stdout.readline().strip() for writer in writers}
        for writer in writers:
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            promised |= {line.strip() for line in writer.communicate()[0].split("\n")[:-1]}
        workspace = Workspace(Store(tmp_path))
        rows = workspace.rows()
        assert promised <= {row.id for row in rows} and not workspace.problem
        assert all(hashlib.sha256(workspace.content(row)).hexdigest() == row.digest for row in rows)


@pytest.fixture(params=[errno.ENOSPC, errno.EROFS])
def spoil_the_disk(request, monkeypatch):
    def refuse(*arguments):
        raise OSError(request.param, os.strerror(request.param), "/secret/path")

    def spoil():
        monkeypatch.setattr(Store, "write", refuse)
        monkeypatch.setattr(Store, "write_record", refuse)
        return os.strerror(request.param)

    return spoil


def test_a_bad_disk_gives_a_sentence_and_work_goes_on(here, spoil_the_disk, monkeypatch):
    old = here.keep(COUNT, "old", b"0", Counted(0))
    cause = spoil_the_disk()
    assert here.keep(COUNT, "finished", b"1", Counted(1)).content() == b"1"
    here.keep(COUNT, "stopped", b"2", Counted(2))
    here.rename(old.id, "older")
    here.set_record("settings/lab", {"a": "b"})
    everything = {"older": b"0", "finished": b"1", "stopped": b"2"}
    assert contents(here) == everything and here.records()
    assert cause in here.problem and "secret" not in here.problem
    monkeypatch.undo()
    here.save_held()
    assert here.problem == ""
    assert contents(after_a_restart(here)) == everything and after_a_restart(here).records()


def test_unsaved_work_cannot_fill_the_memory(here, spoil_the_disk, monkeypatch):
    spoil_the_disk()
    monkeypatch.setattr(workspace_module, "MOST_HELD", 250)
    for number in range(6):
        here.keep(COUNT, str(number), bytes([number]) * 100, Counted(0))
    assert list(contents(here)) == ["5", "4", "3"]


def test_a_home_that_cannot_be_made_is_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    workspace = Workspace(Store(tmp_path / "file" / "home"))
    assert workspace.keep(COUNT, "a", b"1", Counted(0)).content() == b"1"
    assert "cannot save" in workspace.problem


def test_past_the_quota_work_waits_in_memory_until_there_is_room(here):
    here.quota = 1_000_000
    first = here.keep(COUNT, "first", b"1" * 600_000, Counted(0))
    for number in range(3):  # a piece that takes another's place takes its room too
        here.keep(DRAFT, "draft", bytes([number]) * 300_000, Counted(0))
    assert here.problem == ""
    here.keep(COUNT, "second", b"2" * 600_000, Counted(0))
    assert "1 MB on this server are full" in here.problem
    assert len(here.rows()) == 3 and len(after_a_restart(here).rows()) == 2
    here.delete(first.id)
    assert here.problem == "" and set(contents(after_a_restart(here))) == {"draft", "second"}


def test_a_newer_format_is_left_as_it_is(here):
    here.keep(COUNT, "a", b"1", Counted(0))
    with closing(sqlite3.connect(here.store.index)) as database:
        database.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    before = here.store.index.read_bytes()
    here.keep(COUNT, "b", b"2", Counted(0))
    assert "newer Chalklab" in here.problem and here.store.index.read_bytes() == before


def test_a_damaged_index_says_what_to_do_and_that_works(here):
    here.keep(COUNT, "a", b"1", Counted(0))
    here.store.index.write_bytes(b"rubbish" * 1_000)
    assert here.rows() == [] and "Forget everything" in here.problem
    here.forget_everything()
    here.keep(COUNT, "b", b"2", Counted(0))
    assert (contents(after_a_restart(here)), here.problem) == ({"b": b"2"}, "")


def test_a_piece_that_makes_no_sense_is_left_out(here):
    @dataclass(frozen=True)
    class Later:
        steps: str

    here.keep(COUNT, "sound", b"1", Counted(0))
    here.keep(replace(COUNT, about=Later), "strange", b"2", Later("many"))
    assert [kept.name for kept in here.open_all(COUNT, here.rows())] == list(contents(here)) == ["sound"]
    assert "left out" in here.problem


def test_the_lifetime_counts_from_the_last_visit_to_a_class_server(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_HOME", str(tmp_path))

    def visit(days_ago):
        workspace = workspace_of({})
        workspace.keep(COUNT, "a", b"1", Counted(0))
        workspaces.tend()
        return workspace.store.folder, time.time() - days_ago * DAY

    visits = [visit(400)]  # the teacher's own, from before there was a class
    monkeypatch.setenv("CHALKLAB_CLASSROOM", "1")
    visits += [visit(29), visit(31)]
    for folder, then in visits:
        for name, age in (("old.part", 2 * DAY), ("fresh.part", 0)):
            (folder / "files" / name).touch()
            os.utime(folder / "files" / name, (time.time() - age,) * 2)
        os.utime(folder, (then, then))
    workspaces.sweep()
    assert [folder.exists() for folder, _ in visits] == [True, True, False]
    assert {path.name for path in visits[1][0].glob("files/*")} == {
        "fresh.part",
        hashlib.sha256(b"1").hexdigest(),
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [("WORKSPACE_MB", "-1"), ("WORKSPACE_DAYS", "a week"), ("MEMORY_MB", "0"), ("ADDRESS", "lab.example")],
)
def test_a_bad_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CHALKLAB_{name}", value)
    with pytest.raises(ValueError, match=name):
        options.check()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    workspace = Workspace(Store(tmp_path_factory.mktemp("elsewhere")))
    workspace.keep(COUNT, "表", b"1" * 2_000, Counted(1))
    workspace.keep(DRAFT, "draft", b"2", Counted(2))
    workspace.set_record("homework/student", {"id": "s1"})
    workspace.set_record("run/count", [1, 2.0])
    return save_workspace(workspace)


def test_a_saved_file_opens_elsewhere_and_replaces_nothing(here, saved):
    open_workspace(saved, here, KINDS)
    open_workspace(saved, here, KINDS)
    assert contents(here) == {"表": b"1" * 2_000, "draft": b"2"} and len(here.rows()) == 2
    assert here.records() == {"homework/student": {"id": "s1"}}
    here.keep(DRAFT, "later draft", b"3", Counted(3))
    here.set_record("homework/student", {"id": "s2"})
    open_workspace(saved, here, KINDS)
    assert list(contents(here).values()) == [b"3", b"2", b"1" * 2_000]
    assert here.records()["homework/student"] == {"id": "s2"}


def test_a_damaged_piece_does_not_spoil_the_saved_file(here, tmp_path):
    lost, changed, _ = (here.keep(COUNT, name, name.encode(), Counted(0)) for name in "abc")
    lost.source.unlink()
    changed.source.write_bytes(b"x")
    there = Workspace(Store(tmp_path / "there"))
    open_workspace(save_workspace(here), there, KINDS)
    assert contents(there) == {"c": b"c"}


def edited(saved, edit):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved)) as old, zipfile.ZipFile(buffer, "w") as new:
        index = json.loads(old.read(INDEX))
        edit(index)
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == INDEX else old.read(name))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda index: index.update(version=2), "(?i)newer"),
        (lambda index: index.update(format="other"), "not a whole file"),
        (lambda index: index["records"].update({"settings/lab": [1]}), "not a whole file"),
        (lambda index: index["work"][-1].update(kind="hologram"), "does not know"),
        *(
            (lambda index, change=change: index["work"][-1].update(change), "not a whole file")
            for change in (
                {"digest": "../index.sqlite"},
                {"size": 1},
                {"id": "<b>"},
                {"about": '{"steps": "many"}'},
                {"saved": float("nan")},
                {"saved": 1e300},
                {"name": "\ud800"},
            )
        ),
    ],
)
def test_an_unsound_file_adds_nothing(here, saved, edit, words):
    with pytest.raises(InputError, match=words):
        open_workspace(edited(saved, edit), here, KINDS)
    assert not here.store.folder.exists()


def test_a_file_that_does_not_fit_adds_nothing(here, saved):
    here.quota = 1_000
    with pytest.raises(InputError, match="there is room for"):
        open_workspace(saved, here, KINDS)
    assert here.rows() == []


@given(place=st.floats(0, 1, exclude_max=True), filling=st.binary(max_size=4), cut=st.booleans())
def test_a_damaged_file_opens_whole_or_not_at_all(saved, tmp_path_factory, place, filling, cut):
    start = int(place * len(saved))
    data = saved[:start] + filling + (b"" if cut else saved[start + len(filling) :])
    workspace = Workspace(Store(tmp_path_factory.mktemp("damaged")))
    try:
        open_workspace(data, workspace, KINDS)
    except InputError:
        assert workspace.rows() == []
    else:
        assert contents(workspace) == {"表": b"1" * 2_000, "draft": b"2"}
