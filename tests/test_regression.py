import re
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from core.errors import InputError
from core.regression.bowl import Bowl
from core.regression.datasets import Recipe, diabetes, generate, ill_conditioned
from core.regression.descent import descend
from core.regression.precision import correct_digits, digits_by_degree
from core.regression.solve import fit
from core.textbook import least_squares as textbook

NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius", *(f"Wampler{i}" for i in range(1, 6))]


def frame_of(X, y):
    features = [f"x{j}" for j in range(X.shape[1])]
    return pd.DataFrame(X, columns=features).assign(y=y), "y", features


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def rational_solution(X, y):
    """The normal equation by Gauss-Jordan elimination on fractions."""
    rows = X.T @ np.column_stack([X, [Fraction(v) for v in y]])
    for j in range(len(rows)):
        rows[j] /= rows[j, j]
        for i in set(range(len(rows))) - {j}:
            rows[i] -= rows[i, j] * rows[j]
    return rows[:, -1].astype(float)


@pytest.mark.parametrize("name", NIST)
@pytest.mark.parametrize("copies", [1, 500])
def test_nist_certified_values(data, name, copies):
    path = data / "nist" / f"{name}.dat"
    certified = np.array(re.findall(r"^\s+B\d+\s+(\S+)\s+(\S+)\s*$", path.read_text(), re.M), dtype=float)
    table = np.tile(np.loadtxt(path, skiprows=60), (copies, 1))
    intercept = not name.startswith("NoInt")
    degree = (len(certified) - intercept) // (table.shape[1] - 1)
    result = fit(*frame_of(table[:, 1:], table[:, 0]), degree=degree, intercept=intercept)
    assert correct_digits(result.theta, certified[:, 0]) >= 13
    if copies == 1:
        assert result.standard_errors == pytest.approx(certified[:, 1], rel=1e-7, abs=1e-12)
        assert result.r2 == pytest.approx(
            float(re.search(r"R-Squared\s+(\S+)", path.read_text())[1]), abs=1e-11
        )


@given(st.integers(0, 10**6), st.integers(1, 6), st.sampled_from([0, 2000, 1e9]), st.booleans())
def test_agrees_with_exact_arithmetic(seed, degree, offset, intercept):
    random = np.random.default_rng(seed)
    X, y = offset + random.normal(size=(25, 1)) * 10, random.normal(size=25)
    exact = np.array([[Fraction(x) ** k for k in range(not intercept, degree + 1)] for x in X[:, 0]])
    result = fit(*frame_of(X, y), degree=degree, intercept=intercept)
    assert correct_digits(result.theta, rational_solution(exact, y)) >= 14


def test_large_offset():
    i = np.arange(20)
    assert fit(*frame_of((4155915305 + 200 * i)[:, None], i)).theta[1] == 0.005


def test_hidden_redundancy_is_caught():
    x = np.array([0.1, 0.2, 0.3, 0.4, 0.7])
    X, y = np.column_stack([x, x + 2, [1, 5, 2, 8, 3]]), np.array([1.0, 3, 2, 5, 4])
    result = fit(*frame_of(X, y))
    assert result.redundant == ["x0", "x1"]
    assert result.theta == pytest.approx(np.linalg.pinv(with_ones(X), 1e-12) @ y)
    assert np.isnan(result.standard_errors).tolist() == [True, True, True, False]


def test_duplicated_timestamps_share_the_slope():
    x = 4155915305 + 200.0 * np.arange(20)
    assert fit(*frame_of(np.column_stack([x, x]), np.arange(20))).theta[1:] == pytest.approx(
        [0.0025] * 2, rel=1e-9
    )


@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 25), st.booleans())
def test_minimum_norm_agrees_with_the_pseudoinverse_and_descent_predicts_the_same(seed, m, n, intercept):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(m, n)), random.normal(size=m)
    X = np.column_stack([X, X[:, 0] - 2 * X[:, -1], np.full(m, 3.0), np.zeros(m)])
    result = fit(*frame_of(X, y), intercept=intercept)
    full = with_ones(X) if intercept else X
    expected = np.linalg.pinv(full, 1e-12) @ y
    assert result.theta == pytest.approx(expected, abs=1e-8)
    assert result.fitted(np.arange(m)) == pytest.approx(full @ expected, abs=1e-8)
    assert f"x{n}" in result.redundant
    run = descend(Bowl(result))
    assert run.status != "diverged"
    if run.status == "converged":
        assert full @ run.theta == pytest.approx(full @ expected, abs=1e-5)


def test_statistics_match_statsmodels():
    frame = diabetes()
    features = list(frame.columns[:-1])
    result, peer = (
        fit(frame, "progression", features),
        sm.OLS(frame["progression"], with_ones(frame[features])).fit(),
    )
    assert result.theta == pytest.approx(peer.params.to_numpy())
    assert result.standard_errors == pytest.approx(peer.bse.to_numpy())
    assert (result.r2, result.rmse) == pytest.approx((peer.rsquared, np.sqrt(peer.ssr / 442)))
    assert result.predict(frame.iloc[7].to_dict()) == pytest.approx(peer.fittedvalues[7])


