import math
import pickle
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import safetensors.numpy
import torch
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings.vectors import Vectors
from core.errors import InputError
from core.rnn import network, samples
from core.rnn.alphabet import UNKNOWN
from core.rnn.cells import STEPS
from core.rnn.influence import influence
from core.rnn.lanes import scoring_lanes
from core.rnn.muon import orthogonalise
from core.rnn.ngram import NGram
from core.rnn.plan import RnnSettings, Split
from core.rnn.reading import read, step_terms, wiped
from core.rnn.sampling import Sampling
from core.rnn.storage import BUNDLED, bundled_model, load_model, save_model
from core.rnn.training import RnnTrainer, clip, loss_and_gradient, train_rnn
from core.text import read_text

PAGE = samples.one_page()


@pytest.fixture(scope="module", params=STEPS)
def model(request):
    return train_rnn(PAGE, cell=request.param, steps=30, hidden=16)


@given(st.integers(0, 999), st.integers(1, 9), st.integers(1, 4))
def test_the_plain_rnn_matches_torch_forward_and_backward(seed, steps, batch):
    random = torch.Generator().manual_seed(seed)
    w = network.initial_parameters("rnn", torch.ones(7), 5, 0, random)
    ids, labels = torch.randint(7, (2, steps, batch), generator=random)
    H_0 = torch.randn(batch, 5, generator=random)
    O, _ = network.forward("rnn", w, ids, (H_0,), torch.float32)
    loss, dO = loss_and_gradient(O.detach(), labels.flatten())
    O.backward(dO)

    same = {
        "weight_ih_l0": w["W_xh"].T,
        "weight_hh_l0": w["W_hh"].T,
        "bias_ih_l0": w["b_h"],
        "bias_hh_l0": torch.zeros(5),
    }
    one_hot = torch.nn.functional.one_hot(ids, 7).float()
    H, _ = torch.func.functional_call(torch.nn.RNN(7, 5), same, (one_hot, H_0[None]))
    expected = torch.nn.functional.cross_entropy((H @ w["W_hq"] + w["b_q"]).flatten(0, 1), labels.flatten())
    assert list(w) == ["W_xh", "W_hh", "b_h", "W_hq", "b_q"]
    assert loss == pytest.approx(expected.item(), rel=1e-5)
    for weight, gradient in zip(w.values(), torch.autograd.grad(expected, list(w.values())), strict=True):
        torch.testing.assert_close(weight.grad, gradient, atol=1e-6, rtol=1e-4)


def test_the_written_equations_match_torchs_kernels(model):
    reading = read(model, PAGE[:40])
    w = {name: torch.tensor(weight) for name, weight in model.weights.items()}
    start = tuple(torch.tensor(part)[None] for part in model.start_state)
    O, _ = network.forward(model.cell, w, torch.from_numpy(reading.ids)[:, None], start, torch.float32)
    np.testing.assert_allclose(model.scores(reading.H), O, atol=1e-4)


def test_loss_probabilities_and_reading_agree(model):
    text = PAGE[:25]
    by_hand = [-math.log(model.next_probabilities(text[:t])[text[t]]) for t in range(len(text))]
    edited = read(model, text, read(model, text[:10] + "other"))
    assert edited.surprises == pytest.approx(by_hand, abs=1e-4)
    assert model.loss(text) == pytest.approx(np.mean(by_hand[1:]), abs=1e-4)
    assert sum(model.next_probabilities("").values()) == pytest.approx(1)


def test_a_long_loss_in_lanes_is_the_sequential_one():
    model = bundled_model("shakespeare-lstm")
    text = model.generate("", 7_000)
    assert model.loss(text) == pytest.approx(read(model, text).surprises[1:].mean(), abs=2e-3)


@given(st.integers(2, 300), st.integers(1, 40), st.integers(0, 20))
def test_lanes_score_each_character_once(size, length, run_up):
    inputs, labels = scoring_lanes(np.arange(size), length, run_up)
    assert sorted(labels[labels != UNKNOWN]) == list(range(1, size))
    assert (labels - inputs)[labels != UNKNOWN].tolist() == [1] * (size - 1)


def test_inside_shows_the_numbers_that_were_used():
    reading = read(bundled_model("shakespeare-rnn"), "To be ☃ or")
    for t in (1, 5, 7):
        terms = step_terms(reading, t)
        np.testing.assert_array_equal(np.tanh(terms.total), reading.states[t][0])
        np.testing.assert_allclose(terms.one_product, terms.total, atol=1e-4)
    assert reading.model.alphabet.missing_from(reading.text) == ["☃"]


