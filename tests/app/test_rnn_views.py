import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from core.rnn.reading import read
from core.rnn.storage import bundled_model, load_model, save_model
from pages.rnn import choosing, labels, prefix_box, sources
from pages.rnn.pictures.memory import Curve, gradient_figure
from pages.rnn.training.state import MODEL
from pages.rnn.views import inside, predict
from pages.runtime.live import Event

from .driver import Tab

FILES = Path(__file__).parents[1] / "saved"
PICTURES = [
    {"view": "predict"},
    *({"view": "inside", "part": part} for part in ("network", "product", "output", "size")),
    {"view": "inside", "part": "product", "shapes": "model"},
    {"view": "gates", "force": "open"},
    *({"view": "memory", "topic": topic} for topic in ("gradient", "wipe", "units")),
]


def saved(cell):
    return (FILES / f"character-model-1-{cell}.safetensors").read_bytes()


def with_own(cell, **settings):
    return Tab("rnn", model="own").upload(("mine.safetensors", saved(cell))).set(**settings)


def number(text):
    return float(text.replace("−", "-"))


def forward_pass(model, text, forced):
    """Every named value of the last step, from the equations in torch's documentation."""
    w = {name: torch.tensor(weight).double() for name, weight in model.weights.items()}
    H = C = torch.zeros(model.hidden_units).double()
    for place, character in enumerate("\n" + text):
        held = forced if place else {}

        def gate(name, z, held=held):
            return torch.full_like(z, held[name]) if name in held else z.sigmoid()

        x = w["E"][model.alphabet.characters.index(character)] @ w["W_xh"] + w["b_h"]
        if model.cell == "lstm":
            i, f, g, o = (x + H @ w["W_hh"]).chunk(4)
            v = {"old": C, "sum": f, "candidate": g.tanh()}
            v |= {f"{name}_gate": gate(name, z) for name, z in (("input", i), ("forget", f), ("output", o))}
            v |= {"kept": v["forget_gate"] * C, "added": v["input_gate"] * v["candidate"]}
            C = v["C"] = v["kept"] + v["added"]
            H = v["H"] = v["output_gate"] * C.tanh()
        else:
            (x_r, x_z, x_n), (h_r, h_z, h_n) = x.chunk(3), (H @ w["W_hh"] + w["b_hh"]).chunk(3)
            r, z = gate("reset", x_r + h_r), gate("update", x_z + h_z)
            n = (x_n + r * h_n).tanh()
            v = {"old": H, "sum": x_z + h_z, "reset_gate": r, "update_gate": z, "recalled": h_n}
            v |= {"candidate": n, "kept": z * H, "added": (1 - z) * n}
            H = v["H"] = v["kept"] + v["added"]
    return v, (H @ w["W_hq"] + w["b_q"]).softmax(0)


@pytest.mark.parametrize(("cell", "gate"), [("lstm", "forget"), ("lstm", "output"), ("gru", "reset")])
def test_every_number_in_gates_is_the_forward_pass(cell, gate):
    model, tab = load_model(saved(cell)), with_own(cell, view="gates", prefix="to be, or", gate=gate)
    for force, forced, unit, at in (("free", {}, 1, 9), ("shut", {gate: 0}, 2, 1), ("open", {gate: 1}, 4, 5)):
        tab.set(force=force, unit=unit, at=at)
        expected, p = forward_pass(model, "to be, or"[:at], forced)
        shown = dict(re.findall(r'data-value="(\w+)">[a-z ]*([−\d.]+)<', tab.markup))
        assert shown.keys() == expected.keys() - {"sum"}
        for name, text in shown.items():
            assert number(text) == pytest.approx(float(expected[name][unit - 1]), abs=0.0051), name
        free = forward_pass(model, "to be, or"[:at], {})[1]
        assert tab.fact("gate_moved") == pytest.approx(float((p - free).abs().sum() / 2), abs=1e-5)
        last_bars = re.findall(r'<i style="width:([\d.]+)%', tab.markup)[-5:]
        assert [*map(float, last_bars)] == pytest.approx(100 * p.topk(5).values.numpy(), abs=0.051)


