"""The notebooks of the two views that run descent."""

from collections.abc import Sequence

from core.i18n import _, translate
from core.regression.descent import BATCH_SIZES, Run
from core.regression.solve import Fit

from ...frame.notebook import Cell, Notebook, keywords, textbook_cell
from .. import experiment
from ..figures.style import EXACT, symbol
from ..film import Lineup
from ..settings import VIEWS, Settings
from ..state import State
from .cells import exact_theta, fit_picture, opening


def compare(settings: Settings, state: State) -> Notebook:
    problem = experiment.problem_of(settings, state)
    fit, runners = experiment.solve(problem), Lineup.of(settings, problem).runners()
    cells, files = opening(fit)
    names = [str(translate(runner.name)) for runner in runners]
    racing = dict(zip(experiment.racing(settings), names[-len(experiment.racing(settings)) :], strict=True))
    costs = "".join(
        f'    "{method.replace("-", "_")}_cost": cost_of(runs[{name!r}][-1]),\n'
        for method, name in racing.items()
    )
    normal = _("normal equation")
    cells += [
        exact_theta(fit),
        *_descent_cells(fit, settings.seed),
        Cell(
            _("Each method, with the page's α, start and number of steps."),
            "runs = {\n"
            + "".join(
                f"    {name!r}: {_call(runner.run)},\n" for name, runner in zip(names, runners, strict=True)
            )
            + f"}}\nendings = {{{normal!r}: exact}} | {{name: path[-1] for name, path in runs.items()}}\n"
            "pd.DataFrame(endings).T",
        ),
        fit_picture(
            fit,
            "{\n    name: lambda inputs, theta=theta: predict(design_matrix(inputs, degree), theta)\n"
            "    for name, theta in endings.items()\n}",
        ),
        _contours(fit, experiment.slice_axes(settings, fit)),
        Cell(
            _("The paths on the bowl, and the cost at each step."),
            f"""
draw_bowl(runs, standardised={settings.standardise}).show()

figure = go.Figure(layout=dict(xaxis_title={_("step")!r}, yaxis_title="J", yaxis_type="log"))
for name, path in runs.items():
    steps = np.unique(np.geomspace(1, len(path), 100).astype(int)) - 1
    figure.add_scatter(x=steps, y=[cost_of(path[step]) for step in steps], name=name)
figure.show()

results = {{
    "best_cost": cost_of(exact),
    "last_slope": exact[-1],
{costs}}}
results
""",
        ),
    ]
    exercises = (
        _("Raise α until batch descent diverges. Compare that α with `largest_stable_rate`."),
        _("Start from a θ far away. Does descent end at the same θ, and how many more steps does it need?"),
    )
    return Notebook(VIEWS["compare"], cells, exercises, files)


def convergence(settings: Settings, state: State) -> Notebook:
    fit = experiment.solution(settings, state)
    cells, files = opening(fit)
    given, scaled = experiment.both_ways(settings, state)
    cells += [
        exact_theta(fit),
        *_descent_cells(fit, settings.seed),
        _contours(fit, experiment.slice_axes(settings, fit)),
        Cell(
            _("The same descent on the features as given, and standardised."),
            f"""
given = {_call(given)}
scaled = {_call(scaled)}
draw_bowl({{{_("As given")!r}: given}}, standardised=False).show()
draw_bowl({{{_("Standardised")!r}: scaled}}, standardised=True).show()
""",
        ),
        Cell(
            _("The eigenvalues are the bowl's curvatures. They set the limit on α, and κ."),
            f"""
def eigenvalues(standardised):
    Z, means, spreads = coordinates(standardised)
    rows = {"np.vstack([Z, np.diag(np.sqrt(penalty_for(X)) / spreads)])" if fit.ridge else "Z"}
    # The eigenvalues of XᵀX/m are the squares of the singular values of X/√m. Flat directions are left out.
    return np.linalg.svd(rows / np.sqrt(len(y)), compute_uv=False)[:{len(given.bowl.eigenvalues)}] ** 2


as_given, chosen = eigenvalues(False), eigenvalues({settings.standardise})
results = {{
    "raw_condition": as_given.max() / as_given.min(),
    "condition": chosen.max() / chosen.min(),
    "limit": largest_stable_rate(chosen.max()),
    "batch_cost": cost_of({"scaled" if settings.standardise else "given"}[-1]),
}}
results
""",
        ),
    ]
    exercises = (
        _("Run descent at 0.99, 1 and 1.01 times the limit, and draw each path."),
        _("Multiply one column of `X` by 10, and predict what happens to κ before you compute it."),
    )
    return Notebook(VIEWS["convergence"], cells, exercises, files)


