import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.regression.bowl import Bowl
from core.regression.datasets import Recipe, generate
from core.regression.descent import descend
from core.regression.solve import fit
from pages.common.charts import space
from pages.common.charts.option import option
from pages.common.charts.series import short
from pages.common.literal import in_chart
from pages.embeddings.label_room import SIDES, free_sides
from pages.regression.figures import convergence, residuals
from pages.regression.fit_panel import FitPanel
from pages.regression.race import race


@given(st.floats(-1e12, 1e12), st.floats(1e-3, 1e9), st.integers(-100, 100))
def test_shortened_numbers_stay_within_a_pixel(offset, spread, power):
    values = (offset + spread * np.random.default_rng(0).normal(size=20)) * 10.0**power
    allowed = np.ptp(values) / 5_000 + 4 * np.spacing(np.abs(values).max())
    assert np.abs(short(values) - values).max() <= allowed


@given(st.floats(-720, 720))
def test_turning_keeps_lengths_and_the_upright(degrees):
    corners = space.seen(np.eye(3), degrees)  # two rows of a rotation
    assert corners.T @ corners == pytest.approx(np.eye(2), abs=1e-12)
    assert corners[2] == pytest.approx([0, np.cos(space.TILT)])


@pytest.mark.parametrize("offset", [1.7e9, 4155915305.0, -3e12])
def test_the_line_of_descent_lies_on_the_exact_one_under_a_large_offset(offset):
    x = 1.5 * np.arange(30)
    exact = fit(pd.DataFrame({"x": x, "y": offset + 200 * x}), "y", ["x"])
    run = descend(Bowl(exact, standardise=True), steps=300, stop_early=False)
    moving = FitPanel(exact, None).moving(run, np.array([0, 1, run.steps]), "descent").option
    (x_0, *_, y_0), (x_1, *_, y_1) = moving["data"]
    assert (y_1 - y_0) / (x_1 - x_0) == pytest.approx(200, rel=1e-3)


SIZES = st.sampled_from([0.0, 1e-130, 1e-9, 1.0, 1e17, 1e130])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(
    SIZES,
    SIZES,
    SIZES,
    SIZES,
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 1e-30, 1e6]),
    st.integers(1, 2),
)
def test_any_table_that_can_be_fitted_can_be_drawn(
    x_offset, x_size, y_offset, y_size, intercept, scaled, rate, width
):
    a, b, y = np.random.default_rng(0).normal(size=(3, 8))
    frame = pd.DataFrame({"a": x_offset + x_size * a, "b": b, "y": y_offset + y_size * y})
    try:
        exact = fit(frame, "y", ["a", "b"][:width], intercept=intercept, held_out=0.25)
        run = descend(Bowl(exact, scaled), rate=rate, steps=30)
    except InputError:
        return
    pair, panel = (0, min(1, len(exact.names) - 1)), FitPanel(exact, None)
    figures = [race([run], panel, pair, turn) for turn in (None, 30)]
    for figure in [*figures, residuals(exact), convergence(run, run, run, [run], pair)]:
        assert json.dumps(option(figure, 14, False), allow_nan=False)  # as Streamlit does


def test_wide_characters_take_twice_the_room():
    assert [in_chart(text, 8) for text in ("abcdefgh", "abcdefghi", "成約価格", "成約価格です")] == [
        "abcdefgh",
        "abcdefg…",
        "成約価格",
        "成約価…",
    ]


def test_each_frame_of_the_race_draws_that_step_of_the_textbook_loop():
    frame, _ = generate(Recipe())
    exact = fit(frame, "y", ["x1"])
    run = descend(Bowl(exact, standardise=False), rate=0.05, steps=40)
    spec = json.loads(json.dumps(option(race([run], FitPanel(exact, None), (0, 1), None), 14, False)))
    X, y = np.column_stack([np.ones(len(frame)), frame["x1"]]), frame["y"].to_numpy()
    thetas = [np.zeros(2)]
    for _ in range(40):
        thetas.append(thetas[-1] - 0.05 * X.T @ (X @ thetas[-1] - y) / len(y))

    def drawn(moving):
        table = np.array(spec["series"][int(moving["id"])]["data"], dtype=float)
        points = table[:, [moving["encode"]["x"], moving["encode"]["y"]]]
        return points[~np.isnan(points).any(axis=1)]

    assert len(spec["options"]) > 20
    for shown in spec["options"]:
        step = int(shown["title"]["text"].split()[1])
        line, path, cost = map(drawn, shown["series"])
        excess = np.mean((X @ thetas[step] - y) ** 2 - (X @ exact.theta - y) ** 2) / 2
        assert line[:, 1] == pytest.approx(thetas[step][0] + thetas[step][1] * line[:, 0], abs=1e-3)
        assert path == pytest.approx(np.array(thetas[: step + 1]), abs=1e-3)
        assert cost[-1] == pytest.approx([step, np.log10(excess)], abs=1e-3)


@pytest.mark.parametrize("count", [1, 2, 30, 100, 300])
def test_labels_that_are_given_room_do_not_overlap(count):
    random = np.random.default_rng(count)
    words = ["m" * length for length in random.integers(1, 9, count)]
    pixels = random.uniform(size=(count, 2)) * (500, 350)
    pixels[:2] = [[0, 0], [500, 350]][:count]
    boxes = []
    for word, point, side in zip(words, pixels, free_sides(words, pixels, (500, 350)), strict=True):
        if side is not None:
            half = np.array([3.2 * len(word), 7])
            centre = point + SIDES[side] * (half + (2.5 if SIDES[side].all() else 7))
            boxes.append((centre - half, centre + half))
    assert len(boxes) >= min(count, 80)
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (high <= other_low).any() or (other_high <= low).any()
