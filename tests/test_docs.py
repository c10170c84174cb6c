import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pages.frame.settings import controls_of, decode, link_name
from pages.labs import load_lab
from pages.lessons.places import facts_of
from pages.lessons.reading import all_lessons, find_lesson

from .app.driver import Tab

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
EVERYTHING = "\n".join(PAGES.values())


@pytest.mark.parametrize("page", ["python.md", "reading.md"])
def test_the_python_examples_run(tmp_path, page):
    code = "\n".join(re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs" / page], re.S))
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


def test_the_example_lesson_and_homework_hold(tmp_path, monkeypatch):
    lesson, _languages, homework = re.findall(r"```toml\n(.*?)```", PAGES[ROOT / "docs" / "lessons.md"], re.S)
    (tmp_path / "mine.toml").write_text(lesson, encoding="utf-8")
    (tmp_path / "rates.toml").write_text(homework, encoding="utf-8")
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    tab = Tab("regression", lesson="mine").click("Reveal")
    last = find_lesson(tab.lab, "mine").steps[-1]
    assert last.claim and last.broken_claims(facts_of(tab.lab, tab.settings, tab.state)) == []
    tab = Tab("regression", lesson="rates")
    tab.app.text_input("student").set_value("s1")
    assert "Goal reached" in tab.run().click("Next").set(rate=1.0).text


def test_links_lead_somewhere():
    lessons = {(lesson.lab, lesson.name) for lesson in all_lessons()[0]}
    linked = set()
    for lab, query in re.findall(r"/(regression|embeddings|rnn)\?([^\s)`]+)", EVERYTHING):
        parameters, settings = dict(parse_qsl(query)), load_lab(lab).settings
        if "lesson" in parameters:
            linked.add((lab, parameters["lesson"]))
        assert set(parameters) <= {"lesson", "step", "lang", *map(link_name, controls_of(settings))}
        assert decode(settings, parameters)[1] == []
    assert linked == lessons
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            assert (path.parent / target).exists(), target
            assert not anchor or anchor in anchors(path.parent / target), (target, anchor)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("name", "second"), [("regression", "by-hand"), ("embeddings", "word2vec"), ("rnn", "rnn-training")]
)
def test_each_labs_pages_list_its_settings_and_facts(name, second):
    lab, text = load_lab(name), "".join(PAGES[ROOT / "docs" / f"{page}.md"] for page in (name, second))
    names = [*map(link_name, controls_of(lab.settings)), *lab.facts]
    assert [word for word in names if f"`{word}`" not in text] == []
