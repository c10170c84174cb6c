"""Result: the coefficients, how well they fit, and a prediction."""

from typing import Any

import numpy as np
import streamlit as st

from core.regression.features import EPOCH
from core.regression.solve import Fit

from ..common.literal import as_csv, in_markdown
from ..common.numerals import number
from ..common.theme import chart
from ..common.words import figures, fold, keyed, notice, small, table
from . import experiment
from .compare import rows_in_use
from .figures import EXACT, METHOD_COLOURS, MOST_POINTS, TRUTH, residuals


def show() -> None:
    fit, run, truth = experiment.solution(), experiment.batch_run(), experiment.truth()
    scores = {"R²": number(fit.r2, 6), "RMSE": number(fit.rmse)}
    if fit.held_out_rmse is not None:
        scores[f"RMSE on {len(fit.design.held_out):,} held-out rows"] = number(fit.held_out_rmse)
    figures({**scores, "Rows used": f"{fit.rows_used:,}"})

    left, right = st.columns([5, 4], gap="medium")
    with left, st.container(key="coefficients"):
        walked = "descent" if run.status == "converged" else f"descent ({run.status})"
        header = [
            "",
            keyed("normal equation", EXACT),
            "± standard error",
            keyed(walked, METHOD_COLOURS["batch"]),
        ]
        values = [fit.theta, fit.standard_errors, run.theta, *([np.array(truth)] if truth else [])]
        rows = [[name, *(number(v, 6) for v in row)] for name, *row in zip(fit.names, *values, strict=True)]
        table(header + [keyed("truth", TRUTH)] * bool(truth), rows)
        _downloads(fit)
        if len(fit.names) > 4:
            fold("Predict for inputs that you type", lambda: _predict(fit))
        else:
            _predict(fit)
    with right:
        chart(residuals(fit), "The residuals against the predictions")
    notice(_summary(fit), *fit.notes)
    small(rows_in_use(MOST_POINTS))


def _summary(fit: Fit) -> str:
    target = fit.design.target.source.name
    if np.isnan(fit.r2):
        return f"{target} is the same in every row, so there is nothing to explain."
    if fit.held_out_rmse is not None and fit.held_out_rmse > 1.5 * fit.rmse > 0:
        return (
            f"The error on held-out rows is {number(fit.held_out_rmse / fit.rmse, 2)} times that on "
            "fitted rows: the model has learned noise."
        )
    if fit.r2 > 1 - 1e-14:
        return f"The model passes through every one of its {fit.rows_used:,} rows."
    about = "variance" if fit.design.intercept else "squared size"
    return (
        f"The model explains {fit.r2:.1%} of the {about} of {target}, and is typically off by "
        f"{number(fit.rmse, 3)}."
    )


def _predict(fit: Fit) -> None:
    inputs: dict[str, object] = {}
    variables = {v.source.name: v for v in fit.design.variables}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, v in variables.items():
            label, source = in_markdown(name), v.source
            widget: dict[str, Any] = {
                "key": f"input-{name}-{v.centre}",
                "help": "An input to predict for.",
                "width": 150,
                "persist_state": "session",
            }
            if source.levels:
                seen = np.unique(source.values[fit.design.sample(100_000)]).astype(int)
                inputs[name] = st.selectbox(label, [source.levels[level] for level in seen], **widget)
            elif source.is_date:
                day = EPOCH + np.timedelta64(int(v.centre), "D")
                inputs[name] = st.date_input(label, day, "1000-01-01", "9999-01-01", **widget)
            else:
                inputs[name] = st.number_input(
                    label,
                    value=float(f"{v.centre:.4g}" if abs(v.centre) < 1e3 else v.centre),
                    format="%g",
                    **widget,
                )
        with np.errstate(all="ignore"):
            figures({f"Predicted {fit.design.target.source.name}": number(fit.predict(inputs)[0], 6)})


def _downloads(fit: Fit) -> None:
    def coefficients() -> bytes:
        rows = zip(fit.names, fit.theta.tolist(), fit.standard_errors.tolist(), strict=True)
        return as_csv(["term", "coefficient", "standard error"], rows)

    def predictions() -> bytes:
        design = fit.design
        rows = np.union1d(design.sample(design.m), design.held_out)
        y, predicted = design.y(rows), fit.fitted(rows)
        parts = (rows + 1, y, predicted, y - predicted, np.isin(rows, design.held_out))
        header = ["data row", design.target.source.name, "predicted", "residual", "held out"]
        return as_csv(header, zip(*(part.tolist() for part in parts), strict=True))

    with st.container(horizontal=True):
        for name, content in (("coefficients", coefficients), ("predictions", predictions)):
            st.download_button(
                f"{name.capitalize()} (CSV)",
                content,
                f"{name}.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
                help=f"All the {name}, in full precision.",
            )
