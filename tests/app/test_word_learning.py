import json
import os
import sys
from pathlib import Path

import numpy as np
import pytest

from core.embeddings.vectors import Vectors, bundled_vectors
from pages.embeddings import sources
from pages.runtime import runs
from pages.runtime.state import NotReady
from tests.app.driver import Tab


def figure(tab, key):
    return next(json.loads(each["figure"]) for each in tab.components if each and each.get("key") == key)


def notes(tab, key):
    return [note["text"] for note in figure(tab, key)["layout"]["annotations"]]


def test_a_bias_or_an_activation_breaks_the_equality(tmp_path):
    tab = Tab("embeddings", view="layer", word="queen")
    row = bundled_vectors().matrix[tab.fact("token")]
    assert "“queen” is token" in tab.text
    assert notes(tab, "neurons").count("<b>=</b>") == 5
    assert notes(tab.set(bias=True), "neurons").count("<b>≠</b>") == 5
    assert notes(tab.set(bias=False, activation=True), "neurons").count("<b>≠</b>") == (row[:5] < 0).sum()
    assert tab.fact("disagreement") == pytest.approx(-row.min())
    assert "no longer its row" in tab.text
    assert "<b>=</b>" not in notes(tab.set(backward=True, bias=True, max_norm=0.5), "neurons")
    tab.check_notebook(tmp_path)


def test_a_language_models_table_shows_its_own_ids(monkeypatch):
    rows = np.ones((3, 2), np.float32)
    table = Vectors(["<b>a", "king", "c"], rows, token_ids=np.array([7, 2_332, 9_000]), table_size=30_522)
    monkeypatch.setattr(sources, "load", lambda source: table)
    tab = Tab("embeddings", view="layer", word="king", activation=True)
    assert "“king” is token 2,332 of 30,522" in tab.text
    assert "filtered to its 3 whole words and centred" in tab.text
    assert "ReLU happens to leave it" in tab.text
    assert not any("<b>a" in note for note in notes(tab, "neurons"))


def test_the_lookup_lesson_follows_the_word_that_is_typed():
    tab = Tab("embeddings", lesson="lookup").set(word="queen")
    said = " ".join([tab.text, *(element.value for element in tab.app.markdown)])
    assert f"is token {bundled_vectors().row('queen'):,}" in said
    assert "“queen”" in said
    assert "“king”" not in said


@pytest.mark.parametrize(
    ("text", "method", "word"), [("teaching", "skipgram", "cat"), ("teaching-zh", "cbow", "猫")]
)
def test_step_and_then_run(text, method, word, tmp_path):
    tab = Tab("embeddings", view="train", stage="one_step", method=method, text=text)
    assert tab.fact("twin") == word
    arrow = figure(tab, "plane")["layout"]["annotations"][0]
    landing = [0.8 * arrow[f"a{axis}"] + 0.2 * arrow[axis] for axis in "xy"]
    dots = figure(tab.click("take_step"), "plane")["data"][1:3]
    places = [point for trace in dots for point in zip(trace["x"], trace["y"], strict=True)]
    assert pytest.approx(landing) in places
    tab.check_notebook(tmp_path)
    tab.click("start-word2vec-tiny").wait().check_notebook(tmp_path, 1e-4)
    assert figure(tab, "moving_words")
    assert not tab.set(seed=1).settings.replay


def test_a_link_starts_no_run():
    for link in ({"view": "objectives"}, {"view": "train", "stage": "one_step", "replay": "true"}):
        tab = Tab("embeddings", **link)
        assert not [run for run in runs.all_runs() if run.workspace is tab.workspace]
        assert not tab.workspace.rows()


def test_trained_vectors_are_kept_and_offered_and_go_out_of_date(tmp_path):
    tab = Tab("embeddings", view="train").click("Train").wait()
    assert tab.settings.vectors == "bundled"
    assert tab.reload().check_notebook(tmp_path)["trained_accuracy"] > 0.85
    assert "settings have changed" in tab.set(window=2).text
    with pytest.raises(NotReady):
        tab.fact("trained_accuracy")
    assert "settings have changed" not in tab.set(window=5).text
    assert tab.click("Explore these vectors").fact("dimensions") == 48


def test_an_own_text_is_trained_on():
    tab = Tab("embeddings", view="train", text="own", epochs=3)
    tab.upload(("a.txt", b"one two three\n" * 9)).click("Train").wait()
    assert tab.fact("trained_words") == 3
    assert "analog" not in tab.text
    assert "The layer learned" not in tab.upload(("b.txt", b"one\ntwo")).text  # that was another text
    assert "single word" in tab.click("Train").wait().errors
    assert len(tab.state.training_runs) == 1


def test_the_transplant_wins_only_with_the_giveaway(tmp_path):
    tab = Tab("embeddings", view="objectives", experiment="transplant", labels=20).click("Train").wait()
    assert "transplant helps" in tab.text
    assert tab.fact("frozen_accuracy") > 0.8
    assert "no clear gain" in tab.set(giveaway=False).text
    assert tab.check_notebook(tmp_path)["frozen_accuracy"] < 0.6
    assert "settings have changed" in tab.set(seed=1).text


def test_a_table_of_ones_own(tmp_path):
    rows = "".join(f"{n},<i>{n % 2},it was {('fine', 'dire')[n % 2]} on day {n}\n" for n in range(61))
    tab = Tab("embeddings", view="objectives", reviews="own")
    assert "two columns" in tab.upload(("one.csv", b"text\na\nb")).errors
    tab.upload(("days.csv", f"id,mood,said\n{rows}61,<i>0,\n".encode())).click("Train").wait()
    assert {tab.fact("praise_word"), tab.fact("blame_word")} == {"fine", "dire"}
    assert "<i>0" not in tab.markup
    assert "giveaway" not in tab.text
    assert "61 of the 62 rows are used" in tab.text
    tab.check_notebook(tmp_path, 1e-5)
    assert "With 48 labels" in tab.set(experiment="transplant", labels=1_000).text
    assert "from 2 to 20" in tab.set(label_column="id").errors


def test_a_table_without_a_header_keeps_its_first_row_and_its_labels_as_written():
    rows = "".join(f"{('dire', 'fine')[n % 2]} on day {n}\t{n % 2}\n" for n in range(30))
    tab = Tab("embeddings", view="objectives", reviews="own").upload(("days.tsv", rows.encode()))
    for choice, texts in (("Row 1", 29), ("No header", 30)):
        (header,) = (box for box in tab.app.selectbox if box.label == "Header")
        header.select(header.options.index(choice))
        assert f"some of the {texts} texts" in tab.run().text
        if choice == "Row 1":
            tab.set(text_column="dire on day 0")  # a name that the next choice takes away
    assert "1.0" not in tab.text


@pytest.mark.skipif("CHALKLAB_DATA" not in os.environ, reason="needs the reference data")
def test_real_reviews_are_read():
    content = (Path(os.environ["CHALKLAB_DATA"]) / "text/movie_sentences.csv").read_bytes()
    tab = Tab("embeddings", view="objectives", reviews="own", labels=40_000).upload(("movies.csv", content))
    assert tab.fact("labelled_texts") == 10_662 * 4 // 5


def test_without_numba_the_views_say_why(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    tab = Tab("embeddings", view="train")
    assert "needs the package numba" in tab.errors
    assert "needs the package numba" in tab.set(view="objectives").errors
    assert not tab.set(view="train", stage="one_step").errors
    assert not tab.set(view="layer").errors
