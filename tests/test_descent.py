import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.regression import descent
from core.regression.bowl import Bowl
from core.regression.datasets import Recipe, generate
from core.regression.descent import METHODS, descend, rate_limit
from core.regression.solve import fit
from core.tables import read_table
from core.textbook import gradient_descent as textbook


def problem(**recipe):
    frame, _ = generate(Recipe(**recipe))
    X = np.column_stack([np.ones(len(frame)), frame.iloc[:, :-1]])
    return X, frame["y"].to_numpy(), fit(frame, "y", list(frame.columns[:-1]))


@pytest.mark.parametrize(
    ("method", "optimiser", "options"),
    [("batch", "SGD", {}), ("momentum", "SGD", {"momentum": 0.8}), ("adam", "Adam", {})],
)
def test_each_method_takes_torchs_steps_at_the_rate_given(method, optimiser, options):
    torch = pytest.importorskip("torch")
    X, y, result = problem(features=3)
    theta = torch.tensor([1.0, -2, 0, 3], dtype=torch.float64, requires_grad=True)
    run = descend(Bowl(result, False), method, rate=0.03, steps=40, start=theta.tolist())
    peer = getattr(torch.optim, optimiser)([theta], lr=0.03, **options)
    for ours in run.path[1:]:
        peer.zero_grad()
        ((torch.tensor(X) @ theta - torch.tensor(y)) ** 2).mean().div(2).backward()
        peer.step()
        assert ours == pytest.approx(theta.tolist(), rel=1e-9)


@pytest.mark.parametrize("rows", [100, 5_000])
def test_small_and_large_tables_give_the_textbooks_iterates(rows):
    X, y, result = problem(rows=rows, features=4, correlation=0.5)
    bowl = Bowl(result, standardise=False)
    assert (X.size <= descent.SMALL) == (rows == 100)
    expected = textbook.gradient_descent(X, y, 0.01, 300)
    assert expected.shape == (301, 5) and not expected[0].any()
    assert descend(bowl, rate=0.01, steps=300).path == pytest.approx(expected, rel=1e-10)

    slope = textbook.sampled_slope(X, y, 16, np.random.default_rng(7))
    *_, last = islice(textbook.descent(slope, np.zeros(5), textbook.fading(0.01)), 300)
    assert descend(bowl, "mini-batch", rate=0.01, steps=300, seed=7).theta == pytest.approx(last, rel=1e-10)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [50, 5_000])
def test_a_wrong_answer_changes_no_run(method, rows):
    *_, result = problem(rows=rows, features=2)
    spoiled = replace(result, theta=result.theta * np.nan, w=result.w * np.nan, residual_squares=np.nan)
    honest, blind = (descend(Bowl(each), method, steps=500) for each in (result, spoiled))
    assert (blind.status, blind.rate) == (honest.status, honest.rate)
    assert np.array_equal(blind.path, honest.path)


def test_descent_reports_where_it_ended_on_a_flat_valley():
    inch = np.arange(1.0, 9)
    frame = pd.DataFrame({"inch": inch, "cm": 2.54 * inch, "y": 1 + 3 * inch})
    result = fit(frame, "y", ["inch", "cm"])
    run = descend(Bowl(result))
    assert run.status == "converged"
    assert run.theta[1:] == pytest.approx([1.5, 1.5 / 2.54])  # standardised, they are the same column
    assert result.theta[1:] == pytest.approx(np.array([1, 2.54]) * 3 / (1 + 2.54**2))


@pytest.mark.parametrize("far", [1e3, 1e9, 1e50])
def test_a_far_start_must_come_just_as_close(far):
    *_, result = problem()
    bowl = Bowl(result)
    run = descend(bowl, start=[far] * len(result.theta))
    assert run.status == "converged"
    assert run.theta == pytest.approx(result.theta, rel=1e-6)
    assert bowl.predicted_steps(run.rate) < run.steps <= bowl.predicted_steps(run.rate, run.path[0])