def _call(run: Run) -> str:
    method = repr(run.method)
    start = f", start={run.path[0].tolist()}" if run.path[0].any() else ""
    options = keywords(rate=float(run.rate), steps=run.steps, standardised=run.bowl.standardised)
    return f"walk({method}, {options}{start})"


def _descent_cells(fit: Fit, seed: int) -> Sequence[Cell]:
    scaling = "return standardise(X)"
    if not fit.design.intercept:
        scaling = (
            "spreads = np.sqrt(np.mean(X**2, axis=0))  # with no intercept, a shift would change the model\n"
            "    spreads[spreads == 0] = 1\n"
            "    return X / spreads, np.zeros(X.shape[1]), spreads"
        )
    slope, penalty = "slope = plain", ""
    if fit.ridge:
        slope = "slope = lambda theta: plain(theta) + penalty_for(X) / spreads**2 * theta / len(y)"
        penalty = " + penalty_for(X) @ theta**2 / (2 * len(y))"
    code = f"""
def coordinates(standardised):
    if not standardised:
        return X, np.zeros(X.shape[1]), np.ones(X.shape[1])
    {scaling}


def cost_of(theta):
    return cost(X, y, theta){penalty}


def walk(method, rate, steps, standardised, start=None):
    Z, means, spreads = coordinates(standardised)
    theta = np.zeros(Z.shape[1]) if start is None else np.array(start)
    size = {BATCH_SIZES}.get(method)
    plain = sampled_slope(Z, y, size, np.random.default_rng({seed})) if size else batch_slope(Z, y)
    {slope}
    if method == "momentum":
        thetas = momentum(slope, theta, rate)
    elif method == "adam":
        thetas = adam(slope, theta, rate)
    else:
        thetas = descent(slope, theta, fading(rate) if size else repeat(rate))
    return np.array([original_units(each, means, spreads) for each in [theta, *islice(thetas, steps)]])
"""
    about = _("`walk` runs one method, and gives its path in original units.")
    return [textbook_cell("gradient_descent"), Cell(about, code)]


def _contours(fit: Fit, pair: tuple[int, int]) -> Cell:
    across, up = (symbol(fit, j) for j in pair)
    hessian = "(Z.T @ Z + np.diag(penalty_for(X) / spreads**2))" if fit.ridge else "Z.T @ Z"
    code = f"""
def draw_bowl(runs, standardised, pair={list(pair)}):
    Z, means, spreads = coordinates(standardised)

    def seen(theta):  # original_units, undone
        scaled = theta * spreads
        scaled[0] += means @ theta
        return scaled[pair]

    # Around its lowest point θ*, J rises by ½ (θ − θ*)ᵀ H (θ − θ*).
    H, centre = ({hessian} / len(y))[np.ix_(pair, pair)], seen(exact)
    offsets = np.linspace(-1.3, 1.3, 81) * (np.abs(centre).max() or 1)
    J = [[cost_of_exact + np.array([a, b]) @ H @ [a, b] / 2 for a in offsets] for b in offsets]
    across, up = centre[0] + offsets, centre[1] + offsets
    figure = go.Figure(go.Contour(x=across, y=up, z=J, colorscale="Blues", showscale=False))
    star = dict(symbol="star", size=16, color={EXACT!r})
    figure.add_scatter(x=centre[:1], y=centre[1:], name="θ*", marker=star)
    for name, path in runs.items():
        points = np.array([seen(theta) for theta in path[:2000]])
        figure.add_scatter(x=points[:, 0], y=points[:, 1], name=name, mode="lines+markers")
    figure.update_xaxes(title={across!r}, range=across[[0, -1]], constrain="domain")
    return figure.update_yaxes(title={up!r}, range=up[[0, -1]], scaleanchor="x")


cost_of_exact = cost_of(exact)
"""
    return Cell(
        _("The contours of J over two coefficients, with any others held at their best values."), code
    )
