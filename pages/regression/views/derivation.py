"""Derivation: the board on which the stages are written."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from core.i18n import _

from ...frame.events import change, event
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.words import fold, notice, small
from .. import experiment
from ..derivation import Derivation
from ..figures.style import symbol, term
from ..latex import digits
from ..settings import Settings
from ..state import State

STACK = 5


def show(settings: Settings, state: State) -> None:
    working = Derivation(experiment.bowl_of(experiment.problem_of(settings, state), False))
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        controls.buttons(settings, "stage", labelled=False)
        if working.more_rows and settings.data == "generated":
            help = _("Switch to a small table, whose every sum can be checked by hand.")
            use_it = event(change, settings, data="editable")
            st.button(_("Use a small table"), icon=":material/table:", help=help, on_click=use_it)
    stage, fit = working.stage(settings.stage), working.fit
    with st.container(border=True, key="board", gap="xsmall"):
        st.html(f'<p class="ck-says">{html.escaped(stage.says)}</p>')
        if settings.stage == STACK:
            _side_by_side(stage.formula, *stage.numbers)
            st.html(product(working))
        elif settings.stage > STACK and working.p <= 2:
            with st.container(key="roomy", gap="medium"):
                for line in (stage.formula, *stage.numbers):
                    st.latex(line)
        else:
            with st.container(key=f"formula-{settings.stage}"):
                st.latex(stage.formula)
            _side_by_side(*stage.numbers, crowded=settings.stage in (3, 4) and len(working.X) > 7)
    pointing = _("Point at an entry of XᵀX to see the row and the column that make it.")
    notice(*stage.notice, pointing if settings.stage == STACK else "")
    small(
        *(
            _("{symbol} belongs to {column}.", symbol=symbol(fit, j), column=term(fit, j))
            for j in range(working.j, working.shown)
        ),
        _("Ridge leaves the intercept free, so there is no λ term for j = 0.")
        if fit.ridge and fit.design.intercept and 1 < settings.stage < STACK
        else "",
    )
    fold(_("Copy this step's LaTeX"), "latex", lambda: st.code(stage.latex, language=None, wrap_lines=True))
    solver = "ridge_equation" if fit.ridge else "normal_equation"
    show_the_code("least_squares:cost", "least_squares:gradient", f"least_squares:{solver}")


def _side_by_side(*pieces: str, crowded: bool = False) -> None:
    with st.container(
        horizontal=True,
        horizontal_alignment="center",
        vertical_alignment="center",
        gap="medium",
        key="crowded" if crowded else None,
    ):
        for piece in pieces:
            st.latex(piece, width="content")


def product(working: Derivation) -> str:
    """Xᵀ times X. The style sheet lights row i and column j while entry (i, j) is pointed at."""
    X, gram = working.X[:, : working.shown], working.XtX[: working.shown, : working.shown]
    rows, columns = working.more_rows, working.more_columns

    def entry(i: int, j: int) -> str:
        terms = [f"{_factor(a)}·{_factor(b)}" for a, b in zip(X[:, i], X[:, j], strict=True)]
        worked = " + ".join([*terms, "⋯"] if rows else terms)
        value = _plain(gram[i, j])
        return (
            f'<span tabindex="0" data-row="{i}" data-column="{j}">{value}<em>{worked} = {value}</em></span>'
        )

    left = _grid(
        "Xᵀ", X.T.shape, columns, rows, lambda i, j: f'<span class="ck-row{i}">{_plain(X[j, i])}</span>'
    )
    right = _grid(
        "X", X.shape, rows, columns, lambda i, j: f'<span class="ck-column{j}">{_plain(X[i, j])}</span>'
    )
    result = _grid("XᵀX", gram.shape, columns, columns, entry)
    return f'<div class="ck-product"><div>{left}{right}<b>=</b>{result}</div></div>'


def _grid(
    name: str, shape: tuple[int, ...], more_rows: bool, more_columns: bool, cell: Callable[[int, int], str]
) -> str:
    rows = [[cell(i, j) for j in range(shape[1])] for i in range(shape[0])]
    if more_columns:
        rows = [[*row, "<span>⋯</span>"] for row in rows]
    if more_rows:
        rows.append(["<span>⋮</span>"] * len(rows[0]))
    cells = "".join("".join(row) for row in rows)
    grid = f'<div class="ck-matrix" style="grid-template-columns:repeat({len(rows[0])},auto)">{cells}</div>'
    return f"<figure>{grid}<figcaption>{name}</figcaption></figure>"


def _plain(value: np.float64) -> str:
    return digits(value).replace("-", "−")


def _factor(value: np.float64) -> str:
    return f"({_plain(value)})" if value < 0 else _plain(value)
