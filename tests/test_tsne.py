import numpy as np
import pytest
import torch
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import TSNE, _t_sne, trustworthiness

from core.embeddings.tsne import gradient, neighbour_chances, tsne
from core.embeddings.vectors import bundled_vectors


def words(count):
    return bundled_vectors().unit(list(range(2_000, 2_000 + count)))


def divergence(P, Y):
    P, others = torch.tensor(P), ~torch.eye(len(P), dtype=torch.bool)
    W = 1 / (1 + ((Y[:, None] - Y) ** 2).sum(dim=2))[others]
    return (P[others] * (P[others] / (W / W.sum())).log()).sum()


def test_the_chances_are_scikit_learns():
    points = words(80)
    theirs = _t_sne._joint_probabilities(squareform(pdist(points, "sqeuclidean")), 15, 0)
    assert neighbour_chances(points, 15) == pytest.approx(squareform(theirs), rel=0.02, abs=1e-7)


def test_the_gradient_is_autograds():
    P = neighbour_chances(words(30), 7).astype(float)
    Y = torch.tensor(np.random.default_rng(0).normal(size=(30, 2)), requires_grad=True)
    divergence(P, Y).backward()
    assert gradient(P, Y.detach().numpy()) == pytest.approx(Y.grad.numpy(), abs=1e-6)


@pytest.mark.parametrize("count", [90, 300])
def test_the_map_is_as_good_as_scikit_learns(count):
    points = words(count)
    P = neighbour_chances(points, 20)
    ours, theirs = tsne(points), TSNE(perplexity=20, random_state=0).fit_transform(points)
    assert divergence(P, torch.tensor(ours)) < 1.1 * divergence(P, torch.tensor(theirs))
    assert trustworthiness(points, ours) > trustworthiness(points, theirs) - 0.03


@pytest.mark.parametrize("distinct", [1, 2, 3, 20])
def test_repeated_points_give_a_finite_map(distinct):
    assert np.isfinite(tsne(np.repeat(words(distinct), 10, axis=0), 3)).all()
