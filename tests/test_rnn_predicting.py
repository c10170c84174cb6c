import json
import math
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from core.embeddings.vectors import Vectors, save_vectors
from core.errors import InputError
from core.rnn.alphabet import UNKNOWN, Alphabet, count_words
from core.rnn.cells import GATES, STEPS, weight_shapes
from core.rnn.influence import gradient_by_distance, influence
from core.rnn.lanes import scoring_lanes
from core.rnn.model import CharacterModel
from core.rnn.reading import read, wiped
from core.rnn.sampling import Sampling
from core.rnn.storage import BUNDLED, HELICOPTER, bundled_model, load_model, save_model
from core.rnn.terms import step_terms
from core.textbook import gated_cells, rnn, sampling

FILES = Path(__file__).parent / "saved"
TEXTS = st.text("abc d\n☃", min_size=1, max_size=12)  # the models never saw the snowman
SEEDS = st.integers(0, 999)
quick = settings(max_examples=15, deadline=None, derandomize=True)


def random_model(cell, seed=0):
    random, alphabet = np.random.default_rng(seed), Alphabet.of("abc d\n")
    shapes = weight_shapes(cell, len(alphabet), 5, 3)
    weights = {name: random.normal(0, 0.7, shape).astype(np.float32) for name, shape in shapes.items()}
    return CharacterModel(cell, alphabet, weights)


def with_torch(model, text):
    """The inputs, the states and the last scores, by torch's own cells."""
    w = {name: torch.tensor(weight).double() for name, weight in model.weights.items()}
    h = model.hidden_units
    table, W_xh = (w["E"], w["W_xh"]) if "E" in w else (w["W_xh"], torch.eye(h).double())
    kind = {"gru": torch.nn.GRUCell, "lstm": torch.nn.LSTMCell}.get(model.cell, torch.nn.RNNCell)
    cell = kind(len(W_xh), h).double()
    cell.load_state_dict(
        {
            "weight_ih": W_xh.T,
            "weight_hh": w.get("W_hh", torch.zeros(h, h)).T,
            "bias_ih": w["b_h"],
            "bias_hh": w.get("b_hh", 0 * w["b_h"]),
        }
    )
    characters, state = model.alphabet.characters, None
    inputs, states = [], []
    for character in "\n" + text:
        X = table[characters.index(character)] if character in characters else 0 * table[0]
        inputs.append(X.clone().requires_grad_())
        state = cell(inputs[-1], state)
        state = tuple(part.clone() for part in state) if model.cell == "lstm" else state
        states.append(state if model.cell == "lstm" else (state,))
    return inputs[1:], states, states[-1][0] @ w["W_hq"] + w["b_q"]


@pytest.mark.parametrize("cell", STEPS)
@quick
@given(SEEDS, TEXTS)
def test_states_and_gradients_are_torchs(cell, seed, text):
    model = random_model(cell, seed)
    reading, (inputs, states, O) = read(model, text), with_torch(model, text)
    for ours, theirs in zip(reading.states, states, strict=True):
        for name, part in zip("HC", theirs, strict=False):
            np.testing.assert_allclose(ours[name], part.detach(), atol=1e-5)
    np.testing.assert_allclose(reading.probabilities(), O.softmax(0).detach(), atol=1e-5)

    loss = torch.nn.functional.cross_entropy(O, O.argmax())
    by_input = [float(each.norm()) for each in torch.autograd.grad(loss, inputs, retain_graph=True)]
    assert influence(reading) == pytest.approx(np.divide(by_input, sum(by_input)), rel=1e-2, abs=1e-6)
    by_state = [
        float(torch.cat(torch.autograd.grad(loss, state, retain_graph=True, materialize_grads=True)).norm())
        for state in reversed(states)
    ]
    assert gradient_by_distance(reading) == pytest.approx(
        np.divide(by_state, by_state[0]), rel=1e-2, abs=1e-6
    )


@quick
@given(SEEDS, st.floats(0.05, 5))
def test_softmax_and_the_loss_are_torchs(seed, temperature):
    random = np.random.default_rng(seed)
    O, labels = random.normal(0, 300, (4, 9)), random.integers(9, size=4)
    expected = torch.nn.functional.cross_entropy(torch.tensor(O), torch.tensor(labels), reduction="none")
    np.testing.assert_allclose(rnn.cross_entropy(O, labels), expected, atol=1e-9)
    np.testing.assert_allclose(
        sampling.softmax(O[0], temperature), torch.tensor(O[0] / temperature).softmax(0), atol=1e-12
    )


