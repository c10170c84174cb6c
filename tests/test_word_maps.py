"""Projections, what only looks close, the whole map, sums and arrows."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from sklearn.manifold import TSNE, trustworthiness

from core.embeddings import atlas, projection
from core.embeddings.arrows import agreement, analogy_arrows
from core.embeddings.sums import cancels, parse_sum
from core.embeddings.tsne import tsne
from core.embeddings.vectors import Vectors, bundled_vectors
from core.errors import InputError
from core.textbook import word_vectors

QUICK = settings(max_examples=60, deadline=None, derandomize=True)


def made_up(words, dimensions=8):
    matrix = np.random.default_rng(0).normal(size=(len(words), dimensions))
    return Vectors(words, matrix.astype(np.float32))


FEW = made_up(["king", "man", "woman", "well-known", "c++", "new york", "(", "+", "-"])


@pytest.mark.parametrize("count", [12, 400])
def test_pca_gives_the_covariances_eigenvectors(count):
    points = np.random.default_rng(0).normal(size=(count, 6)) * np.arange(1, 7) + 5
    values, directions = np.linalg.eigh(np.cov(points.T))
    axes = projection.pca(points, 3)
    assert axes.explained == pytest.approx(values[::-1][:3] / values.sum())
    assert abs(axes.directions @ directions[:, ::-1][:, :3]) == pytest.approx(np.eye(3), abs=1e-8)
    assert projection.pca(-points[::-1], 3).directions == pytest.approx(axes.directions)


@pytest.mark.parametrize(("distinct", "dimensions"), [(1, 4), (2, 4), (3, 2), (9, 1), (20, 5)])
def test_few_or_repeated_points_give_finite_maps(distinct, dimensions):
    points = np.repeat(made_up(range(distinct), dimensions).matrix, 3, axis=0)
    assert np.isfinite(projection.pca(points, 3).project(points)).all()
    assert np.isfinite(tsne(points, 3)).all()
    labels = projection.clusters(points, 4)
    assert list(dict.fromkeys(labels)) == list(range(min(4, distinct)))


def test_a_chosen_axis_never_explains_more_than_everything():
    points = np.array([[0.6, 0.8], [1.0, 0.0]])
    assert projection.along(points, *points).explained == pytest.approx([1, 0])


@pytest.mark.parametrize("count", [37, 150])
def test_tsne_in_rounds_is_as_good_as_in_one_go(count):
    points = bundled_vectors().unit(range(2_000, 2_000 + count))
    whole = TSNE(perplexity=min(20, count / 4), random_state=0).fit_transform(points)
    assert trustworthiness(points, tsne(points)) > trustworthiness(points, whole) - 0.03


@pytest.mark.parametrize(("word", "other", "is_false"), [("water", "tiger", True), ("king", "heir", False)])
def test_looking_close_is_judged_among_all_words(word, other, is_false):
    vectors = bundled_vectors()
    rows = np.array([vectors.row(name) for name in (word, other, "piano", "france")])
    dot = projection.near_dots(vectors, rows, np.arange(8.0).reshape(4, 2) ** 2, 0)[0]
    ranking = [name for name, _ in vectors.neighbours(word, len(vectors.words))]
    assert (dot.place, dot.rank, dot.only_looks_close) == (1, ranking.index(other) + 1, is_false)


def test_words_placed_beside_landmarks_stay_with_their_kind(monkeypatch):
    monkeypatch.setattr(atlas, "LANDMARKS", 120)
    monkeypatch.setattr(atlas, "MOST_WORDS", 2_500)
    random = np.random.default_rng(0)
    kinds = random.integers(6, size=3_000)
    matrix = np.eye(12)[kinds] + 0.15 * random.normal(size=(3_000, 12))
    vectors = Vectors([str(i) for i in range(3_000)], matrix.astype(np.float32))
    places = atlas.place_beside_landmarks(vectors, tsne(vectors.unit(atlas.landmark_rows(vectors))))
    centres = np.array([places[kinds[:2_500] == kind].mean(axis=0) for kind in range(6)])
    nearest = np.linalg.norm(places[:, None] - centres, axis=2).argmin(axis=1)
    assert (nearest == kinds[:2_500]).mean() > 0.98
    assert len(np.unique(atlas.on_grid(places), axis=0)) > 2_480
    assert atlas.prepared_places(vectors) is None


@pytest.mark.parametrize(
    ("text", "plus", "minus"),
    [
        ("king - man + woman", ["king", "woman"], ["man"]),
        ("King−man＋woman =", ["king", "woman"], ["man"]),
        ("-man + well-known - c++", ["well-known"], ["man", "c++"]),
        ("new york-king", ["new york"], ["king"]),
        ("king - (man - woman)", ["king", "woman"], ["man"]),
        ("（king－man）＋ [ woman ]", ["king", "woman"], ["man"]),
        ("king - -man", ["king", "man"], []),
    ],
)
def test_sums(text, plus, minus):
    assert parse_sum(text, FEW) == (plus, minus)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "word is missing"),
        ("king - ()", "word is missing"),
        ("king +", "word is missing"),
        ("(king - man", "no partner"),
        ("king) - man", "no partner"),
        ("king (man)", "is missing before"),
        ("king - qeen", "not among"),
        (" + ".join(["man"] * 21), "too long"),
    ],
)
def test_a_bad_sum_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        parse_sum(text, FEW)


VALUES = {"king": 1, "man": 100, "woman": 10_000}
SUMS = some.recursive(
    some.sampled_from(list(VALUES)),
    lambda inner: some.builds("({} {} {})".format, inner, some.sampled_from(["+", "-", "- -"]), inner),
    max_leaves=10,
)


@QUICK
@given(SUMS)
def test_brackets_work_as_in_arithmetic(text):
    plus, minus = parse_sum(text, FEW)
    value = eval(text, dict(VALUES))
    assert sum(map(VALUES.get, plus)) - sum(map(VALUES.get, minus)) == value
    assert cancels(plus, minus) == (value == 0)


@QUICK
@given(some.text("king man+-()c=（ ", max_size=30))
def test_any_text_is_a_sum_or_is_refused(text):
    try:
        plus, minus = parse_sum(text, FEW)
    except InputError:
        return
    assert plus + minus and set(plus + minus) <= set(FEW.words)


@pytest.mark.parametrize(
    ("question", "pair", "crosswise"),
    [
        ("france paris italy rome", ("germany", "berlin"), False),
        ("man king woman queen", ("he", "she"), True),
    ],
)
def test_further_pairs_follow_the_arrow(question, pair, crosswise):
    vectors = bundled_vectors()
    arrows = analogy_arrows(vectors, [vectors.row(word) for word in question.split()])
    assert arrows.crosswise == crosswise
    assert tuple(map(vectors.row, pair)) in arrows.further[:5]
    assert all(agreement(vectors, arrows.given, further) > 0.1 for further in arrows.further[:5])


def test_noise_has_no_further_pairs():
    assert analogy_arrows(made_up([str(i) for i in range(500)], 200), [0, 1, 2, 3]).further == ()


@pytest.mark.parametrize(
    ("method", "scores"), [("3CosAdd", word_vectors.cos_add), ("3CosMul", word_vectors.cos_mul)]
)
def test_the_textbook_ranks_as_the_lab_does(method, scores):
    vectors = made_up([str(i) for i in range(200)])
    plain = scores(word_vectors.unit_rows(vectors.matrix), [1, 2], [3])
    best = word_vectors.best_rows(plain, barred=[1, 2, 3])
    words, figures = zip(*vectors.analogy("3", "1", "2", method=method), strict=True)
    assert list(map(int, words)) == best and figures == pytest.approx(plain[best], rel=1e-4)
