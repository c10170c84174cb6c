import json
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from core.errors import InputError
from pages.frame.settings import decode, encode
from pages.regression import editor, experiment
from pages.regression.derivation import Derivation
from pages.regression.settings import Settings
from pages.regression.spelling import Descent
from pages.regression.state import EDITED, EditedAbout, State
from pages.regression.views.result import coefficients_csv, predictions_csv

from .driver import Tab

VIEWS = ["compare", "derivation", "overfitting", "convergence", "result", "cost"]
INCHES = b"inch,cm,y\n1,2.54,4.1\n2,5.08,6.8\n3,7.62,10.2\n4,10.16,12.9\n5,12.7,16.1\n"
SHOPS = "size,<b>town</b> $x$,=price\n" + "".join(
    f"{size},{'abc'[size % 3]},{3 * size + size % 3 + size * size % 7}\n" for size in range(30)
)


def frames(tab):
    return next(json.loads(each["frames"]) for each in tab.components if each["kind"] == "player")


def check_figures(tab):
    """Plotly's classes refuse an unknown key, and expand a shorthand that the browser would not know."""
    for figure in (json.loads(each["figure"]) for each in tab.components if "figure" in each):
        assert go.Figure(figure).layout.to_plotly_json() == figure["layout"]


def words(markup):
    return " ".join(re.sub(r"<[^>]*>", " ", markup).split())


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "link",
    [
        {"rows": 5, "width": 9, "degree": 2, "stage": 6, "bowl": "true", "start": "1e50,2"},
        {"rate_from": "typed", "rate": 1e6, "intercept": "false", "noise": 0, "stage": 5},
        {"data": "diabetes", "ridge": 5, "held_out": 0.2, "methods": '["adam","stochastic"]', "steps": 50},
    ],
)
def test_every_view_speaks_sense_far_from_its_defaults(view, link):
    tab = Tab("regression", view=view, **link)
    assert not tab.errors
    assert "ck-notice" in tab.markup
    assert not re.search(r"\bnan\b|\binf\b|∞", tab.text)
    check_figures(tab)


def test_the_sentence_and_the_table_follow_the_scrubber():
    tab = Tab("regression", data="editable", standardise="false", rate_from="typed", rate=0.01)
    first_step = frames(tab)[1]
    assert first_step["label"] == "Step 1"
    # J(0) = Σ y² / 2m = 25,582 / 12.
    assert words(first_step["parts"]["sentence"]).startswith("After 1 step, J has gone from 2,132 to")
    # θ = α Xᵀy / m, with Xᵀy = (384, 1784).
    assert re.search(r"batch descent 0.01 1 \S+ 0.64 2.97333$", words(first_step["parts"]["standings"]))
    assert "stands on the normal equation" in frames(tab)[-1]["parts"]["sentence"]


def test_dependent_columns_end_elsewhere_and_the_page_says_why():
    tab = Tab("regression", data="own").upload(("inches.csv", INCHES)).set(features=("inch", "cm"))
    assert tab.fact("descent_slope") == pytest.approx(2.54 * tab.fact("descent_last_slope"))
    assert tab.fact("last_slope") == pytest.approx(2.54 * tab.fact("slope"))
    assert tab.fact("batch_cost") == pytest.approx(tab.fact("best_cost"))
    assert "all fit equally well" in tab.text


def test_each_method_is_told_its_own_limit():
    tab = Tab("regression", rate_from="limit", share=1)
    assert "bounces from wall to wall for ever" in tab.text
    assert "Its limit on this data is α = 3.6." in tab.set(methods=("momentum",), share=1.9).text
    assert "0.1 / (1 + t/200)" in tab.set(methods=("stochastic",), rate_from="typed", rate=0.1).text


def test_a_pinned_run_stays_through_a_change_and_a_reload():
    tab = Tab("regression", start="3,-2").click("Pin this run").set(standardise=False).reload()
    assert tab.settings.start == ()
    assert tab.settings.pinned == Descent("batch", pytest.approx(0.2), True, 0, (3, -2))
    assert "pinned: batch descent, standardised" in tab.text
    assert "pinned" not in tab.click("Unpin").text


@pytest.mark.parametrize(
    "link",
    [
        {"start": "1,x"},
        {"start": "nan"},
        {"pinned": "batch,1"},
        {"pinned": "x,1,1,1"},
        {"pinned": "adam,0,1,1"},
    ],
)
def test_a_bad_start_or_pin_is_refused(link):
    settings, refused = decode(Settings, link)
    assert (encode(settings), refused) == ({}, list(link))


def test_the_derivation_shows_a_small_table_whole():
    problem = experiment.problem_of(Settings(data="editable"), State())
    working = Derivation(experiment.bowl_of(problem, False))
    assert r"48\cdot1+55\cdot2+54\cdot3+70\cdot5+71\cdot6+86\cdot8=1784" in working.stage(3).latex
    assert r"1&2&3&5&6&8" in working.stage(4).latex
    assert r"25\,\theta_0+139\,\theta_1" in working.stage(4).latex
    assert not any(word in working.stage(6).latex for word in ("dots", "color"))


