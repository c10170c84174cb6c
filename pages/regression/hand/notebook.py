"""By hand's notebook: the same points and line, and both pictures."""

from core.i18n import _

from ...frame.notebook import Cell, Notebook, textbook_cell
from ...widgets.palette import BLUE, ORANGE, PINK
from .scene import HORIZON
from .settings import HandSettings, points_of

DATA = """
points = np.array({points!r})
theta = np.array({line!r})
alpha = {alpha!r}

x, y = points.T
X = np.column_stack([np.ones(len(x)), x])
best = {solver}(X, y)
walk = descent(lambda theta: gradient(X, y, theta), theta, repeat(alpha))
path = np.array([theta, *islice(walk, {steps})])

results = {{
    "hand_cost": cost(X, y, theta),
    "hand_best_cost": cost(X, y, best),
    "hand_best_intercept": best[0],
    "hand_best_slope": best[1],
}}
results
"""
BOARD = f"""
import plotly.graph_objects as go

figure = go.Figure()
for a, b, guess in zip(x, y, X @ theta):
    side = {{side}}
    figure.add_shape(x0=a, x1=a + side, y0=b, y1=guess, fillcolor="{PINK}", line_color="{PINK}", opacity=0.4)
ends = np.array([-3.5, 3.5])
figure.add_scatter(x=ends, y=theta[0] + theta[1] * ends, mode="lines", line_color="{ORANGE}", name="θ")
figure.add_scatter(x=ends, y=best[0] + best[1] * ends, mode="lines", line_color="{BLUE}", name="θ*")
figure.add_scatter(x=x, y=y, mode="markers", marker=dict(color="black", size=12), name="(x, y)")
figure.update_layout(xaxis_title="x", yaxis_title="y", yaxis_scaleanchor="x")
figure.show()
"""
BOWL = f"""
intercepts, slopes = best[0] + np.linspace(-5, 5, 81), best[1] + np.linspace(-4, 4, 81)
J = [[cost(X, y, np.array([intercept, slope])) for intercept in intercepts] for slope in slopes]

figure = go.Figure(go.Contour(x=intercepts, y=slopes, z=J, colorscale="Blues_r", colorbar_title="J"))
figure.add_scatter(x=path[:, 0], y=path[:, 1], mode="lines+markers", line_color="{ORANGE}")
figure.add_scatter(x=best[:1], y=best[1:], marker=dict(symbol="star", size=18, color="white"))
figure.update_xaxes(title="θ₀", range=intercepts[[0, -1]])
figure.update_yaxes(title="θ₁", range=slopes[[0, -1]], scaleanchor="x")
figure.update_layout(showlegend=False)
figure.show()
"""


def notebook(settings: HandSettings, state: object) -> Notebook:
    is_squared = settings.loss == "squared"
    data = DATA.format(
        points=[list(point) for point in points_of(settings)],
        line=list(settings.line),
        alpha=settings.alpha,
        solver="normal_equation" if is_squared else "best_line",
        steps=HORIZON,
    )
    cells = [
        textbook_cell("least_squares" if is_squared else "least_absolute"),
        textbook_cell("gradient_descent"),
        Cell(_("Your points, your line θ, the best line, and descent's path from yours."), data),
        Cell(_("Your line and its errors."), BOARD.format(side="abs(guess - b)" if is_squared else "0")),
        Cell(_("The bowl: the cost of every line, with descent's path."), BOWL),
    ]
    exercises = (
        _("Add 20 to one point's y, and run the cells again. How far does the best slope move?"),
        _("Find the α that brings the cost within 1% of the best in the fewest steps."),
    )
    return Notebook(_("A line by hand"), cells, exercises)
