import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from core.embeddings import projection, scorecard
from core.embeddings.pretrained import MODELS, Download
from core.embeddings.samples import built_in_questions
from core.embeddings.sums import parse_sum
from core.embeddings.vectors import Vectors, bundled_vectors
from core.errors import InputError
from core.machine import ASSETS


def in_gensim(vectors):
    peer = pytest.importorskip("gensim.models").KeyedVectors(vectors.dimensions)
    peer.add_vectors(vectors.words, vectors.matrix)
    return peer


def made_up(words, seed=0):
    return Vectors(words, np.random.default_rng(seed).normal(size=(len(words), 5)).astype(np.float32))


def test_the_famous_analogies():
    vectors = bundled_vectors()
    assert vectors.analogy("man", "king", "woman")[0][0] == "queen"
    assert vectors.analogy("France", "Paris", "Italy")[0][0] == "rome"
    assert vectors.analogy("man", "king", "woman", exclude_inputs=False)[0][0] == "king"


def test_bundled_vectors_are_good_and_small(data):
    questions = scorecard.read_questions((data / "analogies" / "questions-words.txt").read_text())
    result = scorecard.total(scorecard.score(bundled_vectors(), questions))
    assert (len(bundled_vectors().words) >= 30_000, result.asked) == (True, 19_544)
    assert result.answered >= 13_000
    assert result.accuracy >= 0.58
    assert sum(path.stat().st_size for path in ASSETS.rglob("*")) < 30e6


@given(st.integers(0, 999), st.sampled_from(["3CosAdd", "3CosMul"]))
def test_rankings_are_gensims(seed, method):
    vectors = made_up([f"w{i}" for i in range(60)], seed)
    peer = in_gensim(vectors)
    rank = peer.most_similar if method == "3CosAdd" else peer.most_similar_cosmul
    words, scores = zip(*rank(positive=["w1", "w2"], negative=["w0"]), strict=True)
    ours = dict(vectors.analogy("w0", "w1", "w2", method=method))
    assert (tuple(ours), tuple(ours.values())) == (words, pytest.approx(scores, rel=1e-4))


def test_the_scorecard_is_gensims_even_with_mixed_case(tmp_path, monkeypatch):
    monkeypatch.setattr(scorecard, "BLOCK", 7)
    vectors = made_up([f"w{i}" for i in range(15)] + [f"W{i}" for i in range(0, 20, 2)])
    random = np.random.default_rng(1)
    text = ": all\n" + "\n".join(" ".join(f"w{i}" for i in random.permutation(17)[:4]) for _ in range(400))
    (tmp_path / "q.txt").write_text(text)
    peer = in_gensim(vectors).evaluate_word_analogies(tmp_path / "q.txt")[1][-1]
    (ours,) = scorecard.score(vectors, scorecard.read_questions(text))
    assert ours.correct == len(peer["correct"]) > 0
    assert [tuple(map(str.upper, question)) for question, _ in ours.failures] == peer["incorrect"]


@pytest.mark.parametrize("method", ["3CosAdd", "3CosMul"])
def test_the_scorecard_gives_the_answers_of_single_queries(method):
    questions, vectors = built_in_questions()["opposites"], bundled_vectors()
    answers = [(question, vectors.analogy(*question[:3], method=method)[0][0]) for question in questions]
    (score,) = scorecard.score(vectors, {"opposites": questions}, method)
    assert score.failures == [(question, answer) for question, answer in answers if answer != question[3]]


def test_lookup_is_exact_then_folded_then_suggests():
    vectors = made_up(["Apple", "apple", "café", "banana"])
    assert [vectors.row(word) for word in ("apple", "APPLE", "CAFE\u0301", "ｂａｎａｎａ ")] == [1, 0, 2, 3]
    with pytest.raises(InputError, match="Did you mean “banana”"):
        vectors.row("bananna")


@pytest.mark.parametrize(
    ("text", "plus", "minus"),
    [
        ("king - man + woman", ["king", "woman"], ["man"]),
        ("King−man＋woman =", ["king", "woman"], ["man"]),
        ("-man + well-known - c++", ["well-known"], ["man", "c++"]),
        ("new york-king", ["new york"], ["king"]),
    ],
)
def test_sums(text, plus, minus):
    assert parse_sum(text, made_up(["king", "man", "woman", "well-known", "c++", "new york"])) == (
        plus,
        minus,
    )


def test_pca_matches_scikit_learn_and_keeps_its_sign():
    points = np.random.default_rng(0).normal(size=(40, 6)) * np.arange(1, 7)
    axes, peer = projection.pca(points, 3), PCA(3).fit(points)
    assert axes.explained == pytest.approx(peer.explained_variance_ratio_)
    assert np.abs(axes.project(points)) == pytest.approx(np.abs(peer.transform(points)))
    assert projection.pca(-points[::-1], 3).directions == pytest.approx(axes.directions)


def test_a_chosen_axis_never_explains_more_than_everything():
    points = np.array([[0.6, 0.8], [1.0, 0.0]])
    assert projection.along(points, *points).explained == pytest.approx([1, 0])


def test_a_point_that_only_looks_close_is_found():
    angles = np.linspace(0, 3, 20)
    unit, flat = np.column_stack([np.cos(angles), np.sin(angles)]), np.column_stack([angles, angles])
    assert projection.false_friends(unit, flat, 0) == []
    flat[19] = 0.01
    assert projection.false_friends(unit, flat, 0) == [19]


def test_a_download_takes_only_the_table_and_works_offline_afterwards(tmp_path, monkeypatch):
    table = np.arange(10, dtype=np.float32).reshape(5, 2) ** 2
    weights = safetensors.numpy.save({"a": np.zeros(9_999), "bert.word_embeddings.weight": table})
    vocabulary = {"model": {"vocab": {"[CLS]": 0, "a": 1, "cat": 2, "##s": 3, "dog": 4}}}
    sent = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            body, status = json.dumps(vocabulary).encode(), 200
            if self.headers["Range"]:
                start, end = map(int, self.headers["Range"][6:].split("-"))
                body, status = weights[start : end + 1], 206
            sent.append(len(body))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    hub = HTTPServer(("127.0.0.1", 0), Hub)
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("CHALKLAB_CACHE", str(tmp_path))
    download = Download(MODELS["BERT"])
    while not download.done:
        download.advance()
    hub.shutdown()
    hub.server_close()

    vectors = Download(MODELS["BERT"]).result()
    assert vectors.words == ["cat", "dog", "a"]
    assert vectors.matrix == pytest.approx(table[[2, 4, 1]] - table[[2, 4, 1]].mean(axis=0), rel=1e-3)
    assert sum(sent) < 1_000
    with pytest.raises(InputError, match="offline"):
        Download(MODELS["GPT-2"]).advance()
