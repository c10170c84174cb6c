"""By hand's mathematics, against linear programming, finite differences and numpy's own fit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from core.errors import InputError
from core.regression.line_contours import contours
from core.regression.line_fit import FARTHEST, LOSSES, LineFit

# A coarse grid, so that repeated x, repeated points and points in a row are common.
POINTS = (
    st.lists(st.tuples(st.integers(-6, 6), st.integers(0, 20)), min_size=2, max_size=12)
    .filter(lambda points: len({x for x, y in points}) > 1)
    .map(lambda points: tuple((x / 2, y / 2) for x, y in points))
)
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(POINTS)
def test_the_best_lines_match_independent_solvers(points):
    squared, absolute = LineFit(points), LineFit(points, "absolute")
    X, y, m = squared.X, squared.y, len(points)
    assert squared.best == pytest.approx(np.polyfit(X[:, 1], y, 1)[::-1], abs=1e-9)
    program = linprog(
        np.r_[0, 0, np.ones(2 * m)],
        A_eq=np.hstack([X, np.eye(m), -np.eye(m)]),
        b_eq=y,
        bounds=[(None, None)] * 2 + [(0, None)] * 2 * m,
    )
    assert absolute.best_cost == pytest.approx(program.fun / m, abs=1e-8)


@quick
@given(POINTS, st.sampled_from(LOSSES))
def test_the_gradient_is_the_slope_of_the_cost(points, loss):
    fit, theta = LineFit(points, loss), np.array([np.pi, np.sqrt(2)])
    slopes = [(fit.cost(theta + nudge) - fit.cost(theta - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    assert fit.gradient(theta) == pytest.approx(slopes, abs=1e-6)


@quick
@given(POINTS, st.sampled_from(LOSSES))
def test_a_contour_keeps_its_height(points, loss):
    fit, heights = LineFit(points, loss), [0.013, 0.7, 31.0]
    for ring, height in zip(contours(fit, heights), heights, strict=True):
        # A polygon that missed a corner would cut inside the contour between its neighbours.
        places = ring if loss == "squared" else np.vstack([ring, (ring[1:] + ring[:-1]) / 2])
        assert [fit.cost(theta) - fit.best_cost for theta in places] == pytest.approx([height] * len(places))


def test_descent_settles_below_the_limit_and_flies_off_above_it():
    fit, start = LineFit(((-2, 2), (0, 5), (1, 4), (3, 9))), np.array([1.0, -1.0])
    assert fit.path(start, 0.98 * fit.largest_rate, 900)[-1] == pytest.approx(fit.best)
    wild = fit.path(start, 1.02 * fit.largest_rate, 900)
    assert len(wild) < 900 and FARTHEST / 2 < np.abs(wild[-1]).max() <= FARTHEST
    assert fit.steps_to_bottom(wild) is None


def test_points_in_one_column_are_refused():
    with pytest.raises(InputError, match="different x"):
        LineFit(((1, 2), (1, 5)))
