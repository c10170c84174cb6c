"""Least squares beside scikit-learn, and descent beside the textbook's loop."""

import re
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from core.regression.bowl import Bowl
from core.regression.datasets import Recipe, generate
from core.regression.descent import descend
from core.regression.precision import correct_digits
from core.regression.solve import fit
from core.textbook.gradient_descent import gradient_descent

from .timing import data, peak_memory, race, report, timed


def nist() -> None:
    digits = []
    for path in sorted(data("nist").glob("*.dat")):
        certified = np.array(re.findall(r"^\s+B\d+\s+(\S+)", path.read_text(), re.M), dtype=float)
        frame = pd.DataFrame(np.loadtxt(path, skiprows=60)).rename(columns=str)
        intercept = not path.stem.startswith("NoInt")
        degree = (len(certified) - intercept) // (frame.shape[1] - 1)
        ours = fit(frame, "0", list(frame.columns[1:]), degree=degree, intercept=intercept)
        peer = sm.OLS(frame["0"].to_numpy(), ours.design.X(np.arange(len(frame)))).fit(method="qr")
        digits.append([correct_digits(theta, certified) for theta in (ours.theta, peer.params)])
    print("NIST, fewest correct digits: ours {:.1f}, statsmodels (QR) {:.1f}".format(*np.min(digits, axis=0)))


def fitting() -> None:
    for rows, width in ((100, 2), (20_000, 13), (200_000, 200), (1_000_000, 50)):
        frame, _ = generate(Recipe(rows, width, correlation=0.3, scale_ratio=100))
        features = list(frame.columns[:-1])
        ours = partial(fit, frame, "y", features)
        before, peak = peak_memory(ours)
        race(f"fit, {rows:,} × {width}", ours, partial(LinearRegression().fit, frame[features], frame["y"]))
    print(f"  peak extra memory: {(peak - before) / frame.memory_usage().sum():.2f} × the data")

    X, y = np.column_stack([np.ones(rows), frame[features]]), frame["y"].to_numpy()
    rate = Bowl(ours(), standardise=False).default_rate
    run, seconds = timed(lambda: descend(Bowl(ours(), False), rate=rate, steps=1_000, stop_early=False))
    theta, peer = timed(lambda: gradient_descent(X, y, rate, 1_000)[-1])
    report("1,000 steps, with the fit", seconds, peer, f"{correct_digits(run.theta, theta):.0f} digits agree")


if __name__ == "__main__":
    nist()
    fitting()
