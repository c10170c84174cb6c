import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from pages.common.controls import Choice, Number, Several, Switch
from pages.common.literal import as_csv
from pages.common.visitor import state
from pages.regression.experiment import RegressionState

from .old_driver import Tab

ROOT = Path(__file__).parents[2]
LABS = {name: import_module(f"pages.{name}.page").LAB for name in ("regression", "embeddings", "rnn")}
VIEWS = [(name, view) for name, lab in LABS.items() for view in lab.views]
LINE = ("data.csv", b"x,y\n1,3\n2,5\n3,7\n4,9\n")


def test_home_leads_to_every_lab_and_lesson():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    labels = [link.label for link in app.get("page_link")]
    assert {"Open Regression", "Open Embeddings", "Open Character RNN"} <= set(labels)
    assert len(labels) == 3 + len(list(ROOT.glob("assets/lessons/*/*.toml")))


def test_home_and_regression_load_neither_torch_nor_numba():
    code = (
        "import sys, pages.home, pages.embeddings.page, pages.rnn.page; from tests.app.old_driver import Tab\n"
        "for view in ('compare', 'cost', 'result'): Tab('regression', view=view, data='diabetes')\n"
        "sys.exit('torch' in sys.modules or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).returncode == 0


def test_the_server_keeps_blas_to_one_thread():
    code = (
        "import os; os.environ.pop('OPENBLAS_NUM_THREADS', None); import app, scipy.linalg, threadpoolctl\n"
        "pools = threadpoolctl.ThreadpoolController().select(user_api='blas').info()\n"
        "print({pool['num_threads'] for pool in pools})"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).stdout.strip() == b"{1}"
    )


@pytest.mark.parametrize(("lab", "view"), VIEWS)
def test_every_view_opens_on_a_working_example(lab, view):
    tab = Tab(lab, view=view)
    assert "ck-notice" in tab.markup
    assert not tab.errors
    assert all(figure["series"][-1]["data"] for figure in tab.figures)


def extremes(control):
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Number):
        return [control.low, control.high]
    if isinstance(control, Switch):
        return [not control.default]
    return (
        [[], ["adam", "stochastic", "mini-batch", "momentum", "x1"]]
        if isinstance(control, Several)
        else ["", "<b>☃"]
    )


@pytest.mark.parametrize(("lab", "view"), VIEWS)
def test_extreme_settings_give_a_view_or_a_sentence(lab, view):
    tab = Tab(lab, view=view)
    controls = LABS[lab].controls
    for name, control in controls.by_name.items():
        for value in extremes(control) if name != "view" else ():
            tab.app.session_state["visitor"].values[lab] = {"view": view, name: value}
            assert "ck-notice" in tab.run().markup or tab.errors, (name, value)


@pytest.mark.parametrize(
    ("lab", "link"),
    [
        (
            "regression",
            {"width": 3, "bowl": "true", "methods": '["batch","adam"]', "ridge": 5, "held_out": 0.2},
        ),
        ("regression", {"view": "convergence", "rate_from": "typed", "rate": 1e6, "intercept": "false"}),
        ("regression", {"view": "derivation", "stage": 6, "rows": 5, "width": 9}),
        ("embeddings", {"projection": "tsne", "solid": "true"}),
        ("embeddings", {"projection": "axis", "show": "Jobs"}),
        ("embeddings", {"view": "analogies", "ask": "sum", "sum": "rain + cold"}),
        ("embeddings", {"view": "objectives", "experiment": "transplant"}),
    ],
)
def test_other_pictures(lab, link):
    tab = Tab(lab, **link)
    assert not tab.errors
    assert tab.figures or tab.app.latex


def test_a_bad_link_opens_safely():
    tab = Tab("regression", rows=10**9, noise="nan", view="nowhere", seed=4)
    assert "value for rows, noise, view cannot be used" in tab.text
    assert tab.probe(lambda lab: lab.controls.to_link(True)) == {"seed": "4"}
    assert "too much to generate" in Tab("regression", rows=100_000, width=20, degree=12).errors


def test_a_link_starts_no_training():
    tab = Tab("rnn", lesson="memorising", step=2)
    assert "press Train below" in tab.app.markdown[0].value
    assert "Train" in [button.label for button in tab.app.button]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n1,2\n", "one row"),
        (b"a,b\nc,d\ne,f\n", "no column of numbers"),
        (b"x,y\n1,2\ninf,3\n4,5\n", "infinite"),
    ],
)
def test_a_bad_table_leaves_the_previous_one(content, cause):
    tab = Tab("regression", data="own").upload(LINE).upload(("bad.csv", content))
    assert cause in tab.errors
    assert tab.fact("slope") == 2


