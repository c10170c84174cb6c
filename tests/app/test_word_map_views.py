"""Map, Analogies and the choice of vectors, through the page."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest

from core.embeddings import atlas, samples
from core.embeddings.vectors import Vectors, bundled_vectors, save_vectors
from pages.embeddings import asking, map_figure, sources, sum_figure
from pages.embeddings.named_dots import USUAL, whole_view
from pages.embeddings.word_map import word_map
from tests.app.driver import Tab

ODD_WORDS = ["a<b>x</b>", "$a$", "'''", "%{x}", "{0}", "cat", "dog", "王", "a\\b", "1", "2", "Cat"]
NUMBERS = b"1\t0\t0\n0.9\t0.1\t0\n0\t1\t0\n0\t0.2\t1\n"
LABELS = b"cat\ndog\ncar\nsea\n"


def vector_file(words, dimensions=5):
    matrix = np.random.default_rng(0).normal(size=(len(words), dimensions)).round(3)
    return "".join(
        f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, matrix, strict=True)
    ).encode()


def with_upload(words, dimensions=5, **settings):
    tab = Tab("embeddings", vectors="own").upload(("mine.txt", vector_file(words, dimensions)))
    return tab.set(**settings)


def figure(tab):
    return json.loads(next(each["figure"] for each in tab.components if each.get("kind") == "plot"))


def named(tab):
    return [annotation["text"] for annotation in figure(tab)["layout"]["annotations"]]


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_each_language_opens_on_its_own_example(language):
    tab, opening = Tab("embeddings", lang=language), samples.opening(language)
    assert sources.vectors(tab.settings, tab.state) is bundled_vectors(language)
    assert tab.fact("word") == opening.word
    assert tab.fact("answer") == opening.analogy[3]
    assert tab.fact("questions_answered") > 100
    dots = [word for trace in figure(tab)["data"] for word in trace.get("text", [])]
    assert sorted(named(tab)) == sorted(dots)
    themed = samples.ready_groups(language)["Four themes"]
    assert set(dots) == {word for word in themed if word in bundled_vectors(language)}
    assert atlas.prepared_places(bundled_vectors(language)) is not None, "run scripts/draw_maps.py"


def test_names_on_the_opening_map_keep_apart():
    tab = Tab("embeddings")
    names = map_figure.names(word_map(tab.settings, tab.state))
    view = whole_view(names.points)
    boxes = []
    for name in names.annotations(view):
        x = name["x"] / (view.x1 - view.x0) * USUAL[0] + name.get("xshift", name.get("ax"))
        y = name["y"] / (view.y1 - view.y0) * USUAL[1] + name.get("yshift", -name.get("ay", 0))
        boxes.append((x, y, len(name["text"]) * name["font"]["size"] / 4, name["font"]["size"] / 2))
    centres, halves = np.array(boxes)[:, :2], np.array(boxes)[:, 2:]
    assert (abs(centres[:, None] - centres) < halves[:, None] + halves).all(axis=2).sum() == len(boxes)


def test_a_solid_map_names_each_dot_where_it_is_and_can_be_played():
    tab = Tab("embeddings", solid=True, word="water")
    drawn = figure(tab)
    dots = {
        dot
        for trace in drawn["data"]
        for dot in zip(*map(trace.get, "xyz"), trace.get("text", []), strict=False)
    }
    names = drawn["layout"]["scene"]["annotations"]
    assert {(name["x"], name["y"], name["z"], name["text"]) for name in names} == dots
    frames = json.loads(next(each["frames"] for each in tab.components if each.get("kind") == "player"))
    eyes = [frame["plots"]["map"]["layout"]["scene.camera.eye"] for frame in frames]
    assert eyes[0] == drawn["layout"]["scene"]["camera"]["eye"] == pytest.approx(eyes[-1])
    assert eyes[len(eyes) // 2]["x"] == pytest.approx(-eyes[0]["x"])


def test_what_only_looks_close_is_far_among_all_words():
    tab = Tab("embeddings", word="water")
    chart = word_map(tab.settings, tab.state)
    assert "tiger" in [chart.words[place] for place in chart.doubted]
    ranking = [word for word, _ in bundled_vectors().neighbours("water", 32_000)]
    assert tab.fact("worst_dot_rank") == ranking.index(tab.fact("worst_dot")) + 1
    assert "look close" in tab.text and "truly close" not in tab.text
    assert figure(tab)["layout"]["yaxis"]["scaleanchor"] == "x"  # so the screen's distances are the points'
    assert f"stretched sideways {chart.flat.stretch:.1f} times" in tab.text
    assert "CC BY-SA 4.0" in tab.text and "creativecommons.org/licenses/by-sa/4.0" in tab.markup


def test_a_dot_across_the_map_is_not_said_to_look_close():
    tab = Tab("embeddings", show="typed", words="violin france dog", word="violin")
    assert tab.fact("only_look_close") == 0 and "No other dot is near" in tab.text


def test_a_typed_list_draws_only_what_was_typed():
    tab = Tab("embeddings", show="typed", words="red, green blue，qzqzq")
    assert sorted(named(tab)) == ["blue", "green", "red"] and "qzqzq" in tab.text
    assert sorted(named(tab.set(word="king"))) == ["blue", "green", "red"]
    assert "not on this map" in tab.text
    assert "qzqzq" in tab.set(words="qzqzq").errors


def test_an_unknown_word_gets_help_and_keeps_the_picture():
    tab = Tab("embeddings", word="王")
    assert "Japanese" in tab.errors and "king" in named(tab)
    assert "This map has 32,000 words" in tab.set(picture="all").text  # and singles out no other word
    tab.click("find-in-japanese")
    assert (tab.errors, tab.fact("word"), tab.settings.vectors) == ("", "王", "japanese")


def test_the_whole_map_holds_an_uploads_first_words(monkeypatch):
    monkeypatch.setattr(atlas, "MOST_WORDS", 400)
    monkeypatch.setattr(atlas, "LANDMARKS", 60)
    tab = with_upload([f"w{i}" for i in range(500)], picture="all", word="w450")
    sent = next(each for each in tab.components if "places" in each)
    assert sent["words"].split("\n") == [f"w{i}" for i in range(400)]
    assert len(base64.b64decode(sent["places"])) == 400 * 4
    assert "first 400 words" in tab.text and "not on this map" in tab.text


@pytest.mark.parametrize(("count", "dimensions"), [(1, 3), (2, 1), (12, 2)])
def test_every_picture_survives_tiny_vectors_and_odd_words(count, dimensions):
    tab = with_upload(ODD_WORDS[:count], dimensions)
    for settings in (
        {"projection": "tsne", "solid": True},
        {"projection": "axis", "show": "near"},
        {"picture": "all", "word": ODD_WORDS[0]},
        {"picture": "numbers"},
        {"view": "analogies"},
        {"ask": "sum", "allow_inputs": True, "ranking": "3CosMul"},
        {"ask": "scorecard"},
    ):
        assert "<b>x</b>" not in tab.set(**settings).markup
        assert "ck-notice" in tab.markup or tab.errors


def test_sums_with_brackets_and_sums_that_cancel():
    tab = Tab("embeddings", view="analogies", ask="sum", sum="king - (man - woman)")
    assert tab.fact("answer") == "queen" and {"his", "her"} <= set(named(tab))
    assert "is zero" in tab.set(sum="king - king").text and not tab.errors
    assert "no partner" in tab.set(sum="(king").errors
    assert not tab.set(sum="king + queen").errors


def test_further_pairs_get_a_rung_each():
    tab = Tab("embeddings", view="analogies", a="france", b="paris", c="italy", pairs=5)
    picture = sum_figure.sum_picture(asking.query(tab.settings, tab.state), 5)
    tails, heads = picture.points[::2], picture.points[1::2]
    assert len(tails) == 7 and (heads[:, 0] > tails[:, 0]).all()
    assert (np.diff((tails + heads)[:, 1]) < 0).all()


@pytest.mark.parametrize("order", [1, -1])
def test_the_projectors_pair_arrives_in_either_order(order):
    first, second = [("metaphor.tsv", NUMBERS), ("words.tsv", LABELS)][::order]
    tab = Tab("embeddings", vectors="own").upload(first).reload().upload(second).reload()
    assert list(sources.vectors(tab.settings, tab.state).words) == ["cat", "dog", "car", "sea"]
    assert [row.kind for row in tab.workspace.rows()] == ["uploaded-vectors"]


def test_a_wrong_file_leaves_nothing_waiting_and_spoils_nothing():
    tab = with_upload(["one", "two", "three"]).upload(("labels.tsv", LABELS + b"extra\nmore\n"))
    assert "holds labels" in tab.text
    tab.upload(("numbers.tsv", NUMBERS))
    assert tab.errors and tab.state.half is None and "holds labels" not in tab.text
    assert tab.fact("words") == 3
    assert not tab.upload(("numbers.tsv", NUMBERS)).errors and tab.fact("words") == 4


def test_an_unsure_encoding_is_asked_about():
    content = vector_file(["the", "café", "cat"]).decode().encode("cp1252")
    tab = Tab("embeddings", vectors="own").upload(("mine.txt", content)).reload()
    (doubt,) = sources.vectors(tab.settings, tab.state).doubts
    assert doubt in tab.text
    place = next(place for place, answer in enumerate(doubt.answers) if "café" in answer.label)
    tab.click(f"vector-doubt-0-{place}")
    assert "café" in named(tab) and doubt not in tab.text
    assert [row.kind for row in tab.workspace.rows()] == ["uploaded-vectors"]


def test_uploaded_questions_are_kept_and_no_category_is_hidden(monkeypatch):
    monkeypatch.setattr(asking, "PART", 45)  # which cuts a category in two
    questions = "".join(f": kind{i}\nman king woman queen\nman king woman <i>\n" for i in range(60))
    tab = Tab("embeddings", view="analogies", ask="scorecard", quiz="own")
    tab = tab.upload(("mine.txt", questions.encode())).reload()
    assert (tab.fact("questions_right"), tab.fact("questions_answered")) == (60, 60)
    assert all(f"kind{i} " in tab.text for i in range(60)) and "60 more were skipped" in tab.text
    assert tab.upload(("bad.txt", b"no questions")).errors and tab.fact("questions_right") == 60


def test_an_uploaded_text_is_split_as_its_reader_would():
    tab = Tab("embeddings", view="train", text="own")
    aozora = (Path(__file__).parents[1] / "cases" / "words_aozora.txt").read_bytes()
    for content, words in (
        (aozora, "学校 へ 行く"),
        ("机器学习 是 人工智能 的 分支".encode(), "机器学习 是 人工智能 的 分支"),
        ("L'école is _very_ infor\u00admative".encode(), "l' école is very informative"),
    ):
        assert words in " ".join(tab.upload(("text.txt", content)).text.split())


def test_trained_vectors_are_offered_on_the_map_and_not_applied():
    # A seed of its own, or a run of another test's would be shared and end before the view is left.
    tab = Tab("embeddings", view="train", word="cat", seed=4711).click("Train").set(view="map").wait()
    assert (tab.fact("words"), tab.fact("word")) == (32_000, "cat")
    tab.click("Use it")
    assert tab.link["vectors"] == "trained" and tab.reload().fact("words") < 1_000


def test_a_downloaded_table_takes_the_place_of_the_bundled_one(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_CACHE", str(tmp_path))
    tab = Tab("embeddings", vectors="BERT")
    assert "these are the bundled vectors" in tab.text and not tab.app.sidebar.expander
    table = Vectors(["a", "b", "c"], np.eye(3, dtype=np.float32), token_ids=np.arange(3), table_size=9)
    sources.MODELS["BERT"].cache.write_bytes(save_vectors(table))
    assert tab.run().fact("words") == 3 and "bundled vectors" not in tab.text


@pytest.mark.parametrize(
    "settings",
    [
        {"word": "water"},
        {"lang": "ja", "picture": "all", "word": "犬"},
        {"view": "analogies", "ranking": "3CosMul"},
        {"view": "analogies", "ask": "scorecard", "lang": "zh"},
    ],
)
def test_notebooks_give_the_pages_numbers(settings, tmp_path):
    Tab("embeddings", **settings).check_notebook(tmp_path, tolerance=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"picture": "numbers", "word": "'''"},
        {"projection": "axis"},
        {"projection": "tsne", "solid": True},
        {"view": "analogies", "ask": "sum", "sum": "{0} + cat + dog", "allow_inputs": True},
    ],
)
def test_notebooks_hold_small_vectors_with_odd_words(settings, tmp_path):
    with_upload(ODD_WORDS, **settings).check_notebook(tmp_path, tolerance=1e-4)
    assert [file.suffix for file in tmp_path.iterdir()] == [".ipynb"]
