"""The notebooks of the views that need only the normal equation."""

import math

from core.i18n import _
from core.regression.solve import Fit
from core.regression.timing import SIZES, STEPS

from ...frame.notebook import Cell, Notebook, textbook_cell
from .. import experiment
from ..derivation import example_column
from ..settings import VIEWS, Settings
from ..state import State
from .cells import exact_theta, fit_picture, opening, solver

RMSE = """
def rmse(errors):
    return np.sqrt(np.mean(errors**2))

"""


def _exact_model() -> str:
    return f"{{{_('normal equation')!r}: lambda inputs: predict(design_matrix(inputs, degree), exact)}}"


def derivation(settings: Settings, state: State) -> Notebook:
    fit = experiment.solution(settings, state)
    cells, files = opening(fit)
    slopes = "ridge_gradient(X, y, exact, penalty_for(X))" if fit.ridge else "gradient(X, y, exact)"
    cells += [
        Cell(
            _("At θ = 0 the slopes are not zero, so descent has somewhere to go."),
            "gradient(X, y, np.zeros(X.shape[1]))",
        ),
        Cell(
            _("Setting one slope to zero gives two sums. Each is a row of $X^\\top$ times something."),
            f"""
j = {example_column(fit)}
row = X.T[j]
print("Σ y xⱼ      =", sum(y[i] * X[i, j] for i in range(len(y))))
print("(row) y     =", row @ y)
print("(row) X     =", row @ X, "which multiplies θ")
""",
        ),
        Cell(
            _("Stacked, the rows give $X^\\top X\\theta = X^\\top y$."),
            "XtX, Xty = X.T @ X, X.T @ y\nXtX, Xty",
        ),
        exact_theta(fit),
        Cell(
            _("At that θ every slope is zero, apart from rounding."),
            f'results = {{"xtx": XtX[j, j], "xty": Xty[j], "slope": exact[j]}}\n{slopes}',
        ),
        fit_picture(fit, _exact_model()),
    ]
    exercises = (
        _("Check `gradient` by nudging one coefficient a little and measuring how much `cost` changes."),
        _(
            "Add a copy of a column to `X`. What happens to "
            "`np.linalg.inv(X.T @ X)`, and to `normal_equation`?"
        ),
    )
    return Notebook(VIEWS["derivation"], cells, exercises, files)


def overfitting(settings: Settings, state: State) -> Notebook:
    problem = experiment.problem_of(settings, state)
    fit, errors = experiment.solve(problem), experiment.errors_by_degree(problem)
    cells, files = opening(fit)
    cells += [
        _polynomial(fit),
        fit_picture(fit, f"{{{_('the fit')!r}: polynomial({settings.degree})}}"),
        Cell(
            _("The error on the training rows and on the held-out rows, for each degree."),
            f"""{RMSE}
errors = pd.DataFrame(columns=["training", "held_out"], dtype=float)
for each in {errors.index.tolist()}:
    missed = polynomial(each)(inputs) - outputs
    errors.loc[each] = rmse(missed[~held_out]), rmse(missed[held_out])

figure = go.Figure(layout=dict(xaxis_title={_("degree of the polynomial")!r}, yaxis_title="RMSE"))
figure.add_scatter(x=errors.index, y=errors["training"], name={_("training rows")!r})
figure.add_scatter(x=errors.index, y=errors["held_out"], name={_("held-out rows")!r})
figure.update_yaxes(range=[0, 2.5 * errors.iloc[0].max()]).show()

results = {{
    "rmse": errors.loc[{settings.degree}, "training"],
    "held_out_rmse": errors.loc[{settings.degree}, "held_out"],
    "best_degree": (errors["held_out"] <= 1.000001 * errors["held_out"].min()).idxmax(),
}}
errors
""",
        ),
        Cell(
            _(
                "The page's errors, loaded for comparison. They can differ at high degrees, where the plain "
                "code loses digits or many curves fit equally well."
            ),
            f"errors.join(pd.DataFrame({errors.to_dict()}).add_prefix('page_'))",
        ),
    ]
    exercises = (
        _("Hold out other rows, by shuffling `held_out`. Does the same degree win?"),
        _("Fit the highest degree with `ridge_equation`. Which penalty gives the lowest held-out error?"),
    )
    return Notebook(VIEWS["overfitting"], cells, exercises, files)


