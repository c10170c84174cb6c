import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pages.common.lessons import all_lessons, read_lesson

from .app.old_driver import Tab

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EVERYTHING = "\n".join(PAGES.values())


def test_the_python_examples_run(tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs" / "python.md"], re.S))
    prelude = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", prelude + code],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def test_the_example_lab_runs(tmp_path, monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs" / "architecture.md"], re.S)
    (tmp_path / "coins").mkdir()
    (tmp_path / "coins" / "page.py").write_text(code, encoding="utf-8")
    monkeypatch.setattr(import_module("pages"), "__path__", [str(ROOT / "pages"), str(tmp_path)])
    assert "1 in 8" in Tab("coins", flips=3).text


def test_the_example_lesson_holds(tmp_path, monkeypatch):
    (text,) = re.findall(r"```toml\n(.*?)```", EVERYTHING, re.S)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    last = read_lesson(text.encode(), "mine.toml").steps[-1]
    tab = Tab("regression", lesson="mine").click("Reveal")
    assert last.claim and tab.probe(lambda lab: last.broken_claims(lab.facts)) == []


def test_links_lead_somewhere():
    lessons = {(lesson.lab, lesson.name) for lesson in all_lessons()[0]}
    linked = set()
    for lab, query in re.findall(r"/(regression|embeddings|rnn)\?([^\s)`]+)", EVERYTHING):
        parameters = dict(parse_qsl(query))
        if "lesson" in parameters:
            linked.add((lab, parameters.pop("lesson")))
        values, _ = import_module(f"pages.{lab}.controls").CONTROLS.from_link(parameters)
        assert set(values) == set(parameters)
    assert linked == lessons
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), target


@pytest.mark.parametrize("name", ["regression", "embeddings", "rnn"])
def test_each_labs_page_lists_its_settings_and_facts(name):
    lab, text = import_module(f"pages.{name}.page").LAB, PAGES[ROOT / "docs" / f"{name}.md"]
    assert [word for word in [*lab.controls.by_name, *lab.facts] if f"`{word}`" not in text] == []
