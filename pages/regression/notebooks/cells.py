"""The cells that the lab's notebooks share: the rows, the matrix X, and the normal equation."""

import numpy as np
import pandas as pd

from core.i18n import _
from core.regression.solve import Fit
from core.textbook import least_squares

from ...frame.notebook import Cell, textbook_cell
from ...widgets.literal import as_csv
from ...widgets.plot_drawing import in_plot
from ..figures.style import EXACT, HELD_OUT, PINNED

MOST_INSIDE = 6_000  # numbers; a larger table comes beside the notebook
FILE = "rows.csv"


def opening(fit: Fit) -> tuple[list[Cell], dict[str, bytes]]:
    """The textbook's least squares, the rows, X and y; and the files that those cells read."""
    content, size = _rows_as_csv(fit)
    source, files = repr(FILE), {FILE: content}
    if size <= MOST_INSIDE:
        lines = content.decode("utf-8-sig").splitlines(keepends=True)
        source, files = "io.StringIO(\n" + "".join(f"    {line!r}\n" for line in lines) + ")", {}
    rows = Cell(
        _(
            "The rows as the page read them. A category has become columns of 0 and 1, a date counts days "
            "since 1970, and rows with a blank are left out."
        ),
        f"""
import io

import numpy as np
import pandas as pd
import plotly.graph_objects as go

source = {source}
table = pd.read_csv(source)
inputs = table.iloc[:, :-2].to_numpy(float)
outputs = table.iloc[:, -2].to_numpy(float)
held_out = table.iloc[:, -1].to_numpy(bool)
table.head()
""",
    )
    return [textbook_cell("least_squares"), rows, _matrix(fit)], files


def _rows_as_csv(fit: Fit) -> tuple[bytes, int]:
    design = fit.design
    rows = np.union1d(design.sample(design.m), design.held_out)
    variables = [*design.variables, design.target]
    columns = [variable.read(rows).astype(float) for variable in variables]
    frame = pd.DataFrame(dict(enumerate([*columns, np.isin(rows, design.held_out).astype(int)])))
    header = as_csv([*(variable.names[0] for variable in variables), "held out"], []).replace(b"\r\n", b"\n")
    return header + frame.to_csv(header=False, index=False, lineterminator="\n").encode(), frame.size


def _matrix(fit: Fit) -> Cell:
    design = fit.design
    degree = max(variable.degree for variable in design.variables)
    ones = "[np.ones(len(inputs))]" if design.intercept else "[]"
    code = f"""
is_number = {[variable.level is None for variable in design.variables]}


def design_matrix(inputs, degree):
    columns = {ones}
    for x, has_powers in zip(inputs.T, is_number):
        columns += [x**power for power in range(1, degree + 1)] if has_powers else [x]
    return np.column_stack(columns)


degree = {degree}
X, y = design_matrix(inputs[~held_out], degree), outputs[~held_out]
"""
    if fit.ridge:
        code += f"""

def penalty_for(X):
    penalty = np.full(X.shape[1], {fit.ridge!r})
    return {"np.r_[0, penalty[1:]]  # the intercept is free" if design.intercept else "penalty"}

"""
    return Cell(
        _("The matrix $X$, with one row for each training example, and the answers $y$."), code + "X[:5]"
    )


def solver(fit: Fit, X: str = "X") -> str:
    """The call that solves for θ."""
    return f"ridge_equation({X}, y, penalty_for({X}))" if fit.ridge else f"normal_equation({X}, y)"


def exact_theta(fit: Fit) -> Cell:
    if _textbook_agrees(fit):
        about = _("The normal equation gives the best θ in one go.")
        return Cell(about, f"exact = {solver(fit)}\nexact")
    about = _(
        "On these columns the plain normal equation loses too many digits. "
        "So this θ is loaded from the page, "
        "whose solver works to 32 digits."
    )
    return Cell(about, f"exact = np.array({fit.theta.tolist()})\nexact")


def _textbook_agrees(fit: Fit) -> bool:
    design = fit.design
    rows = design.sample(design.m)
    X, y = design.X(rows), design.y(rows)
    penalty = np.full(X.shape[1], fit.ridge)
    if design.intercept:
        penalty[0] = 0
    try:
        theta = (
            least_squares.ridge_equation(X, y, penalty) if fit.ridge else least_squares.normal_equation(X, y)
        )
    except np.linalg.LinAlgError:
        return False
    return np.allclose(theta, fit.theta, rtol=1e-7, atol=1e-12)


def fit_picture(fit: Fit, models: str) -> Cell:
    """`models` is code for a dictionary from a name to a function that predicts from inputs."""
    design = fit.design
    target = in_plot(design.target.source.name)
    if len(design.variables) == 1:
        across = in_plot(design.variables[0].names[0])
        code = f"""
figure = go.Figure(layout=dict(xaxis_title={across!r}, yaxis_title={target!r}))
for name, rows, colour in [
    ({_("training rows")!r}, ~held_out, {PINNED!r}),
    ({_("held-out rows")!r}, held_out, {HELD_OUT!r}),
]:
    across, up = inputs[rows, 0][:1000], outputs[rows][:1000]
    figure.add_scatter(x=across, y=up, mode="markers", name=name, marker_color=colour)
grid = np.linspace(inputs.min(), inputs.max(), 200)
for name, model in models.items():
    figure.add_scatter(x=grid, y=model(grid[:, None]), name=name)
"""
    else:
        across, up = _("actual {target}", target=target), _("predicted {target}", target=target)
        code = f"""
figure = go.Figure(layout=dict(xaxis_title={across!r}, yaxis_title={up!r}))
for name, model in models.items():
    figure.add_scatter(x=outputs[:1000], y=model(inputs[:1000]), mode="markers", name=name)
"""
    ending = f"""room = 0.1 * np.ptp(outputs)
figure.update_layout(yaxis_range=[outputs.min() - room, outputs.max() + room])
figure.update_traces(marker_color={EXACT!r}, line_color={EXACT!r}, selector=-len(models))
figure.show()"""
    return Cell(_("The fit, drawn over at most 1,000 rows."), f"models = {models}{code}{ending}")
