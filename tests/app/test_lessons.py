from pathlib import Path

import pytest

from core.i18n import LANGUAGES, speaking
from pages.lessons.expressions import evaluate, facts_in
from pages.lessons.places import facts_of
from pages.lessons.reading import all_lessons

from .driver import Tab

FORMAT_1 = (Path(__file__).parents[1] / "saved" / "lesson-1.toml").read_text(encoding="utf-8")
LESSONS = [lesson for lesson in all_lessons()[0] if not lesson.homework]


def said(tab):
    return tab.app.markdown[0].value


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_LESSONS", str(tmp_path))
    return lambda text, encoding="utf-8": (tmp_path / "mine.toml").write_bytes(text.encode(encoding))


def test_the_bundled_lessons_can_all_be_read():
    assert not all_lessons()[1]
    assert sum(lesson.file.startswith("0-") for lesson in LESSONS) == 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_lesson_plays_and_its_claims_hold(lesson, language):
    tab = Tab(lesson.lab, lesson=lesson.name, lang=language)
    assert any(step.claim for step in lesson.steps)
    for number, step in enumerate(lesson.steps, start=1):
        assert f"({number}/{len(lesson.steps)})" in said(tab.wait())
        assert not tab.errors
        assert step.right_choice is not None or not step.choices
        with speaking(language):
            facts = facts_of(tab.lab, tab.settings, tab.state)
            assert step.broken_claims(facts) == [], said(tab)
            assert step.text(facts) in said(tab)
        if number < len(lesson.steps):
            tab.click("next")


def test_a_guess_is_marked_after_reveal():
    lesson = next(lesson for lesson in LESSONS if lesson.name == "largest-safe-rate")
    right = lesson.steps[0].right_choice
    for guess, verdict in ((right, "✓ Right"), (right - 1, "✗ Not")):
        tab = Tab("regression", lesson=lesson.name)
        next(group for group in tab.app.button_group if group.label == "Your guess").set_value(str(guess))
        assert "✓" not in tab.run().text
        assert verdict in tab.click("Reveal").text
        assert lesson.steps[0].answer in tab.text


def test_a_claim_that_fails_is_flagged():
    tab = Tab("regression", lesson="largest-safe-rate", step=3)
    assert "does not hold" not in tab.text
    assert "does not hold" in tab.set(share=0.5).text
    assert "does not hold" not in tab.click("Reset the settings").text


def test_a_lesson_survives_an_unknown_word():
    tab = Tab("embeddings", lesson="king-minus-man", step=2)
    before = said(tab)
    assert said(tab.set(a="qqqzzz")) == before
    assert "qqqzzz" in tab.errors
    assert not tab.click("Reset the settings").errors


def test_a_link_adds_its_settings_to_the_lessons():
    plain = Tab("regression", lesson="too-flexible", step=2)
    noisy = Tab("regression", lesson="too-flexible", step=2, noise=3)
    assert noisy.settings == plain.set(noise=3.0).settings
    assert "nan" not in said(noisy).split()


def test_a_view_chosen_inside_a_lesson_survives_a_reload():
    tab = Tab("regression", lesson="duplicated-column")
    assert tab.settings.view != "compare"
    assert tab.set(view="compare").reload().settings == tab.settings


def test_a_file_of_format_1_plays(write):
    write(FORMAT_1.replace("The largest safe rate", "学习率"), "utf-16")
    tab = Tab("regression", lesson="mine")
    assert "学习率" in said(tab)
    assert "diverged" in said(tab.click("Reveal").click("Reveal"))
    assert "does not hold" not in tab.text


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("title =", "titel =", "titel"),
        ('"regression"', '"regresion"', "lab"),
        ("format = 1", "format = 3", "format"),
        ("share = 0.99", "share = 99", "step 2, set.share"),
        ("share = 1.01", "shar = 1.01", "step 3, set.shar"),
        ("share = 1.01", 'target = "prize"', "prize"),
        ("share = 1.01", "methods = 3", "step 3, set.methods"),
        ("{steepest", "{steep", "step 2, say"),
        ("{steepest:.3g}", "{steepest:3 digits}", "step 2, say"),
        ("limit > 0.2", "limit is big", "step 2, claim"),
        ("limit > 0.2", "open('x') > 0", "step 2, claim"),
        ("choices =", 'answer = "None of them"\nchoices =', "step 1, answer"),
        ("[[steps]]", "[[steps]", "line 5"),
    ],
)
def test_a_teachers_mistake_names_the_file_and_the_field(write, old, new, field):
    assert old in FORMAT_1
    write(FORMAT_1.replace(old, new))
    errors = Tab("regression", lesson="mine").errors
    assert "mine.toml" in errors
    assert field in errors


def test_a_lesson_may_have_several_languages_an_exponent_and_a_whole_number_for_a_rate(write):
    write(
        'format = 2\nlab = "rnn"\ntitle = "T"\n[[steps]]\nset = { rate = 3 }\n'
        'say.en = "It has {parameters:.1e}."\nsay.ja = "重みは{parameters:.1e}個です。"'
    )
    english = Tab("rnn", lesson="mine", model="names")
    assert english.settings.rate == 3.0
    count = f"{english.fact('parameters'):.1e}"
    assert f"It has {count}." in said(english)
    assert f"重みは{count}個" in said(Tab("rnn", lesson="mine", model="names", lang="ja"))
    assert "It has" in said(Tab("rnn", lesson="mine", model="names", lang="zh"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a < 1.05 * b", True),
        ("-a ** 2 == -4", True),
        ("abs(a - b) / 2 > 1", False),
        ("w == '\\'", True),
        ("a / 0 > 0", False),
        ("w > 1", False),
        ("9 ** 9 ** 9 > 0", False),
        ("ln(exp(a)) >= 2", True),
    ],
)
def test_expressions(text, value):
    assert facts_in(text, comparison=True) is not None
    assert evaluate(text, {"a": lambda: 2, "b": lambda: 3.0, "w": lambda: "\\"}) is value
