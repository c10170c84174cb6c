import csv
import io
import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.labs import LABS, load_lab
from pages.lessons.answers import as_number
from pages.lessons.expressions import evaluate
from pages.lessons.hand_in import HandIn
from pages.lessons.marking import mark, marks_as_csv
from pages.lessons.places import facts_of, step_settings
from pages.lessons.reading import find_lesson
from pages.regression.hand.settings import points_of
from pages.runtime import classroom

from .driver import Tab

ROOT = Path(__file__).parents[2]
SAVED = (ROOT / "tests" / "saved" / "hand-in-1.json").read_bytes()


def begin(lab, student, **more):
    tab = Tab(lab, lesson="homework", **more)
    tab.app.text_input("student").set_value(student)
    return tab.run()


def type_answer(tab, text):
    next(box for box in tab.app.text_input if box.label == "Your answer").set_value(text)
    return tab.run()


def do_the_regression_homework(student):
    """As a student would: from what the page says, with arithmetic of our own."""
    tab = begin("regression", student)
    assert "Not there yet" in tab.text
    slope, intercept = np.polyfit(*np.array(points_of(tab.settings)).T, 1)
    assert "Goal reached" in tab.set(line=(float(intercept), float(slope))).text
    words = tab.click("next").app.markdown[0].value.replace("−", "-").split()
    xtx, xty = (float(words[words.index(name, 24) + 2].rstrip(".")) for name in ("XᵀX", "Xᵀy"))
    type_answer(tab, f"{xty / xtx:.4f}".replace(".", ","))
    words = tab.click("next").app.markdown[0].value.split()
    type_answer(tab, f"2/{words[words.index('is') + 1].rstrip('.')}")
    assert "Goal reached" in tab.click("next").set(rate=1.0).text
    return type_answer(tab.click("next"), "=Both stop where the gradient is 0.").click("next")


def test_from_doing_to_marking_on_a_class_server(monkeypatch, tmp_path):
    monkeypatch.setenv("CHALKLAB_CLASSROOM", "1")
    monkeypatch.setenv("CHALKLAB_HOME", str(tmp_path))
    tab = do_the_regression_homework("007").reload()
    assert "Every question has an answer" in tab.text
    assert "Your teacher has your answers" in tab.click("Hand in").text
    (received,) = classroom.received()
    (row,) = csv.DictReader(io.StringIO(marks_as_csv(mark([("a", received.content)])).decode("utf-8-sig")))
    assert (row["student"], row["mark"], row["out of"], row["points left to you"]) == ("'007", "4", "6", "2")
    assert row["step 5 answer"].startswith("'=Both")

    copied = json.loads(received.content) | {"student": "008", "mark": 6}
    (neighbour,) = mark([("b", json.dumps(copied).encode())])
    assert [answer.points for answer in neighbour.answers[:3]] == [0, 0, 0]
    assert "✓ Right" in tab.click("Back").click("Back").click("Back").text


@pytest.mark.parametrize("name", LABS)
def test_no_step_prints_an_open_answer_and_neighbours_differ(name):
    lab = load_lab(name)
    lesson = find_lesson(lab, "homework")

    def answers(student):
        asked = [
            (number, step) for number, step in enumerate(lesson.steps, 1) if step.ask in ("number", "word")
        ]
        return [
            evaluate(step.answer, facts_of(lab, step_settings(lab, lesson, number, student), lab.state()))
            for number, step in asked
        ]

    everyones = [answers(f"s{number}") for number in range(20)]
    assert len(set(map(tuple, everyones))) >= 15
    assert all(isinstance(value, str) or math.isfinite(value) for own in everyones for value in own)
    assert answers("ｓ 1") == answers("S1")

    tab, seen = begin(name, "s1"), []
    for step in lesson.steps:
        assert not tab.errors
        assert ("The lab is covered" in tab.text) == (step.question in ("number", "word", "choice"))
        seen += [*tab.text.split(), *tab.app.markdown[0].value.split()]
        tab.click("next")
    for value in answers("s1"):
        spellings = (
            {value}
            if isinstance(value, str)
            else {f"{value:,.4g}", f"{value:.4f}", f"{value:,.0f}" * (value > 99)}
        )
        assert not spellings & {word.strip(".,“”") for word in seen}


def test_a_homework_is_the_same_in_every_language_and_closing_it_takes_its_data_away():
    english, japanese = begin("embeddings", "s1"), begin("embeddings", "s1", lang="ja")
    assert english.settings == japanese.settings
    assert english.link == {"lesson": "homework", "step": "1"}
    assert english.click("Close").settings == english.lab.settings()


def test_a_goal_counts_only_the_settings_that_may_change():
    sheet = json.loads(SAVED)
    sheet["answers"][3] = "rate=0.05&correlation=0&start=1"
    assert mark([("a", json.dumps(sheet).encode())])[0].answers[3].points == 0


def test_the_command_names_bad_files_and_marks_the_rest(tmp_path):
    sheet = json.loads(SAVED)
    files = {
        "a.json": SAVED,
        "b-copy.json": SAVED.decode().encode("utf-16"),
        "c-cut.json": SAVED[:-20],
        "d-essay.pdf": b"%PDF-1.7\n\x00\x93",
        "e-other.json": json.dumps(sheet | {"lesson": "chemistry"}).encode(),
        "f-changed.json": json.dumps(sheet | {"answers": [""] * 5}).encode(),
        "g-list.json": json.dumps(sheet | {"answers": [1, 2, 3, 4, 5]}).encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done = subprocess.run(
        [sys.executable, ROOT / "launch.py", "mark", tmp_path], capture_output=True, check=True
    )
    rows = list(csv.DictReader(io.StringIO(done.stdout.decode("utf-8-sig"))))
    assert [row["mark"] for row in rows] == ["4", "", "", "", "", "0", ""]
    causes = ["", "repeats", "damaged", "not a Chalklab", "chemistry", "other answers", "damaged"]
    assert all(cause in row["problem"] for cause, row in zip(causes, rows, strict=True))
    assert [name for name in files if f"{name}:" in done.stderr.decode()] == list(files)[1:]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,25", 0.25),
        ("２５％", 0.25),
        ("1/4", 0.25),
        ("−1,234.5", -1234.5),
        ("0,125", 0.125),
        ("1 000", 1000),
        ("nan", None),
        ("1/0", None),
        ("about 3", None),
        ("", None),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert as_number(text) == value


@given(st.text(min_size=1, max_size=20), st.lists(st.text(max_size=20), min_size=5, max_size=5))
def test_any_hand_in_gives_one_row_with_no_formula(student, answers):
    sheet = json.loads(SAVED)
    hand_in = HandIn("regression", "homework", student, sheet["questions"], answers)
    _header, row = csv.reader(
        io.StringIO(marks_as_csv(mark([("a", hand_in.as_bytes())])).decode("utf-8-sig"), newline="")
    )
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)


def test_a_homework_of_format_2_still_marks_its_hand_in(tmp_path, monkeypatch):
    (tmp_path / "homework.toml").write_bytes((ROOT / "tests" / "saved" / "lesson-2.toml").read_bytes())
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    (marks,) = mark([("a", SAVED)])
    assert [answer.points for answer in marks.answers] == [1, 1, 1, 1, None]
