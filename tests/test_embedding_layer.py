from functools import cache

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from core.embeddings.labelled import from_table, likely_columns, made_up
from core.embeddings.layer import try_layer
from core.embeddings.objectives import experiment
from core.errors import InputError
from core.textbook.embedding_layer import classifier_gradients

W = np.random.default_rng(0).normal(size=(6, 4))
quick = settings(max_examples=20, deadline=None, derandomize=True)


@quick
@given(st.integers(0, 5), st.booleans(), st.sampled_from([0.0, 0.5, 5.0]))
def test_the_layer_is_torchs_embedding(token, padding, max_norm):
    trial = try_layer(W, token, padding=padding, max_norm=max_norm)
    weights = torch.tensor(W)
    if padding:
        weights[token] = 0  # as in a new nn.Embedding
    layer = nn.Embedding.from_pretrained(weights, False, token if padding else None, max_norm or None)
    output = layer(torch.tensor(token))
    (0.5 * (output - 1).square().sum()).backward()
    np.testing.assert_allclose(trial.output, output.detach(), atol=1e-6)
    np.testing.assert_allclose(trial.gradient, layer.weight.grad, atol=1e-6)
    assert (trial.disagreement, trial.rows_touched) == (0, 0 if padding else 1)


@pytest.mark.parametrize(("bias", "relu"), [(True, False), (False, True), (True, True)])
def test_a_bias_or_an_activation_makes_it_another_dense_layer(bias, relu):
    trial, weights = try_layer(W, 0, bias=bias, relu=relu), torch.tensor(W, requires_grad=True)
    b = torch.tensor(trial.b) if bias else None
    output = nn.functional.linear(torch.eye(6, dtype=torch.float64)[0], weights.T, b)
    output = output.relu() if relu else output
    (0.5 * (output - 1).square().sum()).backward()
    np.testing.assert_allclose(trial.output, output.detach())
    np.testing.assert_allclose(trial.gradient, weights.grad)
    assert trial.disagreement > 0.1


@quick
@given(st.integers(0, 99), st.integers(2, 4))
def test_the_classifiers_gradients_are_autograds(seed, q):
    random = np.random.default_rng(seed)
    X, labels = random.random((9, 6)), random.integers(q, size=9)
    weights = W, random.normal(size=(4, q)), random.normal(size=q)
    w, u, b = (torch.tensor(each, requires_grad=True) for each in weights)
    nn.functional.cross_entropy(torch.tensor(X) @ w @ u + b, torch.tensor(labels)).backward()
    for ours, theirs in zip(classifier_gradients(X, np.eye(q)[labels], *weights), (w, u, b), strict=True):
        np.testing.assert_allclose(ours, theirs.grad, atol=1e-12)


def findings(data, seed=0):
    steps, shares = experiment(data, seed), []
    with pytest.raises(StopIteration) as end:
        while True:
            shares.append(next(steps))
    assert np.all(np.diff(shares) > -1e-9)
    return end.value.value


def test_the_giveaway_is_all_that_the_switch_changes():
    with_it, without = (made_up("en", giveaway, 4).texts for giveaway in (True, False))
    assert all(long.startswith(short) for long, short in zip(with_it, without, strict=True))
    assert np.mean(np.array(with_it) != np.array(without)) == pytest.approx(0.12, abs=0.015)


@cache
def pets():
    random, names = np.random.default_rng(0), np.array(["cat", "dog", "eel"])
    labels = random.integers(3, size=150)
    texts = [f"the {names[label]} {' '.join(random.choice(list('bcdefgh'), 4))}" for label in labels]
    return pd.DataFrame({"id": range(150), "kind": labels, "said": texts})


def test_a_table_with_three_labels_is_learned():
    assert likely_columns(pets()) == ("said", "kind")
    found = findings(from_table(pets(), "said", "kind", 0))
    assert found.accuracy("fresh", 10**6) == 1
    assert found.words[found.watched[0][0]] == ["cat", "dog", "eel"][int(found.names[0])]


def test_labels_that_mean_nothing_are_not_learned_even_from_repeated_texts():
    table = pets().assign(kind=np.random.default_rng(1).integers(2, size=150))
    data = from_table(pd.concat([table] * 5), "said", "kind", 0)
    assert not set(data.texts[: data.training]) & set(data.texts[data.training :])
    assert findings(data).accuracies.max() < 0.75


@pytest.mark.parametrize(
    ("rows", "text", "label", "cause"),
    [(150, "said", "id", "from 2 to 20"), (9, "said", "kind", "at least 20"), (150, "id", "id", "different")],
)
def test_tables_that_cannot_be_used(rows, text, label, cause):
    with pytest.raises(InputError, match=cause):
        from_table(pets().head(rows), text, label, 0)