def test_ridge_matches_scikit_learn_and_descent():
    frame, _ = generate(Recipe(features=3, correlation=0.7, scale_ratio=30, duplicate=True))
    features = list(frame.columns[:-1])
    peer, result = Ridge(alpha=25).fit(frame[features], frame["y"]), fit(frame, "y", features, ridge=25)
    assert result.theta == pytest.approx([peer.intercept_, *peer.coef_])
    assert descend(Bowl(result)).theta == pytest.approx(result.theta, rel=1e-5)


def test_held_out_rows_are_not_fitted():
    frame, _ = generate(Recipe())
    result = fit(frame, "y", ["x1"], held_out=0.3, seed=4)
    aside = frame.iloc[result.design.held_out]
    slope, intercept = np.polyfit(*frame.drop(aside.index).to_numpy().T, 1)
    assert (result.rows_used, len(aside)) == (70, 30)
    assert result.held_out_rmse == pytest.approx(
        np.sqrt(np.mean((intercept + slope * aside.x1 - aside.y) ** 2))
    )


def test_a_large_fit_is_right_and_needs_little_memory():
    frame, _ = generate(Recipe(rows=400_000, features=20, correlation=0.5))
    tracemalloc.start()
    result = fit(frame, "y", list(frame.columns[:-1]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * frame.memory_usage().sum()
    assert result.theta == pytest.approx(
        np.linalg.lstsq(with_ones(frame.iloc[:, :-1]), frame["y"])[0], rel=1e-10
    )


@pytest.mark.parametrize("degree", [1, 5, 8, 11])
@pytest.mark.parametrize("copies", [1, 700])
def test_thirteen_digits_on_a_generated_ill_conditioned_case(degree, copies):
    frame = ill_conditioned(degree)
    X = np.array([[Fraction(int(x)) ** k for k in range(degree + 1)] for x in frame["x"]])
    assert rational_solution(X, frame["y"]).tolist() == [1] * (degree + 1)
    result = fit(pd.concat([frame] * copies), "y", ["x"], degree=degree)
    assert result.rmse > 0.1
    assert correct_digits(result.theta, np.ones(degree + 1)) >= 13


@given(st.integers(0, 10**6), st.integers(2, 60), st.integers(1, 6), st.booleans(), st.sampled_from([0, 3.5]))
def test_the_tuned_fit_and_bowl_agree_with_the_textbook(seed, m, n, duplicate, ridge):
    frame, _ = generate(Recipe(m, n, duplicate=duplicate, seed=seed))
    X, y = with_ones(frame.iloc[:, :-1]), frame["y"].to_numpy()
    result = fit(frame, "y", list(frame.columns[:-1]), ridge=ridge)
    penalty = np.r_[0, np.full(X.shape[1] - 1, ridge)]
    expected = textbook.ridge_equation(X, y, penalty) if ridge else textbook.normal_equation(X, y)
    assert result.theta == pytest.approx(expected, rel=1e-5, abs=1e-6)

    theta, bowl = np.random.default_rng(seed).normal(size=X.shape[1]), Bowl(result, standardise=False)
    assert bowl.gradient(theta) == pytest.approx(textbook.ridge_gradient(X, y, theta, penalty))
    assert bowl.cost(theta) == pytest.approx(textbook.cost(X, y, theta) + penalty @ theta**2 / (2 * m))
    scaled, means, spreads = textbook.standardise(X)
    assert Bowl(result).coordinates(X) == pytest.approx(scaled, abs=1e-9)
    assert Bowl(result).original_units(theta) == pytest.approx(textbook.original_units(theta, means, spreads))


def test_the_textbook_gradient_is_the_derivative_of_the_textbook_cost():
    random = np.random.default_rng(0)
    X, y, theta = with_ones(random.normal(size=(9, 3))), random.normal(size=9), random.normal(size=4)
    assert textbook.cost(np.array([[1, 1], [1, 2]]), np.array([1, 5]), np.array([0, 2])) == 0.5
    # A central difference is exact on a quadratic.
    slopes = [(textbook.cost(X, y, theta + e) - textbook.cost(X, y, theta - e)) / 2 for e in np.eye(4)]
    assert textbook.gradient(X, y, theta) == pytest.approx(slopes)


def test_the_literal_inverse_loses_digits():
    last = digits_by_degree().iloc[-1]
    assert last["literal"] < 3 < 13 < last["chalklab"]


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        ([1, np.inf, 3], "infinite in row 2"),
        ([1, np.nan, np.nan], "Fewer than two rows"),
        ([1e300, 2e300, 0], "too large"),
    ],
)
def test_refusals(x, cause):
    with pytest.raises(InputError, match=cause):
        fit(pd.DataFrame({"x": x, "y": [1.0, 2, 4]}), "y", ["x"])
