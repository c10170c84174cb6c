"""What holds for every view of every lab."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from streamlit.testing.v1 import AppTest

from pages.frame.settings import Choice, Number, Switch, Text, controls_of
from pages.labs import LABS, load_lab
from pages.runtime import runs
from pages.widgets.literal import as_csv

from .driver import Tab

ROOT = Path(__file__).parents[2]
VIEWS = [(name, view) for name in LABS for view in load_lab(name).views]


def test_home_leads_to_every_lab_and_lesson():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    labels = [link.label for link in app.get("page_link")]
    assert {"Open Regression", "Open Embeddings", "Open Character RNN"} <= set(labels)
    assert len(labels) == 3 + len(list(ROOT.glob("assets/lessons/*/*.toml")))


def test_no_view_opens_with_torch_or_numba_in_the_servers_process():
    code = (
        "import sys; from tests.app.test_views import VIEWS, Tab\n"
        "for lab, view in VIEWS: Tab(lab, view=view)\n"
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


def extremes(control):
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Number):
        return [control.low, control.high]
    if isinstance(control, Switch):
        return [not control.default]
    return ["", "<b>☃"] if isinstance(control, Text) else [control.default]


@pytest.mark.parametrize(("lab", "view"), VIEWS)
def test_extreme_settings_give_a_view_or_a_sentence(lab, view):
    """Every setting goes to an extreme, a few at a time."""
    tab, random = Tab(lab, view=view), Random(f"{lab}/{view}")
    assert "ck-notice" in tab.markup
    assert not tab.errors
    controls = controls_of(tab.lab.settings)
    names = random.sample([name for name in controls if name != "view"], len(controls) - 1)
    for start in range(0, len(names), 3):
        values = {name: random.choice(extremes(controls[name])) for name in names[start : start + 3]}
        tab.here.settings[tab.lab.settings] = tab.lab.settings(view=view, **values)
        assert "ck-notice" in tab.run().markup or tab.errors, values
        assert not re.search(r"\b(nan|None)\b", tab.text), values


def test_a_bad_link_opens_safely():
    tab = Tab("regression", rows=10**9, noise="nan", view="nowhere", seed=4)
    assert "value for view, rows, noise cannot be used" in tab.text
    assert tab.link == {"seed": "4"}
    assert "too much to generate" in Tab("regression", rows=100_000, width=20, degree=12).errors


def test_a_link_starts_no_training():
    tab = Tab("rnn", lesson="memorising", step=2)
    assert "press Train below" in tab.app.markdown[0].value
    assert not any(run.workspace is tab.workspace for run in runs.all_runs())


def test_downloaded_tables_hold_no_formulas():
    assert as_csv(["=1+1", "b"], [["@x", -1.5], ['"""', float("nan")]]).decode("utf-8-sig").splitlines() == [
        "'=1+1,b",
        "'@x,-1.5",
        '"""""""",',
    ]