def test_influence_matches_finite_differences():
    model = train_rnn(PAGE, cell="rnn", steps=30, hidden=6)
    reading = read(model, "the end")
    w = {name: weight.astype(float) for name, weight in model.weights.items()}

    def log_p(X):
        H = model.start_state[0]
        for row in X:
            H = np.tanh(row + H @ w["W_hh"] + w["b_h"])
        O = H @ w["W_hq"] + w["b_q"]
        return O.max() - np.log(np.exp(O).sum())

    X = w["W_xh"][reading.ids]
    slopes = [
        (log_p(X + nudge) - log_p(X - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(X.size).reshape(-1, *X.shape)
    ]
    assert influence(reading) == pytest.approx(
        np.linalg.norm(np.reshape(slopes, X.shape), axis=1), rel=1e-2, abs=1e-6
    )


def test_a_wipe_forgets_what_came_before():
    model = bundled_model("names")
    one, other = read(model, "maria"), read(model, "zyxia")
    np.testing.assert_array_equal(wiped(one, 3), wiped(other, 3))
    assert np.abs(one.probabilities() - other.probabilities()).max() > 0.01


def test_sampling():
    scores = np.log([0.1, 0.5, 0.25, 0.15])
    assert Sampling(0).probabilities(scores).tolist() == [0, 1, 0, 0]
    assert Sampling(0.5).probabilities(scores) == pytest.approx(np.exp(2 * scores) / np.exp(2 * scores).sum())
    assert Sampling(top_k=2).probabilities(scores) == pytest.approx([0, 2 / 3, 1 / 3, 0])
    assert Sampling(top_p=0.8).probabilities(scores) == pytest.approx(np.array([0, 0.5, 0.25, 0.15]) / 0.9)
    random = np.random.default_rng(0)
    draws = np.bincount([Sampling().draw(scores, random) for _ in range(4_000)]) / 4_000
    assert draws == pytest.approx(np.exp(scores), abs=0.03)


def test_muon_is_near_the_orthogonal_factor():
    G = torch.randn(20, 50, generator=torch.Generator().manual_seed(0))
    U, _, Vt = torch.linalg.svd(G, full_matrices=False)
    assert torch.linalg.matrix_norm(orthogonalise(G) - U @ Vt, 2) < 0.4


def test_a_seed_and_a_step_count_repeat_without_the_global_generator():
    before = torch.get_rng_state()
    first, second, other = (save_model(train_rnn(PAGE, steps=25, seed=seed)) for seed in (1, 1, 2))
    assert (
        load_model(first).generate("a", 50)
        == load_model(second).generate("a", 50)
        != load_model(other).generate("a", 50)
    )
    assert torch.equal(before, torch.get_rng_state())


def test_held_out_text_is_never_trained_on():
    trainers = [
        RnnTrainer(Split.of(PAGE[:1800] + end), RnnSettings(steps=40)) for end in (PAGE[:200], PAGE[199::-1])
    ]
    for trainer in trainers:
        while not trainer.done:
            trainer.advance()
    one, other = trainers
    assert one.best.held_out_loss != other.best.held_out_loss
    assert all(torch.equal(one.w[name], other.w[name]) for name in one.w)


def test_the_best_held_out_weights_are_kept():
    trainer = RnnTrainer(Split.of(PAGE), RnnSettings(steps=300, dropout=0.0))
    while not trainer.done:
        trainer.advance()
    losses = [check.held_out_loss for check in trainer.history]
    assert trainer.result().held_out_loss == pytest.approx(min(losses))
    assert min(losses) < 0.9 * losses[-1]


@pytest.mark.parametrize("cell", ["rnn", "gru", "lstm"])
@pytest.mark.parametrize("text", ["hello world", "想要有直升机", "a👩‍👩‍👧 ก็ q\u0323\u0301!"])
def test_tiny_texts_are_learned(cell, text):
    assert train_rnn(text, cell=cell, steps=100).generate(text[0], len(text) - 1, temperature=0) == text[1:]
    assert "shrunk to fit" in RnnTrainer(Split.of(text), RnnSettings(cell)).plan.note


def test_a_timed_run_with_too_little_time_gets_a_smaller_network():
    split = Split.of(PAGE * (200_000 // len(PAGE)))
    rushed = RnnTrainer(split, RnnSettings(seconds=0.01))
    assert rushed.plan.hidden == 64 and "64 hidden units" in rushed.plan.note
    assert train_rnn(split.text, seconds=0.01).hidden_units == 64
    for settings in ({"seconds": 3_600}, {"steps": 1}, {"seconds": 0.01, "hidden": 256}):
        plan = RnnTrainer(split, RnnSettings(**settings)).plan
        assert (plan.hidden, plan.note) == (256, "")


def test_the_ngram_matches_counting_by_hand():
    split = Split.of(PAGE)
    text, size = "\n" + split.text, len(split.alphabet)
    singles, after_t = Counter(text), Counter(b for a, b in pairwise(text) if a == "t")
    unigram = (singles["h"] - 0.75 + 0.75 * len(singles) / size) / len(text)
    bigram = (after_t["h"] - 0.75 + 0.75 * len(after_t) * unigram) / after_t.total()
    assert NGram(split, 2).next_probabilities("at")["h"] == pytest.approx(bigram)
    assert all(
        sum(NGram(split, 3).next_probabilities(p).values()) == pytest.approx(1) for p in ("", "th", "☃")
    )


def test_copied_stretches():
    marks = samples.copied("zzz" + PAGE[100:130] + "qqq" + PAGE[:10], PAGE)
    assert np.flatnonzero(marks).tolist() == list(range(3, 33))


def test_a_saved_model_predicts_identically(model):
    again = load_model(save_model(model))
    assert again.next_probabilities("the ") == model.next_probabilities("the ")
    assert (again.held_out_loss, again.prefix) == (model.held_out_loss, model.prefix)


def test_damaged_and_foreign_models_are_refused():
    good = save_model(bundled_model("names"))
    for content, cause in [
        (b"", "not a whole safetensors"),
        (good[:-9], "not a whole safetensors"),
        (pickle.dumps({}), "not a whole safetensors"),
        (good[:-9] + bytes(9), "not the ones that were saved"),
        (good.replace(b"lstm", b"lsxm"), "description"),
        (good.replace(b'"version":"1"', b'"version":"2"'), "newer Chalklab"),
        (safetensors.numpy.save({"w": np.zeros(3)}), "another program"),
        (Vectors(["a"], np.ones((1, 2))).to_bytes(), "another program or lab"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_model(content)


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_models_are_complete(name):
    model = bundled_model(name)
    assert model.credit
    assert model.prefix and not model.alphabet.missing_from(model.prefix)
    assert model.held_out_loss < 0.65 * math.log(len(model.alphabet))


@pytest.mark.parametrize(("name", "most"), [("shakespeare-rnn", 1.55), ("shakespeare-lstm", 1.44)])
def test_shakespeare_targets(data, name, most):
    text, model = (data / "text" / "tinyshakespeare.txt").read_text(), bundled_model(name)
    assert model.loss(text[int(0.9 * len(text)) :]) == pytest.approx(model.held_out_loss, abs=1e-4)
    assert model.held_out_loss <= most


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("kokoro_utf8.txt", "こころ\n"),
        ("wagahai_neko_sjis.txt", "吾輩"),
        ("names.txt", "emma\n"),
        ("tinyshakespeare.txt", "First"),
        ("simplewiki.txt.xz", "April"),
        ("tang_poems.txt.xz", "三庚"),
    ],
)
def test_reference_texts(data, name, start):
    assert read_text((data / "text" / name).read_bytes()).startswith(start)


def test_gb18030(data):
    content = (data / "text" / "tang_poems_gb18030.txt").read_bytes()
    assert read_text(content) == content.decode("gb18030").replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b" \n", "empty"), (b"\x89PNG\r\n\x1a\n" + bytes(99), "binary")]
)
def test_empty_and_binary_texts(content, cause):
    with pytest.raises(InputError, match=cause):
        read_text(content)


@pytest.mark.parametrize("longest", [0.5, 100.0])
def test_clipping_is_torchs(longest):
    random = torch.Generator().manual_seed(0)
    weights = [torch.zeros(shape, requires_grad=True) for shape in ((3, 4), (5,))]
    for weight in weights:
        weight.grad = torch.randn(weight.shape, generator=random)
    ours = [weight.grad.clone() for weight in weights]
    assert clip(ours, longest) == pytest.approx(float(torch.nn.utils.clip_grad_norm_(weights, longest)))
    torch.testing.assert_close(ours, [weight.grad for weight in weights])