@pytest.mark.parametrize("cell", STEPS)
@quick
@given(SEEDS, TEXTS)
def test_a_steps_terms_add_up_to_the_forward_pass(cell, seed, text):
    reading = read(random_model(cell, seed), text)
    terms, state = step_terms(reading, len(text)), reading.states[-1]
    if cell in GATES:
        np.testing.assert_allclose(1 / (1 + np.exp(-terms.total)), state[GATES[cell][0]], atol=1e-5)
    else:
        np.testing.assert_allclose(np.tanh(terms.total), state["H"], atol=1e-5)
    assert terms.disagreement < 1e-5
    assert ("b_hh" in terms.biases) == (cell == "gru")


@pytest.mark.parametrize(("cell", "name"), [(cell, name) for cell in GATES for name in GATES[cell]])
@pytest.mark.parametrize("value", [0.0, 1.0])
def test_forcing_a_gate_is_giving_it_a_huge_bias(cell, name, value):
    model = random_model(cell)
    block = {"input_gate": 0, "forget_gate": 1, "output_gate": 3, "reset_gate": 0, "update_gate": 1}[name]
    b_h = model.weights["b_h"].copy()
    b_h[5 * block : 5 * block + 5] = 1e4 * (value - 0.5)
    biased = CharacterModel(cell, model.alphabet, {**model.weights, "b_h": b_h})
    forced = read(model, "abc d", {name: value})
    np.testing.assert_allclose(forced.states[-1]["H"], biased.state_after("abc d", model.start_state)["H"])
    assert (forced.over_time(name) == value).all()


@pytest.mark.parametrize("cell", STEPS)
def test_loss_probabilities_and_reading_agree(cell):
    model, text = random_model(cell), "a bad\ncab"
    by_hand = [-math.log(model.next_probabilities(text[:t])[text[t]]) for t in range(len(text))]
    assert read(model, text).surprises() == pytest.approx(by_hand, abs=1e-4)
    assert read(model, text).surprises(4) == pytest.approx(by_hand[4:], abs=1e-4)
    assert model.loss(text) == pytest.approx(np.mean(by_hand[1:]), abs=1e-4)
    assert np.isnan(read(model, "☃").surprises()).all()
    assert len(read(model, "").surprises()) == 0


def test_a_long_loss_in_lanes_is_the_sequential_one():
    model = bundled_model("names")
    text = model.generate("", 5_000)
    assert model.loss(text) == pytest.approx(read(model, text).surprises(1).mean(), abs=2e-3)


@given(st.integers(2, 300), st.integers(1, 40), st.integers(0, 20))
def test_lanes_score_each_character_once(size, length, run_up):
    inputs, labels = scoring_lanes(np.arange(size), length, run_up)
    assert sorted(labels[labels != UNKNOWN]) == list(range(1, size))
    assert (labels - inputs)[labels != UNKNOWN].tolist() == [1] * (size - 1)


def test_an_exploding_gradient_over_a_long_text_still_gives_shares():
    model = random_model("rnn")
    # The state stays at 0, where tanh′ is 1, so each step back multiplies the gradient by 3.
    weights = {name: np.zeros_like(weight) for name, weight in model.weights.items()}
    weights |= {"W_hh": 3 * np.eye(5, dtype=np.float32), "W_hq": model.weights["W_hq"]}
    reading = read(CharacterModel("rnn", model.alphabet, weights), "a" * 2_000)
    assert influence(reading)[:2] == pytest.approx([2 / 3, 2 / 9])
    assert gradient_by_distance(reading)[[5, -1]] == pytest.approx([3**5, np.inf])


def test_a_wipe_forgets_what_came_before():
    model = bundled_model("names")
    one, other = read(model, "maria"), read(model, "zyxia")
    np.testing.assert_array_equal(wiped(one, 3), wiped(other, 3))
    assert np.abs(one.probabilities() - other.probabilities()).max() > 0.01


