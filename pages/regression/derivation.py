"""From "every slope is zero" to the normal equation, a stage at a time, in the data's own numbers."""

from dataclasses import dataclass

import numpy as np

from core.i18n import _, ngettext
from core.regression.bowl import Bowl
from core.regression.solve import Fit
from core.textbook import least_squares

from ..widgets import numerals
from .figures.style import EXACT, index_of
from .latex import SHOWN, WHOLE_COLUMNS, WHOLE_ROWS, bracketed, factor, matrix, tex, total

ERROR = r"\big(h(x^{(i)})-y^{(i)}\big)"
SLOPE = r"\frac{\partial J}{\partial\theta_j}"
COLOUR = rf"\color{{{EXACT}}}"


@dataclass(frozen=True)
class Stage:
    says: str
    formula: str
    numbers: tuple[str, ...]  # pieces of LaTeX, which stand side by side if there is room
    notice: tuple[str, ...]

    @property
    def latex(self) -> str:
        """To paste into a document, which would not know our colour."""
        lines = (line.replace(COLOUR, "") for line in (self.formula, *self.numbers))
        return "\n".join(rf"\[ {line} \]" for line in lines)


def example_column(fit: Fit) -> int:
    """The first feature's."""
    return int(fit.design.intercept)


def products(bowl: Bowl) -> tuple[np.ndarray, np.ndarray]:
    """XᵀX and Xᵀy, from a bowl that is not standardised."""
    design = bowl.fit.design
    if design.m <= WHOLE_ROWS:
        rows = design.sample(design.m)
        return design.X(rows).T @ design.X(rows), design.X(rows).T @ design.y(rows)
    unpenalised = bowl.root[: len(bowl.fit.R)]
    return design.m * unpenalised.T @ unpenalised, design.m * bowl.b


