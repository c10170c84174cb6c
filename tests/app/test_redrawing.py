"""An event redraws the view alone, unless the page around it would then be untrue."""

import pytest

from pages.frame import page, toolbar
from pages.frame.settings import controls_of, kept_controls
from pages.labs import load_lab

from .driver import Tab


@pytest.fixture
def whole_pages(monkeypatch):
    drawn, show = [], toolbar.show
    monkeypatch.setattr(toolbar, "show", lambda *arguments: (drawn.append(1), show(*arguments)))
    return drawn


def test_a_slider_redraws_the_view_alone(whole_pages):
    tab = Tab("regression", view="overfitting")
    before = tab.text
    tab.app.slider(key="regression-noise").set_value(7.0)
    tab.run()
    assert len(whole_pages) == 1
    assert before != tab.text == Tab("regression", view="overfitting", noise=7).text
    assert tab.components[-1]["query"] == "view=overfitting&noise=7.0"


def test_an_event_in_the_view_redraws_a_sidebar_that_shows_its_setting(whole_pages):
    tab = Tab("rnn", view="inside").click("Try the smallest network")
    assert len(whole_pages) == 2
    assert tab.app.selectbox(key="rnn-model").value == "helicopter"


def test_an_event_in_the_view_brings_and_removes_a_remark():
    tab = Tab("regression", noise="loud")
    assert "cannot be used" in tab.text
    tab.app.slider(key="regression-noise").set_value(3.0)
    assert "cannot be used" not in tab.run().text
    tab.app.selectbox(key="regression-data").set_value("own")
    assert "Until you upload or paste a table" in tab.run().text


def test_a_slow_view_is_no_fragment_so_that_any_event_interrupts_it(whole_pages):
    tab = Tab("embeddings", picture="all")
    tab.app.text_input(key="embeddings-word").set_value("water")
    tab.run()
    assert len(whole_pages) == 2 and tab.settings.word == "water"


@pytest.mark.parametrize(
    "name, link",
    [
        ("embeddings", {}),
        ("embeddings", {"show": "typed", "projection": "axis"}),
        ("embeddings", {"show": "near", "vectors": "own"}),
        ("embeddings", {"view": "analogies", "vectors": "trained"}),
        ("embeddings", {"view": "analogies", "ask": "scorecard", "quiz": "own"}),
        ("rnn", {}),
        ("rnn", {"model": "own"}),
        ("rnn", {"view": "gates", "model": "trained"}),
    ],
)
def test_a_sidebar_outside_the_fragment_reads_only_what_it_declares(name, link, monkeypatch):
    lab, read, draw = load_lab(name), set(), page._sidebar
    tab = Tab(name, **link)

    def noting(settings, attribute):
        read.add(attribute)
        return object.__getattribute__(settings, attribute)

    def watched(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(lab.settings, "__getattribute__", noting, raising=False)
            draw(*arguments)

    monkeypatch.setattr(page, "_sidebar", watched)
    for fold in ("export", "sampling"):
        tab.app.session_state[f"fold-{fold}"] = True
    view = lab.views[tab.run().settings.view]
    declared = {"view", *kept_controls(lab.settings), *lab.sidebar_settings, *(view.sidebar_settings or ())}
    assert {"view"} < read & set(controls_of(lab.settings)) <= declared


def test_a_link_with_half_a_character_is_refused_before_it_reaches_a_picture():
    assert "features cannot be used" in Tab("regression", view="hand", features='["\\ud800"]').text
