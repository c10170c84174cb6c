"""Derivation: from "every slope is zero" to the normal equation, in this data's own numbers."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.regression.bowl import Bowl
from core.regression.solve import literal_normal_equation, solve

from ..common.listing import show_the_code
from ..common.words import notice, small
from . import controls as c
from . import experiment
from .figures import EXACT, symbol

SHOWN = 3  # rows and columns of a matrix; the rest are dots
THETA = rf"\textcolor{{{EXACT}}}{{\theta}}"


@dataclass(frozen=True)
class Stage:
    says: str
    formula: str
    numbers: str
    notice: str


def tex(value: float) -> str:
    digits, _, power = f"{value + 0.0:.4g}".partition("e")
    return rf"{digits}{{\cdot}}10^{{{int(power)}}}" if power else digits


def matrix(values: np.ndarray, more_rows: bool = False) -> str:
    values = values.reshape(len(values), -1)
    rows = [[*map(tex, row[:SHOWN]), *[r"\cdots"] * (len(row) > SHOWN)] for row in values[:SHOWN]]
    if more_rows or len(values) > SHOWN:
        rows.append([r"\vdots"] * len(rows[0]))
    return r"\begin{bmatrix}" + r"\\".join("&".join(row) for row in rows) + r"\end{bmatrix}"


def stages(bowl: Bowl) -> list[Stage]:
    """`bowl` is not standardised, so its H and b are XᵀX/m and Xᵀy/m."""
    fit, design = bowl.fit, bowl.fit.design
    m, p = fit.rows_used, len(fit.names)
    rows = np.asarray(design.frame_rows(np.arange(min(m, SHOWN + 1))))
    X, y, XtX, Xty = design.X(rows), design.y(rows), m * bowl.H, m * bowl.b
    first = int(not design.intercept)
    j = min(p - 1, 1 - first)  # the example: the first feature
    k = j + first
    left = "+".join(rf"{tex(v)}\,\theta_{{{i + first}}}" for i, v in enumerate(XtX[j, :SHOWN])).replace(
        "+-", "-"
    )
    left += r"+\cdots" * (p > SHOWN)
    theta = rf"\textcolor{{{EXACT}}}{{{matrix(fit.theta)}}}"

    singular = bool(fit.redundant) and not fit.ridge
    scale = np.ones(p) if singular else np.sqrt(bowl.H.diagonal())
    root_inverse = np.linalg.pinv(bowl.root / scale, 1e-13 if singular else 0) / scale[:, None]
    gram = r"X^\top X" + r"+\lambda L" * bool(fit.ridge)
    inverse = rf"({gram})^{{{'+' if singular else '-1'}}}"
    penalty, pull = (
        (r"+\frac{\lambda}{2m}\sum_{j\ge1}\theta_j^2", r"+\lambda\theta_j") if fit.ridge else ("", "")
    )
    slope = bowl.gradient(fit.theta)
    share = np.max(np.abs(slope) / (np.abs(bowl.H) @ np.abs(fit.theta) + 1e-300))
    return [
        Stage(
            "Each example is a row of $X$" + ", with $x_0 = 1$ in front." * design.intercept,
            r"h(x)=\theta^\top x\qquad "
            rf"J(\theta)=\frac1{{2m}}\sum_{{i=1}}^m\big(h(x^{{(i)}})-y^{{(i)}}\big)^2{penalty}",
            rf"X={matrix(X)}\qquad y={matrix(y)}",
            f"X has m = {m:,} rows and {p} columns, so there are {p} coefficients to find.",
        ),
        Stage(
            "The cost has one slope for each coefficient. Gradient descent walks down them.",
            rf"\frac{{\partial J}}{{\partial\theta_j}}=\frac1m"
            rf"\Big[\sum_i\big(h(x^{{(i)}})-y^{{(i)}}\big)\,x_j^{{(i)}}{pull}\Big]",
            rf"\text{{at }}\theta=0:\qquad\nabla J={matrix(-bowl.b)}",
            "At the start the slopes are not zero, so descent has somewhere to go.",
        ),
        Stage(
            "At the bottom every slope is zero. Each such equation splits into two sums.",
            rf"\frac{{\partial J}}{{\partial\theta_j}}=0\quad\Longrightarrow\quad\sum_i "
            rf"h(x^{{(i)}})\,x_j^{{(i)}}{pull}=\sum_i y^{{(i)}}x_j^{{(i)}}",
            rf"j={k}:\qquad {left}={tex(Xty[j])}",
            f"That is one linear equation in θ, and there are {p} of them.",
        ),
        Stage(
            r"Column $j$ of $X$ is row $j$ of $X^\top$. So each sum is that row times a vector.",
            rf"(X^\top)_j\,(X\theta){pull}=(X^\top)_j\,y",
            rf"(X^\top)_{{{k}}}\,y={matrix(X[:, j][None])}{matrix(y)}={tex(Xty[j])}",
            "The same number as the right-hand side of step 3, now as a product.",
        ),
        Stage(
            "Stack the rows, and all the equations become one."
            + " $L$ is the identity, less the intercept." * bool(fit.ridge),
            rf"({gram})\,{THETA}-X^\top y=0",
            rf"{matrix(XtX)}\,{THETA}={matrix(Xty)}",
            f"All {m:,} rows have been boiled down to a {p} × {p} matrix.",
        ),
        Stage(
            r"$X^\top X$ has no inverse here, so the generalised inverse $^+$ stands in."
            if singular
            else "Multiply both sides by the inverse.",
            rf"{THETA}={inverse}X^\top y",
            rf"{matrix(root_inverse @ root_inverse.T / m)}{matrix(Xty)}={theta}",
            " ".join(fit.notes)
            or "This is the normal equation: no trick, only “every slope is zero”, solved.",
        ),
        Stage(
            "Put that $\\theta$ back into the slopes of step 2.",
            rf"\nabla J({THETA})=\frac1m\big[({gram})\,{THETA}-X^\top y\big]",
            rf"\nabla J\left({theta}\right)={matrix(slope)}\approx 0",
            f"Zero, up to rounding ({share:.0e} of the terms). Descent would not move from here: "
            "it is where it was going.",
        ),
    ]


def show() -> None:
    fit = experiment.solution()
    stage = stages(experiment.bowl(standardise=False))[c.STAGE.show_buttons(labelled=False) - 1]
    with st.container(border=True, key="board"):
        st.markdown(stage.says)
        st.latex(stage.formula)
        st.latex(stage.numbers)
    notice(stage.notice)
    small(
        ",  ".join(f"{symbol(fit, j)}: {name}" for j, name in enumerate(fit.names[:SHOWN]))
        + ", …" * (len(fit.names) > SHOWN)
    )
    show_the_code(literal_normal_equation, solve)
