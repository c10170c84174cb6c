import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings import scorecard
from core.embeddings.samples import built_in_questions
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
    assert sum(path.stat().st_size for path in ASSETS.rglob("*")) < 45e6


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


def test_questions_that_share_no_words_get_the_answers_of_single_queries():
    vectors = bundled_vectors()
    rows = np.random.default_rng(0).choice(32_000, (40, 4), replace=False)
    questions = [tuple(vectors.words[row] for row in four) for four in rows]
    parts = scorecard.in_parts({"first": questions[:25], "rest": questions[25:]}, 15)
    scores = scorecard.joined(scorecard.score(vectors, part) for part in parts)
    assert [(score.name, score.answered) for score in scores] == [("first", 25), ("rest", 15)]
    expected = [(question, vectors.analogy(*question[:3])[0][0]) for question in questions]
    assert scorecard.total(scores).failures == expected


def test_lookup_is_exact_then_folded_then_suggests():
    vectors = made_up(["Apple", "apple", "café", "banana"])
    assert [vectors.row(word) for word in ("apple", "APPLE", "CAFE\u0301", "ｂａｎａｎａ ")] == [1, 0, 2, 3]
    with pytest.raises(InputError, match="Did you mean “banana”"):
        vectors.row("bananna")


def test_many_distinct_questions_need_little_memory():
    vectors = made_up([f"w{i}" for i in range(4_100)])
    rows = np.random.default_rng(0).integers(4_100, size=(100_000, 4))
    questions = [tuple(vectors.words[row] for row in four) for four in rows]
    tracemalloc.start()
    (score,) = scorecard.score(vectors, {"all": questions})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert score.answered == 100_000
    for question, answer in score.failures[::2_000]:
        assert answer == vectors.analogy(*question[:3], k=1)[0][0]


@pytest.mark.parametrize(
    "text",
    [
        "My questions\n: royal\nman king woman queen\n",
        ': royal,,,\n"man","king","woman","queen"\n,,,\n',
        "：royal\nman、king、woman、queen",
        ": royal\nman : king :: woman : queen",
        "id,category,word1,word2,word3,target\n1,royal,man,king,woman,queen\n",
        "D\tC\tB\tA\tCategory\nqueen\twoman\tking\tman\troyal\n",
    ],
)
def test_ways_of_writing_questions(text):
    assert scorecard.read_questions(text) == {"royal": [("man", "king", "woman", "queen")]}


def test_a_number_with_commas_is_one_word():
    assert scorecard.read_questions("one 1,000,000 five 5,000") == {
        "questions": [("one", "1,000,000", "five", "5,000")]
    }


def test_a_cell_may_hold_a_space_and_a_short_question_is_named():
    assert scorecard.read_questions("usa,new york,uk,london") == {
        "questions": [("usa", "new york", "uk", "london")]
    }
    with pytest.raises(InputError, match="Line 2, “man king woman”"):
        scorecard.read_questions(": royal\nman king woman\nboy prince girl princess")


@given(st.text('abcd :：,\t\n"#', max_size=40))
def test_any_questions_are_scored_or_refused(text):
    try:
        questions = scorecard.read_questions(text)
    except InputError:
        return
    scores = scorecard.score(made_up(["a", "b", "c", "d", "ab"]), questions)
    assert [score.asked for score in scores] == [len(some) for some in questions.values()]
