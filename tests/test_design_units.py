from fractions import Fraction

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core.regression.exact.double_double import DoubleDouble
from core.regression.preparation import build_design


@given(st.integers(0, 999), st.integers(1, 8), st.sampled_from([1e-6, 1, 2024, 1e9]), st.booleans())
def test_original_units_are_the_exact_polynomial_rounded_once(seed, degree, size, intercept):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": size + random.normal(size=12), "y": random.normal(size=12)})
    design = build_design(frame, "y", ["x"], degree, intercept)
    w = DoubleDouble(*random.normal(size=(2, len(design.names))) * [[1], [1e-17]])
    centre, scale = Fraction(design.variables[0].centre), Fraction(design.variables[0].scale)

    # Multiply out 1, u, u², … or, without an intercept, x/scale, (x/scale) u, …
    column, theta = [Fraction(1) if intercept else 1 / scale], [Fraction(0)] * len(w.high)
    for high, low in zip(w.high, w.low, strict=True):
        for power, coefficient in enumerate(column):
            theta[power] += coefficient * (Fraction(high) + Fraction(low))
        column = [(a - centre * b) / scale for a, b in zip([0, *column], [*column, 0], strict=True)]
    assert design.original_units(w).tolist() == [float(each) for each in theta]
