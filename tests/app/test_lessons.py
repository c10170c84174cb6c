import pytest

from core.machine import ASSETS
from pages.common.lessons import all_lessons

from .old_driver import Tab

GOOD = (ASSETS / "lessons" / "regression" / "2-largest-safe-rate.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson", all_lessons()[0], ids=lambda lesson: lesson.name)
def test_every_lesson_plays_and_its_claims_hold(lesson):
    tab = Tab(lesson.lab, lesson=lesson.name)
    assert lesson.steps[0].choices
    assert lesson.steps[-1].claim
    for number, step in enumerate(lesson.steps, start=1):
        assert f"({number}/{len(lesson.steps)})" in tab.wait().app.markdown[0].value
        assert not tab.errors
        assert tab.probe(lambda lab, step=step: step.broken_claims(lab.facts)) == [], tab.app.markdown[
            0
        ].value
        if number < len(lesson.steps):
            tab.click("Reveal" if step.choices else "Next")


def test_a_claim_that_fails_is_flagged():
    tab = Tab("regression", lesson="largest-safe-rate", step=3)
    assert "does not hold" not in tab.text
    assert "does not hold" in tab.set(share=0.5).text
    assert "does not hold" not in tab.click("Reset the settings").text


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("title =", "titel =", "titel"),
        ('"regression"', '"regresion"', "lab"),
        ("format = 1", "format = 2", "format"),
        ("share = 0.99", "share = 99", "step 2, set.share"),
        ("share = 1.01", "shar = 1.01", "step 3, set.shar"),
        ("{steepest", "{steep", "step 2, say"),
        ("limit > 0.2", "limit is big", "step 2, claim"),
        ("[[steps]]", "[[steps]", "line 5"),
    ],
)
def test_a_teachers_mistake_names_the_file_and_the_field(tmp_path, monkeypatch, old, new, field):
    (tmp_path / "mine.toml").write_text(GOOD.replace(old, new), encoding="utf-8")
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    errors = Tab("regression", lesson="mine").errors
    assert "mine.toml" in errors
    assert field in errors


def test_a_teachers_lesson_plays(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_bytes(GOOD.replace("The largest safe rate", "学习率").encode("utf-16"))
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    assert "学习率" in Tab("regression", lesson="mine").app.markdown[0].value
