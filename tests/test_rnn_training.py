import math
from collections import Counter
from dataclasses import replace
from itertools import count, pairwise
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.errors import InputError
from core.rnn import ngram, samples
from core.rnn.alphabet import UNKNOWN
from core.rnn.cells import STEPS, weight_shapes
from core.rnn.curves import Check, Curves
from core.rnn.ngram import NGram
from core.rnn.plan import FEWEST_STEPS, Plan, RnnSettings, Split, require_trainable
from core.rnn.storage import load_model, save_model
from core.rnn.training import run_to_the_end, train_rnn
from core.rnn.tuned import trainer as trainer_module
from core.rnn.tuned.learner import Learner
from core.rnn.tuned.muon import Muon, orthogonalise
from core.rnn.tuned.trainer import RnnTrainer
from core.rnn.verdict import gains_after, judge
from core.textbook import rnn_training as textbook

NAMES = samples.made_up_names()
PAGE = NAMES[:2_500]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """These networks are too small to gain from a second."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def learner_for(text, **chosen):
    split, chosen = Split.of(text), RnnSettings(**chosen)
    return split, Learner(split, chosen, Plan.suiting(split, chosen))


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 9), st.integers(1, 4))
def test_the_textbooks_gradients_are_autograds_through_nn_rnn(seed, steps, batch):
    random = np.random.default_rng(seed)
    w = {name: random.normal(size=each.shape) for name, each in textbook.initial_weights(7, 5).items()}
    inputs, labels = random.integers(7, size=(2, steps, batch))
    H_0 = random.normal(size=(batch, 5))
    O, H, tape = textbook.forward(w, inputs, H_0)
    loss, dO = textbook.softmax_loss(O, labels)
    dw = textbook.backward_through_time(w, tape, dO)

    t = {name: torch.tensor(weight, requires_grad=True) for name, weight in w.items()}
    same = {"weight_ih_l0": t["W_xh"].T, "weight_hh_l0": t["W_hh"].T, "bias_ih_l0": t["b_h"]}
    same["bias_hh_l0"] = torch.zeros(5).double()
    one_hot = torch.nn.functional.one_hot(torch.tensor(inputs), 7).double()
    states, last = torch.func.functional_call(torch.nn.RNN(7, 5), same, (one_hot, torch.tensor(H_0)[None]))
    scores = (states @ t["W_hq"] + t["b_q"]).flatten(0, 1)
    expected = torch.nn.functional.cross_entropy(scores, torch.tensor(labels).flatten())
    expected.backward()
    assert loss == pytest.approx(expected.item())
    np.testing.assert_allclose(H, last[0].detach(), atol=1e-10)
    for name in w:
        np.testing.assert_allclose(dw[name], t[name].grad, atol=1e-9)


@pytest.mark.parametrize("longest", [0.5, 100.0])
def test_the_textbooks_clipping_is_torchs(longest):
    dw = textbook.initial_weights(4, 3)
    weights = [torch.zeros(each.shape, dtype=torch.double, requires_grad=True) for each in dw.values()]
    for weight, gradient in zip(weights, dw.values(), strict=True):
        weight.grad = torch.tensor(gradient)
    clipped, length = textbook.clip(dw, longest)
    assert length == pytest.approx(float(torch.nn.utils.clip_grad_norm_(weights, longest)))
    for weight, gradient in zip(weights, clipped.values(), strict=True):
        np.testing.assert_allclose(gradient, weight.grad, atol=1e-5)


@pytest.mark.parametrize(
    ("text", "clip"), [(PAGE, 0.0), (PAGE, 0.05), ("hello world", 1.0)], ids=["off", "clipped", "tiny"]
)
def test_the_tuned_trainer_takes_the_textbooks_steps(text, clip):
    split, learner = learner_for(text, cell="rnn", optimiser="sgd", rate=0.5, clip=clip, dropout=0, hidden=12)
    w = {name: weight.astype(float) for name, weight in learner.network.arrays().items()}
    plan = learner.plan
    expected = list(textbook.train(w, split.training, 25, 0.5, clip or math.inf, plan.batch, plan.window))
    np.testing.assert_allclose([learner.update() for _ in range(25)], expected, rtol=1e-3)
    for name, weight in learner.network.arrays().items():
        np.testing.assert_allclose(weight, w[name], atol=1e-4)


@pytest.mark.parametrize("cell", STEPS)
def test_the_reported_loss_is_what_the_textbooks_cells_give(cell):
    text = NAMES[:1_400]  # its held-out part fits in one lane
    trainer = run_to_the_end(text, cell=cell, steps=20, hidden=16)
    model, ids = load_model(save_model(trainer.result())), trainer.split.held_out
    shapes = {name: weight.shape for name, weight in model.weights.items()}
    assert shapes == weight_shapes(cell, len(model.alphabet), 16, 32)
    O = np.array([model.scores(state["H"]) for state in model.walk(ids[:-1], model.blank_state)])
    assert model.held_out_loss == pytest.approx(textbook.softmax_loss(O[:, None], ids[1:, None])[0], abs=1e-5)


def test_muon_is_near_the_orthogonal_factor_and_torchs_step():
    G = torch.randn(50, 20, generator=torch.Generator().manual_seed(0))
    U, _, Vt = torch.linalg.svd(G, full_matrices=False)
    assert torch.linalg.matrix_norm(orthogonalise(G) - U @ Vt, 2) < 0.4
    ours, theirs = torch.ones(50, 20, requires_grad=True), torch.ones(50, 20, requires_grad=True)
    optimisers = Muon([ours], 0.1, 0.02), torch.optim.Muon([theirs], 0.1, 0.02, momentum=0.9, ns_steps=3)
    for gradient in (G, G.flip(0), G**2):
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        for optimiser in optimisers:
            optimiser.step()
    assert (ours - theirs).norm() < 0.05 * (theirs - 1).norm()  # torch's is in bfloat16


def test_a_seed_and_a_step_count_repeat_without_the_global_generator():
    before = torch.get_rng_state()
    first, second, other = (train_rnn(PAGE, steps=15, seed=seed).weights["W_hh"] for seed in (1, 1, 2))
    assert np.array_equal(first, second) and not np.array_equal(first, other)
    assert torch.equal(before, torch.get_rng_state())


@pytest.mark.parametrize(
    ("pace", "chosen", "hidden", "steps"),
    [
        (0.001, {"seconds": 3_600}, 256, 1_950),  # twenty passes over the text are enough
        (0.05, {"seconds": 15}, 160, 270),
        (0.05, {"seconds": 15, "hidden": 256}, 256, 280),
        (5.0, {"seconds": 0.01}, 64, FEWEST_STEPS),
    ],
)
def test_a_time_becomes_a_size_and_a_step_count(monkeypatch, pace, chosen, hidden, steps):
    tick_by(monkeypatch, pace)
    trainer = RnnTrainer(Split.of(NAMES * 3), RnnSettings(cell="stateless", **chosen))
    while trainer.step < min(30, trainer.curves.steps):
        trainer.advance()
    assert (trainer.curves.hidden, trainer.curves.steps) == (hidden, pytest.approx(steps, abs=20))


def tick_by(monkeypatch, pace):
    ticks = count()
    monkeypatch.setattr(trainer_module, "thread_time", lambda: pace * next(ticks))


@pytest.mark.parametrize(("pace", "seconds"), [(1.0, 0.01), (0.01, 0.5), (0.001, 0.11), (0.004, 0.9)])
def test_a_timed_run_is_repeated_by_the_size_and_steps_that_it_states(monkeypatch, pace, seconds):
    tick_by(monkeypatch, pace)
    text = NAMES[:9_000]
    timed = run_to_the_end(text, seconds=seconds, window=4)
    assert timed.curves.checks[-1].step == timed.curves.steps >= FEWEST_STEPS
    again = run_to_the_end(text, steps=timed.curves.steps, hidden=timed.curves.hidden, window=4)
    assert again.curves == timed.curves


def test_a_timed_runs_curve_starts_with_its_first_step_and_moves_with_each():
    trainer, ends = RnnTrainer(Split.of(NAMES), RnnSettings(seconds=15, hidden=8)), set()
    while trainer.step < 10:
        trainer.advance()
        assert trainer.step == 1 or trainer.curves.checks
        ends.add((trainer.since_last_check or trainer.curves.checks[-1]).step)
    assert ends == set(range(1, 11))


def test_a_long_text_is_prepared_piece_by_piece(monkeypatch):
    whole = Split.of(PAGE)
    monkeypatch.setattr("core.rnn.plan.PIECE", 100)
    assert len(list(Split.in_steps(PAGE))) >= 2 * len(PAGE) / 100
    assert np.array_equal(Split.of(PAGE).training, whole.training)


def test_held_out_text_is_never_trained_on():
    one, other = (run_to_the_end(PAGE[:1800] + end, steps=20) for end in (PAGE[:200], PAGE[199::-1]))
    assert one.curves.held_out_loss != other.curves.held_out_loss
    assert np.array_equal(one.checked_model().weights["W_hh"], other.checked_model().weights["W_hh"])


def test_the_best_held_out_weights_are_kept():
    trainer = run_to_the_end(PAGE, steps=200, dropout=0.0)
    losses = [check.held_out_loss for check in trainer.curves.checks]
    assert trainer.result().held_out_loss == pytest.approx(min(losses))
    assert trainer.curves.memorised and min(losses) < 0.9 * losses[-1]


@pytest.mark.parametrize(
    ("cell", "text"), [("rnn", "hello world"), ("gru", "想要有直升机"), ("lstm", "a👩‍👩‍👧 ก็ q\u0323\u0301!")]
)
def test_tiny_texts_are_learned(cell, text):
    assert train_rnn(text, cell=cell, steps=100).generate(text[0], len(text) - 1, temperature=0) == text[1:]


@settings(max_examples=15)
@given(st.text(min_size=2, max_size=40), st.integers(1, 30), st.sampled_from(list(STEPS)))
def test_any_text_is_trained_on_or_refused(text, times, cell):
    try:
        require_trainable(text * times)
    except InputError:
        assert len(text.strip()) < 2
        return
    model = load_model(save_model(train_rnn(text * times, cell=cell, steps=2, hidden=3)))
    assert sum(model.next_probabilities(text).values()) == pytest.approx(1)


def test_texts_that_cannot_be_trained_on_are_refused():
    many = "".join(map(chr, range(0x20000, 0x20001 + limits.ALPHABET)))
    for text, cause in [(" a\n", "empty"), (many, "distinct"), ("a" * (limits.RNN_CHARACTERS + 1), "a part")]:
        with pytest.raises(InputError, match=cause):
            require_trainable(text)


def test_a_run_that_overflows_keeps_its_last_good_weights(monkeypatch):
    update = Learner.update

    def poisoned(self):
        if self.step == 9:
            self.network.output.bias.data[0] = math.inf
        return update(self)

    monkeypatch.setattr(Learner, "update", poisoned)
    trainer = run_to_the_end(PAGE, steps=50, clip=0)
    assert (trainer.curves.overflowed_at, trainer.step) == (10, 10) and trainer.curves.exploded
    assert math.isfinite(load_model(save_model(trainer.result())).held_out_loss)
    with pytest.raises(InputError, match="overflowed"):
        train_rnn(PAGE, steps=50)


def test_the_ngram_matches_counting_by_hand(monkeypatch):
    monkeypatch.setattr(ngram, "PIECE", 333)
    split = Split.of(PAGE)
    text, size = "\n" + split.text, len(split.alphabet)
    singles, after_a = Counter(text), Counter(b for a, b in pairwise(text) if a == "a")
    unigram = (singles["n"] - 0.75 + 0.75 * len(singles) / size) / len(text)
    bigram = (after_a["n"] - 0.75 + 0.75 * len(after_a) * unigram) / after_a.total()
    assert NGram(split, 2).next_probabilities("Ma")["n"] == pytest.approx(bigram)
    for prefix in ("", "Ma", "☃"):
        assert sum(NGram(split, 3).next_probabilities(prefix).values()) == pytest.approx(1)


@pytest.mark.parametrize("text", [PAGE, "Z" + "abracadabra " * 30], ids=["lines", "one line"])
def test_the_ngram_falls_back_after_an_unknown_character(text):
    one, two, three = (NGram(Split.of(text), n) for n in (1, 2, 3))
    assert three.next_probabilities("a☃") == one.next_probabilities("") != three.next_probabilities("")
    assert three.next_probabilities("☃a") == two.next_probabilities("a")


def test_counting_and_the_networks_take_the_same_test():
    split = Split.of(NAMES * 30)
    places, (inputs, labels) = split.scored_places(), split.lanes()
    assert len(set(places)) == len(places) < len(split.held_out) - 1
    assert np.array_equal(split.held_out[places], labels[labels != UNKNOWN])
    assert np.array_equal(split.held_out[places - 1], inputs[labels != UNKNOWN])
    counts, text = NGram(split, 3), (NAMES * 30)[len(split.text) :]
    for i in Random(0).sample(range(5, len(places)), 20):
        p = counts.next_probabilities(text[places[i] - 2 : places[i]])[text[places[i]]]
        assert counts.held_out_losses[i] == pytest.approx(-math.log(p))
    after_a = np.array([text[place - 1] == "a" for place in places])
    assert gains_after(split, counts.held_out_losses - after_a, counts.held_out_losses) == "a"
    assert gains_after(split, counts.held_out_losses - 0.1, counts.held_out_losses) == ""


@pytest.mark.parametrize(
    ("counts", "held_out", "winner", "reason"),
    [
        (2.5, (3.0, 2.2, 2.0), "lstm", "memory"),
        (2.005, (3.0, 2.2, 2.0), "lstm", "nothing more"),
        (1.5, (3.0, 2.2, 2.0), "counts", "unfinished"),
        (1.5, (3.0, 2.0, 2.6), "counts", "memorised"),
        (1.5, (3.0, 2.0, 2.0), "counts", "nothing more"),
    ],
)
def test_the_verdict_follows_the_results(counts, held_out, winner, reason):
    checks = tuple(Check(50 * i, 3.0 - i, loss, 1.0) for i, loss in enumerate(held_out))
    run = replace(Curves("lstm", 30, 128, 100, checks), kept_step=50 * held_out.index(2.0))
    losses = {"counts": counts, "stateless": 2.9, "rnn": 2.4, "gru": 2.008, "lstm": 2.0}
    verdict = judge({name: np.full(100, loss) for name, loss in losses.items()}, {"lstm": run})
    assert (verdict.winner, verdict.reason) == (winner, reason)
    assert ("gru" in verdict.level_with) == (winner == "lstm")


@pytest.mark.parametrize(("characters", "reason"), [(100, "nothing more"), (100_000, "memory")])
def test_a_small_lead_counts_only_on_a_long_test(characters, reason):
    plain = np.full(characters, 2.0)
    noisy = plain - 0.02 + np.resize([0.5, -0.5], characters)
    assert judge({"counts": plain, "stateless": plain, "lstm": noisy}, {}).reason == reason


def test_a_run_that_only_went_astray_has_not_memorised():
    checks = Check(4, 3.0, 2.57, 1.0), Check(60, 2.84, 2.75, 1.0)
    assert not Curves("rnn", 53, 64, 60, checks, kept_step=4).memorised


def test_copied_stretches():
    marks = samples.copied("zzz" + PAGE[100:130] + "qqq" + PAGE[:10], PAGE)
    assert np.flatnonzero(marks).tolist() == list(range(3, 33))


def test_the_made_up_names_are_not_the_real_ones(data):
    assert not set(NAMES.lower().split()) & set((data / "text" / "names.txt").read_text().split())