class Derivation:
    def __init__(self, bowl: Bowl) -> None:
        self.bowl, self.fit = bowl, bowl.fit
        design = self.fit.design
        self.m, self.p, self.j = design.m, len(self.fit.names), example_column(self.fit)
        self.more_rows, self.more_columns = self.m > WHOLE_ROWS, self.p > WHOLE_COLUMNS
        self.shown = SHOWN if self.more_columns else self.p  # columns
        rows = np.asarray(design.frame_rows(np.arange(SHOWN if self.more_rows else self.m)))
        self.X, self.y = design.X(rows), design.y(rows)
        self.XtX, self.Xty = products(bowl)
        self.gram = r"(X^\top X+\lambda L)" if self.fit.ridge else r"(X^\top X)"
        self.pull = r"+\lambda\theta_j" if self.fit.ridge else ""

    def stage(self, number: int) -> Stage:
        stages = (self._model, self._slopes, self._zero, self._rows, self._stack, self._solve, self._check)
        return stages[number - 1]()

    def _model(self) -> Stage:
        penalty = r"+\frac{\lambda}{2m}\sum_{j\ge1}\theta_j^2" if self.fit.ridge else ""
        says = _("Each example is a row of X, and the cost J adds up the squared errors.")
        if self.fit.design.intercept:
            says = _(
                "Each example is a row of X, with x₀ = 1 in front. The cost J adds up the squared errors."
            )
        size = ngettext(
            "X has m = {rows:,} rows and {count:,} column, so there is {count:,} coefficient to find.",
            "X has m = {rows:,} rows and {count:,} columns, so there are {count:,} coefficients to find.",
            self.p,
            rows=self.m,
        )
        formula = rf"h(x)=\theta^\top x\qquad J(\theta)=\frac1{{2m}}\sum_{{i=1}}^m{ERROR}^2{penalty}"
        return Stage(says, formula, (f"X={self._X()}", f"y={matrix(self.y, self.more_rows)}"), (size,))

    def _slopes(self) -> Stage:
        pull = r"+\frac\lambda m\theta_j" if self.fit.ridge else ""
        first, last = index_of(self.fit, 0), "n"
        inner = rf"\theta_{first}x_{first}^{{(i)}}+\dots+\theta_{last}x_{last}^{{(i)}}-y^{{(i)}}"
        formula = (
            rf"\begin{{aligned}}{SLOPE}&=\frac1{{2m}}\sum_i\frac\partial{{\partial\theta_j}}{ERROR}^2{pull}\\"
            rf"&=\frac1{{2m}}\sum_i2\,{ERROR}\cdot\frac\partial{{\partial\theta_j}}\big({inner}\big){pull}\\"
            rf"&=\frac1m\sum_i{ERROR}\,x_j^{{(i)}}{pull}\end{{aligned}}"
        )
        pairs = list(zip(self.y, self.X[:, self.j], strict=True))[:2]
        terms = total((rf"(0-{factor(y)})\cdot{factor(x)}" for y, x in pairs), self.m > 2)
        numbers = (
            rf"\theta=0:\quad\frac{{\partial J}}{{\partial\theta_1}}=\frac1{{{self.m}}}\big[{terms}\big]"
            rf"={tex(-self.Xty[self.j] / self.m)}"
        )
        return Stage(
            _(
                "The chain rule: the slope of a square is twice what is inside, "
                "times the slope of what is inside."
            ),
            formula,
            (numbers,),
            (
                _(
                    "Inside the bracket only θⱼxⱼ depends on θⱼ, so its slope is xⱼ, and the 2 "
                    "cancels the ½. Descent walks down these slopes."
                ),
            ),
        )

    def _zero(self) -> Stage:
        pairs = zip(self.y, self.X[:, self.j], strict=True)
        terms = total((rf"{factor(y)}\cdot{factor(x)}" for y, x in pairs), self.more_rows)
        return Stage(
            _("At the bottom every slope is zero. Each such equation splits into two sums."),
            rf"{SLOPE}=0\quad\Longrightarrow\quad"
            rf"\sum_i h(x^{{(i)}})\,x_j^{{(i)}}{self.pull}=\sum_i y^{{(i)}}x_j^{{(i)}}",
            (
                rf"\sum_i h(x^{{(i)}})\,x_1^{{(i)}}={self._left_side()}",
                rf"\sum_i y^{{(i)}}x_1^{{(i)}}={terms}={tex(self.Xty[self.j])}",
            ),
            (
                _(
                    "These are the two sums for j = 1. They give one linear "
                    "equation in θ, and each j gives another."
                ),
            ),
        )

    def _rows(self) -> Stage:
        row = matrix(self.X[:, self.j][None], more_columns=self.more_rows)
        return Stage(
            _(
                "Column j of X is row j of Xᵀ, and Xθ lists every h(x). So "
                "each sum is that row times a vector."
            ),
            rf"(X^\top)_j\,X\,\theta{self.pull}=(X^\top)_j\,y",
            (
                rf"\underset{{(X^\top)_1}}{{{row}}}{self._X()}{self._unknowns()}={{{self._left_side()}}}",
                rf"\underset{{(X^\top)_1}}{{{row}}}{matrix(self.y, self.more_rows)}={tex(self.Xty[self.j])}",
            ),
            (_("These are the same two sums as in step 3, now as products."),),
        )

    def _stack(self) -> Stage:
        notice = [
            _("All {rows:,} rows are boiled down to one {size} × {size} matrix.", rows=self.m, size=self.p)
        ]
        if self.fit.ridge:
            notice.append(_("L is the identity matrix, with a 0 for any intercept."))
        square = self._square(self.XtX + np.diag(self.bowl.penalty))
        return Stage(
            _("Stack the rows of Xᵀ, and all the equations become one."),
            rf"{self.gram}\,\theta-X^\top y=0",
            (f"{square}{self._unknowns()}={self._vector(self.Xty)}",),
            tuple(notice),
        )

    def _solve(self) -> Stage:
        bowl, singular = self.bowl, bool(self.fit.redundant) and not self.fit.ridge
        # Inverting the square root of XᵀX, with columns of one length, loses the fewest digits.
        scale = np.ones(self.p) if singular else np.sqrt(bowl.H.diagonal())
        root_inverse = np.linalg.pinv(bowl.root / scale, 1e-13 if singular else 0) / scale[:, None]
        inverse = self._square(root_inverse @ root_inverse.T / self.m)
        says, power = _("Multiply both sides by the inverse."), "-1"
        if singular:
            says, power = _("XᵀX has no inverse here, so the generalised inverse ⁺ stands in."), "+"
        return Stage(
            says,
            rf"{{{COLOUR}\theta}}={self.gram}^{{{power}}}X^\top y",
            (f"{inverse}{self._vector(self.Xty)}={self._answer()}",),
            tuple(self.fit.notes)
            or (_("This is the normal equation: no trick, only “every slope is zero”, solved."),),
        )

    def _check(self) -> Stage:
        theta = self.fit.theta
        if self.more_rows:
            slopes = self.bowl.gradient(theta)
        else:
            slopes = least_squares.ridge_gradient(self.X, self.y, theta, self.bowl.penalty)
        return Stage(
            _("Put that θ back into the slopes of step 2."),
            rf"\nabla J({{{COLOUR}\theta}})=\frac1m\big[{self.gram}\,{{{COLOUR}\theta}}-X^\top y\big]",
            (rf"\nabla J\left({self._answer()}\right)={self._vector(slopes)}\approx0",),
            (
                _(
                    "Every slope is zero, apart from the computer's rounding. This is "
                    "the bottom that descent walks towards."
                ),
                # With large numbers in the table, rounding alone leaves slopes that do not look small.
                _(
                    "For comparison, the steepest slope at θ = 0 was {slope}.",
                    slope=numerals.number(np.abs(self.Xty).max() / self.m),
                ),
            ),
        )

    def _X(self) -> str:
        return matrix(self.X[:, : self.shown], self.more_rows, self.more_columns)

    def _square(self, values: np.ndarray) -> str:
        return matrix(values[: self.shown, : self.shown], self.more_columns, self.more_columns)

    def _vector(self, values: np.ndarray) -> str:
        return matrix(values[: self.shown], self.more_columns)

    def _answer(self) -> str:
        return f"{{{COLOUR}{self._vector(self.fit.theta)}}}"

    def _symbols(self) -> list[str]:
        return [rf"\theta_{index_of(self.fit, j)}" for j in range(self.shown)]

    def _unknowns(self) -> str:
        symbols = [*self._symbols(), r"\vdots"] if self.more_columns else self._symbols()
        return bracketed([symbol] for symbol in symbols)

    def _left_side(self) -> str:
        pairs = zip(self.XtX[self.j], self._symbols(), strict=False)
        return total((rf"{tex(value)}\,{symbol}" for value, symbol in pairs), self.more_columns)
