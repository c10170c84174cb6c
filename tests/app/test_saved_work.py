"""Version 1 of a workspace's folder, of its file and of the class's file must always open."""

import shutil
from pathlib import Path

import pytest

from pages.labs import LABS, load_lab
from pages.runtime import classroom
from pages.runtime.state import kinds_of
from pages.runtime.workspace_file import open_workspace
from pages.runtime.workspaces import COOKIE, workspace_of

from .driver import Tab

SAVED = Path(__file__).parents[1] / "saved"
BROWSER = "a" * 43  # the cookie that the saved folder belongs to


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("form", ["folder", "file"])
def test_a_workspace_opens_whole(empty_home, form):
    kinds = {kind.name: kind for lab in LABS for kind in kinds_of(load_lab(lab).state)}
    workspace = workspace_of({COOKIE: BROWSER})
    if form == "folder":
        shutil.unpack_archive(SAVED / "home-1.zip", empty_home)
    else:
        open_workspace((SAVED / "workspace-1.zip").read_bytes(), workspace, kinds)
    work = {row.kind: workspace.open(kinds[row.kind], row) for row in workspace.rows()}
    assert len(work) == 6 and all(len(each.content()) == each.size for each in work.values())
    assert work["table"].about.options.decimal == ","
    assert workspace.records()["settings/regression"] == {"lesson": "too-flexible", "step": "2"}
    assert workspace.records()["homework/student"] == {"id": "s1"}
    for lab, link, words in (
        ("regression", {"view": "result", "data": "own"}, "6.5"),  # the slope
        ("embeddings", {"vectors": "own", "word": "cat"}, "dog"),
        ("rnn", {"model": "trained"}, "cats.txt"),
    ):
        tab = Tab(lab, BROWSER, **link)
        assert words in tab.text and not tab.errors


def test_a_class_keeps_its_code_and_its_hand_ins(empty_home):
    shutil.unpack_archive(SAVED / "home-1.zip", empty_home)
    assert classroom.keys().code == "BCBG-YQJR"
    (received,) = classroom.received()
    assert (received.student, received.content) == ("s1", (SAVED / "hand-in-1.json").read_bytes())