def _polynomial(fit: Fit) -> Cell:
    """Shifting x changes the model under ridge, with no intercept, or when many θ fit equally well."""
    may_shift = fit.design.intercept and not fit.ridge and not fit.redundant
    shift = "\nmiddle, reach = 0, 1\n"
    if may_shift:
        shift = """
# Powers of a number between −1 and 1 give the same curves, and lose far fewer digits.
middle = (inputs[~held_out].max(axis=0) + inputs[~held_out].min(axis=0)) / 2
reach = np.ptp(inputs[~held_out], axis=0) / 2
"""
    return Cell(
        _("`polynomial` fits the training rows, and gives a function that predicts."),
        f"""{shift}

def polynomial(degree):
    X = design_matrix((inputs[~held_out] - middle) / reach, degree)
    theta = {solver(fit)}
    return lambda inputs: predict(design_matrix((inputs - middle) / reach, degree), theta)
""",
    )


def result(settings: Settings, state: State) -> Notebook:
    fit = experiment.solution(settings, state)
    cells, files = opening(fit)
    scores = '"rmse": rmse(residuals), "last_slope": exact[-1]'
    if not math.isnan(fit.r2):
        spread = "y - y.mean()" if fit.design.intercept else "y"
        scores += f', "r2": 1 - (rmse(residuals) / rmse({spread})) ** 2'
    if fit.held_out_rmse is not None:
        missed = "predict(design_matrix(inputs[held_out], degree), exact) - outputs[held_out]"
        scores += f',\n    "held_out_rmse": rmse({missed})'
    cells += [
        exact_theta(fit),
        Cell(_("The coefficients by name."), f"pd.Series(exact, index={fit.names!r})"),
        Cell(
            _("The residuals, and how good the fit is."),
            f"""{RMSE}
predicted = predict(X, exact)
residuals = y - predicted
figure = go.Figure(go.Scatter(x=predicted[:1000], y=residuals[:1000], mode="markers"))
figure.update_layout(xaxis_title="h(x)", yaxis_title={_("actual − predicted")!r}).show()

results = {{
    {scores},
}}
results
""",
        ),
    ]
    exercises = (
        _("Fit the same rows with scikit-learn's `LinearRegression`, and compare the coefficients."),
        _("Drop the row with the largest residual and fit again. How far does θ move?"),
    )
    return Notebook(VIEWS["result"], cells, exercises, files)


def precision(settings: Settings, state: State) -> Notebook:
    fit = experiment.solution(settings, state)
    cells, files = opening(fit)
    ours = experiment.digits_by_degree()["chalklab"].round(1).tolist()
    cells += [
        exact_theta(fit),
        Cell(
            _(
                "Polynomials whose every θⱼ is known to be 1. Chalklab's own solver is not in this notebook, "
                "so its digits are loaded from the page."
            ),
            f"""
from math import comb


def correct_digits(theta):
    return np.clip(-np.log10(max(np.abs(theta - 1).max(), 1e-16)), 0, 16)


x, degrees, literal, lstsq = np.arange(21.0), list(range(1, 12)), [], []
for d in degrees:
    A = np.vander(x, d + 1, increasing=True)
    b = A.sum(axis=1) + [(-1) ** i * comb(d + 1, i) for i in range(21)]  # errors that no power can follow
    literal.append(correct_digits(np.linalg.inv(A.T @ A) @ A.T @ b))
    lstsq.append(correct_digits(np.linalg.lstsq(A, b, rcond=None)[0]))

figure = go.Figure(layout=dict(xaxis_title={_("degree of the polynomial")!r}, yaxis_title={_("digits")!r}))
figure.add_scatter(x=degrees, y=literal, name={_("the formula, taken literally")!r})
figure.add_scatter(x=degrees, y=lstsq, name={_("numpy's lstsq")!r})
figure.add_scatter(x=degrees, y={ours}, name="Chalklab")
figure.show()
results = {{"last_slope": exact[-1], "test_digits": literal[-1]}}
""",
        ),
        textbook_cell("gradient_descent"),
        Cell(
            _("Both methods against the clock, on this machine."),
            f"""
from timeit import timeit

times = []
for m, n in {[size[1:] for size in SIZES]}:
    A, b = np.random.default_rng(0).standard_normal((m, n + 1)), np.ones(m)
    formula = timeit(lambda: normal_equation(A, b), number=1)
    walked = timeit(lambda: gradient_descent(A, b, 0.1, {STEPS}), number=1)
    times.append((m, n, 1000 * formula, 1000 * walked))
pd.DataFrame(times, columns=["m", "n", "normal_equation, ms", "gradient_descent, ms"])
""",
        ),
    ]
    exercises = (
        _("Print `np.linalg.cond(A)` and `np.linalg.cond(A.T @ A)` for each degree. How are they related?"),
        _("With 1,000 rows, find the number of features at which descent becomes the faster method."),
    )
    return Notebook(VIEWS["cost"], cells, exercises, files)