@pytest.mark.parametrize("rate", [2, 100, 1e6])
def test_adams_first_step_is_its_rate(rate):
    run = descend(Bowl(problem()[2]), "adam", rate=rate, steps=5)
    assert np.abs(run.path[1]) == pytest.approx([rate, rate])


@given(st.integers(0, 999), st.integers(1, 6), st.floats(0, 0.9), st.floats(1, 1e6))
def test_the_default_rate_converges_within_the_prediction(seed, features, correlation, ratio):
    *_, result = problem(features=features, correlation=correlation, scale_ratio=ratio, seed=seed)
    bowl = Bowl(result)
    run = descend(bowl)
    assert run.status == "converged"
    assert run.steps <= bowl.predicted_steps(run.rate)
    assert run.theta == pytest.approx(result.theta, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("method", ["batch", "momentum"])
@pytest.mark.parametrize("seed", range(4))
def test_each_methods_own_limit_is_sharp(method, seed):
    bowl = Bowl(problem(features=seed + 1, correlation=0.3, seed=seed)[2])
    limit = rate_limit(bowl, method)
    under, at, over = (descend(bowl, method, rate=share * limit, steps=3000) for share in (0.99, 1, 1.01))
    assert (under.status, at.status, over.status) == ("converged", "bouncing", "diverged")
    assert at.path[-1] == pytest.approx(at.path[-3]) and at.path[-1] != pytest.approx(at.path[-2])
    assert over.steps < 3000


@pytest.mark.parametrize("unit", [1e-100, 1e120])
def test_the_units_do_not_decide_how_a_run_ends(unit):
    frame = pd.DataFrame({"x": [1.0, 2, 4, 5], "y": [1.0, 3, 2, 9]})
    usual, odd = (descend(Bowl(fit(frame * each, "y", ["x"]))) for each in (1, unit))
    assert (odd.status, odd.steps) == ("converged", usual.steps)


def test_a_long_flat_gully_is_not_taken_for_the_bottom():
    x = 1e9 + np.arange(20.0)
    run = descend(Bowl(fit(pd.DataFrame({"x": x, "y": x - 1e9}), "y", ["x"]), False), steps=2000)
    assert run.status == "unfinished"
    tiny = pd.DataFrame({"x": 1e-100 * np.arange(4), "y": 1e-90 * np.arange(4)})
    assert descend(Bowl(fit(tiny, "y", ["x"]), False), steps=500).status == "unfinished"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_nears_the_minimum_and_survives_any_rate(method):
    result = problem(features=8, correlation=0.3)[2]
    above = Bowl(result).cost(descend(Bowl(result), method, steps=2000).path) - result.cost
    assert above[-1] < 0.01 * above[0]
    wild = descend(Bowl(result), method, rate=1e300, steps=50)
    assert wild.status == "diverged" and np.isfinite(wild.path).all()


@pytest.mark.parametrize("start", [[1.0], [1.0, np.nan], [1e200, 0]])
def test_a_bad_start_is_refused(start):
    with pytest.raises(InputError, match="start"):
        descend(Bowl(problem()[2]), start=start)


def test_the_course_exercise(data):
    bowls = []
    for name in ("ex1data1.txt", "ex1data2.txt"):
        frame = read_table((data / "tables" / name).read_bytes(), name).frame
        bowls.append(Bowl(fit(frame, frame.columns[-1], frame.columns[:-1]), standardise=False))
    run = descend(bowls[0], rate=0.01, steps=1500)
    assert (run.status, run.theta) == ("unfinished", pytest.approx([-3.6303, 1.1664], abs=1e-4))
    assert [bowl.largest_stable_rate for bowl in bowls] == pytest.approx([0.0243, 4.33e-7], rel=2e-3)


def test_the_example_in_the_reading_order_prints_what_it_says(capsys):
    page = (Path(__file__).parents[1] / "docs" / "reading.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(code)
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)