def test_overfitting_holds_rows_out_and_agrees_with_numpy():
    tab = Tab("regression", view="overfitting", rows=20, seed=1, degree=9)
    design = experiment.solution(tab.settings, tab.state).design
    x, y = (variable.read(slice(None)) for variable in (design.variables[0], design.target))
    curve = np.polynomial.Polynomial.fit(x[design.rows], y[design.rows], 9)
    assert tab.fact("held_out_rmse") == pytest.approx(np.sqrt(np.mean((curve(x) - y)[design.held_out] ** 2)))
    assert "It overfits" in tab.text
    assert "The more flexible degree" in tab.set(rows=100, curve=3.0, degree=1).text


def test_rounding_is_not_drawn_or_told_as_an_error():
    tab = Tab("regression", view="overfitting", noise=0, held_out=0.3)
    assert "no noise to learn" in tab.text and "triangle" not in tab.text
    assert tab.fact("best_degree") == 1
    assert "does worse" not in tab.set(view="result", degree=6).text
    assert tab.set(degree=3).fact("literal_digits") > 9  # though θ₂ and θ₃ are nothing but rounding


def test_a_fit_through_every_row_is_still_judged_on_held_out_rows():
    text = Tab("regression", view="result", rows=10, degree=7, held_out=0.2).text
    assert "passes through every one of its 8 rows" in text and "does worse on held-out rows" in text


def test_the_edited_table_is_kept_for_its_own_browser():
    first = pd.DataFrame({"a": [1.0, 2, 3], "b": [9.0, 4, 0]})
    edits = {"edited_rows": {0: {"b": 2}}, "deleted_rows": [2], "added_rows": [{"a": 5, "b": 10}, {"a": 7}]}
    tab = Tab("regression", data="editable")
    content = editor.edited(first, edits).to_csv(index=False).encode()
    tab.workspace.keep(EDITED, "edited table", content, EditedAbout(4))
    assert tab.reload().fact("slope") == pytest.approx(2)
    assert "1 row with a blank" in tab.run().text
    assert Tab("regression", data="editable").fact("xty") == 1784


def test_the_points_of_by_hand_become_the_data():
    assert Tab("regression", data="hand", points="-1,1;0,3;2,7").fact("slope") == pytest.approx(2)


@pytest.mark.parametrize("wrong", [{"target": "BMI"}, {"features": ("bmi", "progression")}, {"up": "s9"}])
def test_a_name_that_the_data_lacks_is_reported_to_a_lessons_author(wrong):
    experiment.check_names(Settings(data="diabetes", features=("bmi", "bp"), across="intercept"), State())
    with pytest.raises(InputError, match=f"Set {next(iter(wrong))} to one of"):
        experiment.check_names(Settings(data="diabetes", **wrong), State())


def test_no_link_starts_heavy_work():
    assert "too much to generate" in Tab("regression", rows=100_000, width=20, degree=12).errors


def test_the_downloads_hold_no_formula():
    tab = Tab("regression", data="own", view="result").upload(("shops.csv", SHOPS.encode()))
    exact = experiment.solution(tab.settings, tab.state)
    assert b"'=price" in predictions_csv(exact)
    assert float(coefficients_csv(exact).splitlines()[2].split(b",")[1]) == tab.fact("slope")
    assert "<b>town" not in tab.markup


def test_both_methods_are_timed_and_the_result_is_kept():
    tab = Tab("regression", view="cost").click("Time both methods on this machine").wait()
    assert "On 100,000 rows the textbook's normal equation took" in tab.reload().text
    check_figures(tab.run())


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({"methods": '["momentum","adam"]', "steps": 12, "start": "3,-2"}, {"momentum_cost", "adam_cost"}),
        (
            {
                "methods": '["mini-batch"]',
                "rows": 10_000,
                "width": 2,
                "ridge": 900,
                "intercept": "false",
                "steps": 30,
            },
            {"mini_batch_cost"},
        ),
        ({"view": "derivation", "data": "editable"}, {"xty"}),
        ({"view": "overfitting", "rows": 20, "seed": 1, "degree": 7}, {"rmse", "held_out_rmse"}),
        ({"view": "convergence", "data": "diabetes", "steps": 40}, {"raw_condition", "limit"}),
        ({"view": "cost", "degree": 11}, {"last_slope"}),
    ],
)
def test_a_notebook_redoes_its_view(link, expected, tmp_path):
    assert expected <= set(Tab("regression", **link).check_notebook(tmp_path))


def test_own_data_comes_along_in_the_notebook(tmp_path):
    tab = Tab("regression", data="own", view="result", held_out=0.2).upload(("shops.csv", SHOPS.encode()))
    assert tab.fact("coefficients") == 4
    assert "held_out_rmse" in tab.check_notebook(tmp_path)
