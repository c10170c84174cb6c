import time

import pytest

from core.rnn import samples
from core.rnn.storage import load_model
from core.rnn.training import train_rnn
from pages.rnn.training import sentences
from pages.rnn.training.results import CONTEST, MODEL
from pages.runtime import runs
from pages.runtime.state import NotReady

from .driver import Tab

SMALL = {"view": "train", "budget": "steps", "steps": 20, "hidden": 16}
OUTDATED = "The settings have changed"


def under_way(tab, kind):
    while runs.run_of(tab.workspace, kind).progress == 0:
        time.sleep(0.05)
    return tab.run()


def with_own_text(text, **settings):
    return Tab("rnn", text="own", **settings).upload(("<b>mine.txt", text.encode()))


def test_a_result_is_kept_and_offered_and_is_the_python_calls(tmp_path):
    tab = Tab("rnn", prefix="Mar", **SMALL).click("Train").wait()
    assert (tab.settings.model, tab.settings.prefix) == ("shakespeare-rnn", "Mar")
    (run,) = tab.reload().state.runs
    expected = train_rnn(samples.made_up_names(), steps=20, hidden=16).held_out_loss
    assert (
        load_model(run.content()).held_out_loss == tab.fact("held_out_loss") == pytest.approx(expected, 1e-4)
    )
    assert f"among {tab.fact('kept_perplexity'):.3g} characters" in tab.text
    assert "held_out_loss" in tab.check_notebook(tmp_path)

    assert OUTDATED in tab.set(seed=1).text
    with pytest.raises(NotReady):
        tab.fact("held_out_loss")
    assert OUTDATED not in tab.set(seed=0).text
    tab.click("Use it in Predict")
    assert (tab.settings.view, tab.settings.model, tab.settings.trained) == ("predict", "trained", run.id)


def test_a_timed_run_states_the_settings_that_repeat_it():
    tab = Tab("rnn", view="train", text="page", seconds=2, hidden=8).click("Train").wait()
    steps, loss = tab.fact("trained_steps"), tab.fact("held_out_loss")
    assert f"8 hidden units and {steps:,} steps" in tab.text and "chose" not in tab.text
    assert tab.set(budget="steps", steps=steps).click("Train").wait().fact("held_out_loss") == loss


def test_cancelling_and_stopping_leave_a_finished_run_alone():
    tab = Tab("rnn", **SMALL).click("Train").wait()
    (finished,) = tab.state.runs
    under_way(tab.set(steps=900_000).click("Train"), MODEL).click("Cancel").wait()
    assert tab.state.runs == (finished,)
    under_way(tab.click("Train"), MODEL)
    while not (so_far := runs.run_of(tab.workspace, MODEL).snapshot) or len(so_far.about.samples) < 2:
        time.sleep(0.05)
    assert "It was stopped after step" in tab.click("Stop").wait().text
    last_step = tab.state.runs[0].about.curves.checks[-1].step
    assert f"[0,{1.03 * last_step}]" in str(tab.components)  # the axis ends where the run did
    assert tab.state.runs[1] == finished and "stopped" not in tab.set(steps=20).text


def test_switching_clipping_off_leads_to_a_run_that_explodes():
    tab = Tab("rnn", view="train", clip=0)
    assert "seldom explodes" in tab.text
    tab.click("Set up a run that can explode").set(steps=100).click("Train").wait()
    assert tab.fact("worst_loss") > 2 * tab.fact("blind_loss") > 2 * tab.fact("held_out_loss")
    assert "The run exploded" in tab.text and "α = 1 times the gradient" in tab.text


@pytest.mark.parametrize(("language", "word"), [("ja", "ました"), ("zh", "一起")])
def test_train_opens_on_a_text_in_the_visitors_language(language, word):
    assert word in Tab("rnn", view="train", lang=language).text


def test_compare_explains_a_win_by_counting_and_marks_old_results(tmp_path):
    tab = Tab("rnn", view="compare", text="brackets", steps=3, prefix="(☃[")
    assert "never has “☃”" in tab.text
    tab.click("Train the four networks").wait()
    assert tab.fact("winner") == "counts"
    assert "The winner is Counting (3-gram)" in tab.text and "still improving" in tab.text
    assert {"counts_loss", "lstm_loss", "lstm_probability"} <= tab.check_notebook(tmp_path, 1e-5).keys()

    table = f"{tab.fact('counts_loss'):.3f}"
    assert "earlier settings (steps: 3, seed: 0)" in tab.set(steps=900_000).text
    under_way(tab.click("Train the four networks"), CONTEST).click("Cancel").wait()
    assert (
        table in tab.set(steps=3).text and "earlier settings" not in tab.text and "too short" not in tab.text
    )


def test_a_tiny_text_of_ones_own(tmp_path):
    tab = with_own_text("<i>hello</i> world", **SMALL).click("Train").wait()
    assert (
        "too short to hold any" in tab.text and "<i>hello" not in tab.markup and "<b>mine" not in tab.markup
    )
    tab.set(view="compare", steps=2).click("Train the four networks").wait()
    assert "there is no winner" in tab.text and sentences.NOTHING_HELD_OUT in tab.text
    tab.check_notebook(tmp_path, 1e-5)


def test_a_text_that_cannot_be_trained_on_is_not_kept():
    tab = with_own_text("".join(map(chr, range(0x20000, 0x20000 + 20_001))), view="train")
    assert "distinct characters" in tab.errors and not tab.workspace.rows()