def test_bad_vectors_and_models_leave_the_previous_ones():
    tab = Tab("embeddings", vectors="own").upload(("v.txt", b"a 1.0 2.0\nb 3.0 4.0\n"))
    assert "pickle" in tab.upload(("v.pkl", b"\x80\x04K\x01.")).errors
    assert tab.fact("words") == 2
    tab = Tab("rnn", model="names").set(model="own")
    parameters = tab.fact("parameters")
    assert "safetensors" in tab.upload(("m.safetensors", b"junk")).errors
    assert tab.fact("parameters") == parameters == Tab("rnn", model="names").fact("parameters")


def test_two_visitors_share_nothing():
    one, other = Tab("regression", data="own"), Tab("regression", data="own")
    one.upload(LINE)
    assert other.run().probe(lambda lab: lab.own_data()) is None
    other.upload(("data.csv", b"x,y\n1,5\n2,10\n3,15\n"))
    assert (one.fact("slope"), other.fact("slope")) == (2, 5)

    one, other = Tab("embeddings", vectors="own"), Tab("embeddings", vectors="own")
    one.upload(("v.txt", b"a 1.0 2.0\nb 3.0 4.0\n"))
    other.upload(("v.txt", b"c 1.0 2.0 3.0\n"))
    assert (one.fact("dimensions"), other.fact("dimensions")) == (2, 3)


def test_two_visitors_train_apart():
    def start(text):
        return (
            Tab("rnn", view="train", text="own", budget="steps", steps=50)
            .upload(("t.txt", text))
            .click("Train")
        )

    alone = start(b"abcabd " * 60).wait().fact("training_perplexity")
    other, one = start(b"xyz " * 90), start(b"abcabd " * 60)
    assert one.wait().fact("training_perplexity") == alone
    assert other.wait().set(view="predict", prefix="xy").fact("next") == "z"
    assert "none in this tab" in Tab("rnn", model="trained").text


def test_the_last_table_can_be_adjusted_after_a_bad_one():
    tab = (
        Tab("regression", data="own")
        .upload(LINE)
        .upload(("bad.csv", b""))
        .click("Dismiss, and keep the last table")
    )
    assert not tab.errors
    assert tab.probe(lambda lab: state(RegressionState).upload.name) == "data.csv"


@pytest.mark.parametrize("order", [1, -1])
def test_the_projector_pair_may_come_one_by_one(order):
    tab = Tab("embeddings", vectors="own")
    for file in [("vecs.tsv", b"1\t2\n3\t5\n"), ("meta.tsv", b"cat\ndog\n")][::order]:
        tab.upload(file)
    assert "Nearest to cat" in tab.text


def test_a_legacy_encoding_is_named_in_plain_sight():
    tab, table = Tab("regression", data="own"), "身長,体重\n150,45\n160,52\n170,66\n"
    assert "not UTF-8" not in tab.upload(("t.csv", table.encode("utf-8-sig"))).text
    assert "was read as CP932" in tab.upload(("t.csv", table.encode("cp932"))).text


@pytest.mark.parametrize(("lab", "link"), [("embeddings", {}), ("rnn", {"budget": "steps", "steps": 100})])
def test_a_result_says_when_its_settings_are_no_longer_the_present_ones(lab, link):
    tab = Tab(lab, view="train", **link).click("Train").wait()
    assert "now use" in tab.text
    assert "settings have changed" in tab.set(seed=1).text


def test_a_run_that_ends_elsewhere_keeps_the_typed_prefix():
    tab = (
        Tab("rnn", view="train", text="page", budget="steps", steps=300)
        .click("Train")
        .set(view="predict", prefix="mine")
    )
    assert any(time.sleep(0.1) or "Text: One page" in tab.run().text for _ in range(600))
    assert tab.app.text_input[0].value == "mine"


def test_uploads_stay_out_of_the_link():
    tab = (
        Tab("regression", data="own")
        .upload(("d.csv", b"secret,b,y\n1,2,3\n2,1,5\n4,4,4\n"))
        .set(target="secret")
    )
    assert "not part of the link" in tab.text
    assert "secret" not in "".join(element.proto.json for element in tab.app.get("bidi_component"))


def test_downloaded_tables_hold_no_formulas():
    assert as_csv(["=1+1", "b"], [["@x", -1.5], ['"""', float("nan")]]).decode("utf-8-sig").splitlines() == [
        "'=1+1,b",
        "'@x,-1.5",
        '"""""""",',
    ]
