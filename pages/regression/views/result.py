"""Result: the coefficients, how well they fit, and a prediction."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from core.errors import quote
from core.i18n import _
from core.regression.features import EPOCH
from core.regression.overfitting import rounding_error
from core.regression.solve import Fit

from ...widgets.html import keyed
from ...widgets.listing import show_the_code
from ...widgets.literal import as_csv, in_markdown
from ...widgets.numerals import number, percent
from ...widgets.plot import plot
from ...widgets.words import figures, fold, notice, small, table
from .. import experiment, sentences
from ..figures.fit import residuals
from ..figures.style import EXACT, METHOD_COLOURS, MOST_POINTS, TRUTH, term
from ..settings import Settings
from ..state import State


def show(settings: Settings, state: State) -> None:
    problem, run = experiment.problem_of(settings, state), experiment.run(settings, state)
    fit, true_theta = experiment.solve(problem), experiment.true_theta(problem)
    scores: dict[str, str] = {
        _("Explained, R²"): number(fit.r2, 6),
        _("Typical error, RMSE"): number(fit.rmse),
    }
    if fit.held_out_rmse is not None:
        scores[_("RMSE on held-out rows")] = number(fit.held_out_rmse)
    figures({**scores, _("Rows used"): f"{fit.rows_used:,}"})
    notice(_summary(fit), _on_held_out_rows(fit), *fit.notes)

    left, right = st.columns([5, 4], gap="medium")
    with left:
        columns = {
            keyed(_("normal equation"), EXACT): fit.theta,
            _("± standard error"): fit.standard_errors,
            keyed(
                _("descent ({ending})", ending=sentences.ENDINGS[run.status]), METHOD_COLOURS["batch"]
            ): run.theta,
        }
        if true_theta is not None:
            columns[keyed(_("truth"), TRUTH)] = true_theta
        rows = [
            [term(fit, j), *(number(values[j], 6) for values in columns.values())]
            for j in range(len(fit.names))
        ]
        table(["", *columns], rows)
        _downloads(fit)
        if len(problem.features) > 3:
            fold(_("Predict for inputs that you type"), "predict", lambda: _predict(fit))
        else:
            _predict(fit)
    with right:
        zoom = experiment.subject(settings, problem)
        plot(residuals(fit), "residuals", _("The residuals against the predictions"), "medium", zoom=zoom)
    small(*sentences.rows_in_use(fit, MOST_POINTS))
    show_the_code(
        "least_squares:predict",
        "least_squares:ridge_equation" if fit.ridge else "least_squares:normal_equation",
    )


def _summary(fit: Fit) -> str:
    target = quote(fit.design.target.source.name)
    if np.isnan(fit.r2):
        return _("{target} is the same in every row, so there is nothing to explain.", target=target)
    if fit.r2 > 1 - 1e-14:
        return _("The model passes through every one of its {rows:,} rows.", rows=fit.rows_used)
    fields = {"share": percent(max(0.0, fit.r2)), "target": target, "error": number(fit.rmse, 3)}
    if fit.design.intercept:
        return _(
            "The model explains {share} of the variance of {target}, and is typically off by {error}.",
            **fields,
        )
    return _(
        "The model explains {share} of the squared size of {target}, and is typically off by {error}.",
        **fields,
    )


def _on_held_out_rows(fit: Fit) -> str:
    if fit.held_out_rmse is None or fit.held_out_rmse <= max(1.5 * fit.rmse, rounding_error(fit)):
        return ""
    return _(
        "It does worse on held-out rows, which it has not seen: there it is typically off by {error}.",
        error=number(fit.held_out_rmse, 3),
    )


def _predict(fit: Fit) -> None:
    inputs: dict[str, object] = {}
    variables = {variable.source.name: variable for variable in fit.design.variables}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, variable in variables.items():
            label, source, middle = in_markdown(name), variable.source, variable.centre
            widget: dict[str, Any] = {
                "key": f"input-{name}-{middle}",
                "width": 150,
                "persist_state": "session",
            }
            if source.levels:
                seen = np.unique(source.values[fit.design.sample(100_000)]).astype(int)
                inputs[name] = st.selectbox(label, [source.levels[level] for level in seen], **widget)
            elif source.is_date:
                day = EPOCH + np.timedelta64(int(middle), "D")
                inputs[name] = st.date_input(label, day, "1000-01-01", "9999-01-01", **widget)
            else:
                value = float(f"{middle:.4g}") if abs(middle) < 1e3 else middle
                inputs[name] = st.number_input(label, value=value, format="%g", **widget)
        with np.errstate(all="ignore"):
            predicted = number(fit.predict(inputs)[0], 6)
        figures({_("predicted {target}", target=fit.design.target.source.name): predicted})


def coefficients_csv(fit: Fit) -> bytes:
    rows = zip(fit.names, fit.theta.tolist(), fit.standard_errors.tolist(), strict=True)
    return as_csv(["term", "coefficient", "standard error"], rows)


def predictions_csv(fit: Fit) -> bytes:
    design = fit.design
    rows = np.union1d(design.sample(design.m), design.held_out)
    y, predicted = design.y(rows), fit.fitted(rows)
    parts = (rows + 1, y, predicted, y - predicted, np.isin(rows, design.held_out))
    header = ["data row", design.target.source.name, "predicted", "residual", "held out"]
    return as_csv(header, zip(*(part.tolist() for part in parts), strict=True))


def _downloads(fit: Fit) -> None:
    files = (
        (_("Coefficients (CSV)"), coefficients_csv, "coefficients.csv"),
        (_("Predictions (CSV)"), predictions_csv, "predictions.csv"),
    )
    with st.container(horizontal=True):
        for label, write, name in files:
            st.download_button(
                label, partial(write, fit), name, "text/csv", on_click="ignore", icon=":material/download:"
            )
