from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings import corpus, kernel, scorecard
from core.embeddings.corpus import Corpus, words_of
from core.embeddings.layer import try_layer
from core.embeddings.objectives import Objectives
from core.embeddings.samples import built_in_questions, teaching_corpus
from core.embeddings.simd import aligned_rows
from core.embeddings.word2vec import initial_vectors, train_word2vec
from core.errors import InputError


def all_words(text):
    stream = Corpus.of(text)
    return stream.words.take(stream.ids).to_pylist()


def test_tokenising():
    assert all_words("Don’t stop, (Café) well-known 3.5!\nΣοφία") == [
        "don't",
        "stop",
        "café",
        "well",
        "known",
        "3.5",
        "σοφία",
    ]
    assert {"北京", "大学", "喜欢"} <= set(all_words("我喜欢北京的大学。"))
    assert {"先生", "東京"} <= set(all_words("私は東京で先生に会いました。"))


@given(st.text("abAB.,'\"(é中国 \n-1", max_size=80))
def test_the_quick_tokeniser_agrees_with_the_plain_one(text):
    text += " end"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "BLOCK", 90)
        expected = words_of(pa.array(text.split())).flatten().to_pylist() * 3
        stream = Corpus.of(f"{text}\n" * 3)
    assert stream.words.take(stream.ids).to_pylist() == expected
    assert dict(zip(stream.words.to_pylist(), stream.counts, strict=True)) == Counter(expected)


@pytest.mark.parametrize("skipgram", [True, False])
def test_the_kernel_takes_the_gradient_step_that_autograd_gives(skipgram):
    random = np.random.default_rng(0)
    W, C = aligned_rows(3, 20), aligned_rows(3, 20)
    for rows in (W, C):
        rows["numbers"][:, :20] = random.normal(size=(3, 20)) * 0.3
    w, c = (torch.tensor(rows["numbers"], requires_grad=True) for rows in (W, C))
    total = 0.0
    for centre, context in ((0, 1), (1, 0)):  # the text is "0 1", and the noise word is always 2
        loss = -torch.sigmoid(w[context] @ c[centre]).log() - torch.sigmoid(-w[context] @ c[2]).log()
        dw, dc = torch.autograd.grad(loss, [w, c])
        w, c, total = w - 0.1 * dw, c - 0.1 * dc, total + loss.item()
    ours, _ = kernel.learn_passages(
        W,
        C,
        np.uint32([0, 1]),
        np.array([[0, 2]]),
        np.full(3, 2**31, np.uint32),
        np.full(99, 2, np.uint32),
        skipgram,
        1,
        0.1,
        0.1,
        np.uint64(1),
        np.empty(9, np.uint32),
        np.empty(2, np.uint32),
        np.empty((2, 2), np.float32),
        aligned_rows(2, 20),
        aligned_rows(2, 20),
    )
    assert ours == pytest.approx(total, abs=0.02)
    np.testing.assert_allclose(W["numbers"], w.detach(), atol=5e-4)
    np.testing.assert_allclose(C["numbers"], c.detach(), atol=5e-4)


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_analogies_emerge_and_a_seed_repeats(method):
    vectors = train_word2vec(teaching_corpus(), method=method, dimensions=30, seed=3)
    assert scorecard.total(scorecard.score(vectors, built_in_questions())).accuracy > 0.9
    np.testing.assert_array_equal(
        vectors.matrix, train_word2vec(teaching_corpus(), method=method, dimensions=30, seed=3).matrix
    )


def test_one_long_line_is_trained_in_full():
    vectors = train_word2vec("a b c d " * 10_000 + "late words " * 50, dimensions=30, sample=0, epochs=1)
    moved = np.abs(vectors.matrix - initial_vectors(6, 30, 0)).max(axis=1)
    assert moved[vectors.row("late")] > 0.01


def test_a_tiny_corpus_trains_with_a_lower_minimum_count():
    vectors = train_word2vec("the cat sat on the mat", dimensions=30)
    assert vectors.words[0] == "the"
    assert len(vectors.words) == 5
    assert "lowered to 1" in vectors.notes[0]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("", {}, "no words"),
        ("a\nb\nc", {}, "single word"),
        ("a b", {"min_count": 5}, "minimum count"),
        ("a b", {"dimensions": 0}, "dimensions"),
        ("a b", {"method": "glove"}, "method"),
    ],
)
def test_refusals(text, settings, cause):
    with pytest.raises(InputError, match=cause):
        train_word2vec(text, **settings)


@pytest.mark.parametrize("seed", range(6))
def test_good_and_bad_under_two_objectives(seed):
    objectives = Objectives(seed)
    for name in ("CBOW", "Skip-gram"):
        assert "bad" in dict(objectives.layers[name].neighbours("good", 3))
    assert dict(objectives.layers["Sentiment"].neighbours("good", 99))["bad"] < -0.5
    curves = objectives.transplant(labels=40)
    assert np.mean(curves["word2vec, still learning"]) > np.mean(curves["fresh layer"])


def test_the_layer_is_a_lookup_a_product_and_a_linear():
    W = np.random.default_rng(0).normal(size=(6, 4)).astype(np.float32)
    trial = try_layer(W, 2)
    for output in (trial.lookup, trial.product, trial.linear):
        np.testing.assert_array_equal(output, W[2])
    assert np.flatnonzero(trial.gradient.any(axis=1)).tolist() == [2]
    assert not try_layer(W, 2, padding_idx=2).gradient.any()
    assert np.linalg.norm(try_layer(W, 2, max_norm=0.1).W[2]) == pytest.approx(0.1, rel=1e-4)