@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_the_sum_in_inside_is_the_forward_pass(cell):
    tab = with_own(cell, view="inside", part="product", shapes="model", prefix="to be")
    strips = re.findall(r'<span class="ck-strip">(.*?)</span></td>', tab.markup)
    *terms, total, product, gate = np.array(
        [[*map(number, re.findall(r">([−\d.]+)<", row))] for row in strips]
    )
    expected = forward_pass(load_model(saved(cell)), "to be", {})[0]["sum"]
    assert len(terms) == (4 if cell == "gru" else 3)
    np.testing.assert_allclose(sum(terms), expected, atol=0.021)
    np.testing.assert_allclose([total, product, gate], [expected, expected, expected.sigmoid()], atol=0.0051)


@pytest.mark.parametrize("temperature", [0.0, 0.5, 2.0])
def test_softmax_shows_the_labels_loss_even_when_it_is_unlikely(temperature):
    tab = Tab("rnn", view="inside", part="output", prefix="the z", temperature=temperature)
    p = bundled_model("shakespeare-rnn").next_probabilities("the ", temperature=temperature)["z"]
    loss = f"{-np.log(p):.2f}" if p else "∞"
    assert f"the loss is {loss} nats" in tab.text and f"{loss} (the label)" in tab.text


@pytest.mark.parametrize("cell", ["stateless", "gru"])
def test_every_picture_takes_odd_prefixes(cell):
    tab = with_own(cell, at=1_999, unit=999, wipe=1_999)
    for picture in PICTURES:
        for prefix in ("", "☃", "\n<b>&\0</textarea>👩‍👩‍👧 q\u0323"):
            tab.set(prefix=prefix, **picture)
            assert not tab.errors and "ck-notice" in tab.markup
            assert "<b>&\0" not in tab.markup and tab.markup.count("</textarea>") == 1
            assert not re.search(r"\bnan\b", tab.text)


def test_a_keystroke_gives_the_models_own_probabilities():
    tab, model = Tab("rnn"), bundled_model("shakespeare-rnn")
    for text in ("ROMEO:\nWhat light\n", "a" * 32, "to be or not " * 9):
        reply = predict.touched(tab.settings, tab.state, Event("input", "prefix", value=text))
        bars = re.findall(r'value="(\d+)".*?width:([\d.]+)%', reply.drawing.parts["next_characters"])
        expected = list(model.next_probabilities(text).items())[:10]
        assert reply.settings.prefix == text
        assert [(chr(int(code)), width) for code, width in bars] == [
            (c, f"{100 * p:.1f}") for c, p in expected
        ]


def test_a_prefix_of_many_lines_leaves_room_for_the_continuation():
    tab = Tab("rnn", model="names", prefix="emma\n" * 40 + "ma")
    assert re.search(r'class="ck-text"><b>….*?</b>', tab.markup, re.DOTALL)[0].count("↵") == 4


def test_memory_gives_a_loaded_model_a_long_passage_and_quotes_its_gradient():
    tab = with_own("stateless", view="memory")
    assert tab.fact("length") > 100 and "the green line is at 0." in tab.text


@pytest.mark.parametrize("sizes", [[1, 0.9], [1, 0], [0, 0], [1, 1e-300], [1, 1e40, np.inf]])
def test_the_gradients_axis_has_a_few_whole_powers_of_ten(sizes):
    axis = gradient_figure([Curve("", np.array(sizes), "red")]).layout.yaxis
    low, high = axis.range
    assert axis.dtick == int(axis.dtick) and 1 <= (high - low) / axis.dtick <= 6
    assert all(low < np.log10(size) < high for size in sizes if 0 < size < np.inf)


def test_a_long_paste_is_cut_and_the_page_says_so():
    tab = Tab("rnn", model="helicopter")
    for handler in (predict.touched, inside.touched, prefix_box.typed):
        reply = handler(tab.settings, tab.state, Event("input", "prefix", value="想" * 2_500))
        assert len(reply.settings.prefix) == 2_000 and "left out" in reply.drawing.parts["prefix_box"]
    assert "left out" not in tab.text and "left out" in tab.set(prefix="想" * 2_000).text


def test_a_loaded_model_is_kept_and_its_prefix_stays_out_of_the_link():
    tab = with_own("gru", prefix="secret")
    for view in ("inside", "train", "compare", "predict"):
        assert "secret" not in str(tab.set(view=view).link)
    again = tab.reload()
    assert (again.settings.prefix, again.fact("hidden_units")) == ("secret", 4)
    stranger = Tab("rnn", **tab.link)
    assert "not in this browser" in stranger.text and stranger.fact("hidden_units") == 512
    assert "secret" not in str(tab.set(model="names").link)