def test_sampling():
    scores = np.log([0.1, 0.5, 0.25, 0.15])
    assert Sampling(0).probabilities(scores).tolist() == [0, 1, 0, 0]
    assert Sampling(top_k=2).probabilities(scores) == pytest.approx([0, 2 / 3, 1 / 3, 0])
    assert Sampling(top_p=0.8).probabilities(scores) == pytest.approx(np.array([0, 0.5, 0.25, 0.15]) / 0.9)
    random = np.random.default_rng(0)
    draws = np.bincount([sampling.draw(np.exp(scores), random) for _ in range(4_000)]) / 4_000
    assert draws == pytest.approx(np.exp(scores), abs=0.03)


def test_counting_words():
    assert count_words("The cat, the CAT's hat.\n42 —") == 5
    assert count_words(HELICOPTER) == bundled_model("helicopter").distinct_words == 3


@pytest.mark.parametrize("module", [rnn, gated_cells, sampling])
def test_the_textbook_is_short_and_stands_alone(module):
    source = Path(module.__file__).read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 120
    exec(source, {"__name__": "pasted"})


def test_predicting_needs_no_torch():
    code = (
        "import sys; sys.modules['torch'] = None\n"
        "from core.rnn import influence, reading, storage, terms\n"
        "read = reading.read(storage.bundled_model('names'), 'emm')\n"
        "print(len(influence.influence(read)), storage.bundled_model('helicopter').generate('想', 5) > '')"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=FILES.parents[1]).split() == [
        b"3",
        b"True",
    ]


@pytest.mark.parametrize("cell", STEPS)
def test_files_of_version_1_open_whole(cell):
    """Chalklab 1.1 wrote these files, and what they predicted then."""
    model = load_model((FILES / f"character-model-1-{cell}.safetensors").read_bytes())
    then = json.loads((FILES / "character-model-1.json").read_text(encoding="utf-8"))[cell]
    assert (model.cell, model.credit, model.distinct_words) == (cell, "A line of Hamlet", None)
    assert (model.held_out_loss, model.prefix) == (then["held_out_loss"], then["prefix"])
    assert dict(list(model.next_probabilities("to b☃e").items())[:3]) == pytest.approx(then["next"], rel=1e-4)
    assert model.generate("to", 30, seed=1, top_k=5) == then["written"]


def test_a_saved_model_predicts_identically():
    model = bundled_model("names")
    again = load_model(save_model(model))
    assert again.next_probabilities("the") == model.next_probabilities("the")
    for name in ("held_out_loss", "prefix", "credit", "distinct_words"):
        assert getattr(again, name) == getattr(model, name)


def test_damaged_and_foreign_models_are_refused():
    good = save_model(bundled_model("names"))
    for content, cause in [
        (b"", "not a whole safetensors"),
        (good[:-9], "not a whole safetensors"),
        (pickle.dumps({}), "not a whole safetensors"),
        (good[:-9] + bytes(9), "not the ones that were saved"),
        (good.replace(b"lstm", b"lsxm"), "description"),
        (good.replace(b": 29494", b": -9494"), "description"),
        (good.replace(b'"version":"1"', b'"version":"2"'), "newer Chalklab"),
        (safetensors.numpy.save({"w": np.zeros(3)}), "another program"),
        (save_vectors(Vectors(["a"], np.ones((1, 2)))), "another program or lab"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_model(content)


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_models_are_complete(name):
    model = bundled_model(name)
    assert model.credit and model.distinct_words
    assert model.prefix and not model.alphabet.missing_from(model.prefix)
    if name == "helicopter":
        assert model.generate(HELICOPTER[0], 5, temperature=0) == HELICOPTER[1:]
    else:
        assert model.held_out_loss < 0.65 * math.log(len(model.alphabet))


@pytest.mark.parametrize(("name", "most"), [("shakespeare-rnn", 1.55), ("shakespeare-lstm", 1.44)])
def test_shakespeare_targets(data, name, most):
    text, model = (data / "text" / "tinyshakespeare.txt").read_text(), bundled_model(name)
    assert model.loss(text[int(0.9 * len(text)) :]) == pytest.approx(model.held_out_loss, abs=1e-4)
    assert model.held_out_loss <= most
    assert model.distinct_words == count_words(text)
