"""Run each notebook in a fresh Python, as the installed package, and compare it with the page."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from core.rnn.storage import bundled_model, save_model
from pages.common.notebook import notebook

from .old_driver import Tab

AS_INSTALLED = f"""
import json, sys, types
sys.modules["chalklab"] = types.ModuleType("chalklab")
sys.modules["chalklab"].__path__ = [{str(Path(__file__).parents[2])!r}]
"""
NASTY = '"""); raise SystemExit(1) # \\'


@pytest.fixture
def run(tmp_path):
    def run(tab, result):
        document = nbformat.reads(tab.probe(lambda lab: notebook(lab.title, lab.notebook())), 4)
        nbformat.validate(document)
        cells = [cell.source for cell in document.cells if cell.cell_type == "code"]
        (tmp_path / "cells.py").write_text(
            "\n".join([AS_INSTALLED, *cells, f"print(json.dumps({result}))"]), "utf-8"
        )
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "cells.py"], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return run


@pytest.mark.parametrize("data", ["generated", "diabetes", "editable", "own"])
def test_regression(run, tmp_path, data):
    tab = Tab("regression", data=data, degree=2, ridge=3, held_out=0.2, seed=7, steps=40)
    if data == "own":
        content = f"x'{NASTY};y\n".encode() + b"".join(b"%d,5;%d\n" % (i, i**3) for i in range(9))
        (tmp_path / "it's.csv").write_bytes(content)
        tab.upload(("it's.csv", content))
    found = run(tab, "[exact.r2, exact.theta[1], abs(walked - exact.theta).max()]")
    assert found == pytest.approx([tab.fact("r2"), tab.fact("slope"), tab.fact("gap")], rel=1e-9)


@pytest.mark.parametrize("source", ["bundled", "trained", "own"])
def test_embeddings(run, tmp_path, source):
    tab = Tab(
        "embeddings", view="train" if source == "trained" else "analogies", vectors=source, ranking="3CosMul"
    )
    if source == "trained":
        tab.click("Train").wait().set(view="analogies")
    if source == "own":
        (tmp_path / "v.txt").write_text(f"{NASTY}a 1.0 2.0\nb 3.0 -1.0\nc 0.5 0.1\nd -1.0 1.0\n")
        tab.upload(("v.txt", (tmp_path / "v.txt").read_bytes()))
    assert run(tab, "answers[0]") == [tab.fact("answer"), pytest.approx(tab.fact("answer_score"), rel=1e-5)]


def test_objectives(run):
    tab = Tab("embeddings", view="objectives", seed=2)
    found = run(tab, "[cosines['CBOW'], curves['fresh layer'][-1]]")
    assert found == pytest.approx([tab.fact("cbow_cosine"), tab.fact("fresh_accuracy")], rel=1e-4)


@pytest.mark.parametrize("model", ["tang-poems", "trained", "own"])
def test_rnn(run, tmp_path, model):
    tab = Tab("rnn", model=model)
    if model == "trained":
        tab.set(view="train", text="page", budget="steps", steps=50).click("Train").wait().set(view="predict")
    if model == "own":
        (tmp_path / "m.safetensors").write_bytes(save_model(bundled_model("names")))
        tab.upload(("m.safetensors", (tmp_path / "m.safetensors").read_bytes()))
    tab.set(prefix=f"{NASTY}\n白a")
    probability, written = run(tab, "[max(probabilities.values()), written]")
    assert probability == pytest.approx(tab.fact("probability"), rel=1e-4)
    assert written[:8] in tab.text


def test_contest(run):
    tab = Tab("rnn", view="compare", text="recall", steps=50).click("Train the four networks").wait()
    losses = run(tab, "losses")
    assert len(losses) == 5
    assert all(f"{loss:.3f}" in tab.text for loss in losses.values())