def test_a_trained_model_is_used_only_when_asked():
    tab = Tab("rnn", view="train", text="page", budget="steps", steps=20, hidden=8).click("Train").wait()
    assert tab.settings.model == "shakespeare-rnn"
    tab.click(f"use-{MODEL.name}").set(view="inside", part="size", prefix="secret")
    assert (tab.settings.model, tab.fact("hidden_units")) == ("trained", 8)
    assert "Text: One page of that prose." in tab.text
    assert tab.fact("words") > 50 and "secret" not in str(tab.link)
    assert len(sources.training_text(tab.settings, tab.state)) > 1_000


def test_a_refused_file_leaves_the_model_in_use():
    tab = with_own("gru").upload(("notes.safetensors", b"not a model"))
    assert "not a whole safetensors" in tab.errors and tab.fact("hidden_units") == 4


def test_an_absent_model_is_said_plainly():
    assert "a Shakespeare model is predicting" in Tab("rnn", model="trained").text


def test_download_gives_the_chosen_model(monkeypatch):
    offered = []
    monkeypatch.setattr(choosing, "download", lambda name, content: offered.append(load_model(content())))
    tab = with_own("gru")
    first = tab.settings.loaded
    tab.upload(("other.safetensors", saved("rnn"))).set(loaded=first)
    assert offered[-1].cell == "gru"
    tab.set(model="names")
    assert offered[-1].credit == bundled_model("names").credit
    tab.set(model="shakespeare-rnn", view="gates")
    assert offered[-1].cell == "rnn"  # although an LSTM stands in for it there


def test_gates_stands_in_with_a_model_that_can_read_the_text():
    japanese = replace(load_model(saved("rnn")), prefix="むかしむかし、ある所に")
    tab = Tab("rnn", model="own", view="gates").upload(("mine.safetensors", save_model(japanese)))
    assert "so this is “漱石 Sōseki”" in tab.text
    assert "Tang poems”" in tab.set(model="helicopter").text
    assert "“Shakespeare, LSTM”" in tab.set(model="shakespeare-rnn").text


@pytest.mark.parametrize("forced", [{}, {"input_gate": 1.0}])
def test_a_keystroke_reads_only_the_end_of_a_long_prefix_again(forced):
    model, text = load_model(saved("lstm")), "to be, or not " * 20
    for length in (0, 1, 16, 17, 32, 280):
        shown, whole = sources.reading(model, text[:length], **forced), read(model, text[:length], forced)
        np.testing.assert_array_equal(shown.over_time("C"), whole.over_time("C"))
    longer = sources.reading(model, text + "t", **forced)
    assert longer.states[-20] is shown.states[-19]


@pytest.mark.parametrize("name", labels.CREDITS)
def test_the_credit_on_the_page_is_the_files(name):
    assert labels.CREDITS[name] == bundled_model(name).credit


@pytest.mark.parametrize(("language", "model"), [("ja", "soseki"), ("zh", "tang-poems")])
def test_the_lab_opens_in_the_readers_language(language, model):
    assert Tab("rnn", lang=language).settings.model == model
    assert not bundled_model(model).alphabet.missing_from(sources.PASSAGES[model])


def test_memory_opens_where_the_two_networks_differ_and_old_links_open_their_picture():
    tab = Tab("rnn", view="memory")
    assert tab.fact("lstm_gradient") > 1_000 * tab.fact("rnn_gradient")
    assert "wiped after character 3 of" in Tab("rnn", view="memory", wipe=3).text
    assert "unit 7 is highest" in Tab("rnn", view="memory", unit=7).text


@pytest.mark.parametrize(
    "settings",
    [
        {"view": "predict", "temperature": 0.7, "top_k": 5, "seed": 3, "prefix": 'it\'s "☃"\n{a}'},
        {"view": "inside", "part": "output", "model": "helicopter", "temperature": 1.5},
        {"view": "gates", "gate": "input", "force": "open", "at": 9},
        {"view": "memory", "model": "names", "wipe": 2, "prefix": "maria"},
    ],
    ids=lambda settings: settings["view"],
)
def test_notebooks(settings, tmp_path):
    results = Tab("rnn", **settings).check_notebook(tmp_path, tolerance=1e-5)
    assert len(results) >= 2
