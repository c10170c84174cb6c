"""From a table and a choice of columns to a design: which rows count, and what each column becomes."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import limits
from ..errors import InputError, quote, require_range
from ..i18n import _
from .design import Design, Rows, Variable, out_of_range
from .features import Source


def build_design(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str],
    degree: int = 1,
    intercept: bool = True,
    held_out: float = 0.0,
    seed: int = 0,
) -> Design:
    require_range("degree", degree, 1, limits.DEGREE)
    require_range("held_out", held_out, 0.0, 0.9)
    features = [features] if isinstance(features, str) else list(features)
    if not features:
        raise InputError(_("Choose at least one feature to predict the target from."))
    if target in features:
        raise InputError(
            _("{column} is both the target and a feature. Remove it from the features.", column=quote(target))
        )
    y, *sources = (Source.of(frame, name) for name in (target, *features))
    if y.levels is not None:
        raise InputError(
            _("The target {column} holds text. Choose a column of numbers.", column=quote(target))
        )

    rows, set_aside = _complete_rows([y, *sources]), np.array([], dtype=np.intp)
    if held_out:
        shuffled = np.random.default_rng(seed).permutation(len(frame) if rows is None else rows)
        count = min(max(1, round(held_out * len(shuffled))), len(shuffled) - 2)
        set_aside, rows = np.sort(shuffled[:count]), np.sort(shuffled[count:])
    fitted: Rows = slice(None) if rows is None else rows
    some: Rows = slice(None, None, len(frame) // 500 + 1) if rows is None else rows[:: len(rows) // 500 + 1]

    variables: list[Variable] = []
    for source in sources:
        if source.levels is None:
            variables.append(_centred(source, some, int(degree)))
            continue
        present = np.flatnonzero(np.bincount(source.values[fitted].astype(np.intp)))
        if len(present) > limits.CATEGORY_LEVELS:
            raise InputError(
                _(
                    "{column} has {levels:,} different values, and the limit for a "
                    "category is {limit}. Remove it from the features.",
                    column=quote(source.name),
                    levels=len(present),
                    limit=limits.CATEGORY_LEVELS,
                )
            )
        # The intercept, or the first category's full set of levels, stands in for the first level.
        has_baseline = intercept or any(v.level is not None for v in variables)
        if has_baseline and len(present) > 1:
            present = present[1:]
        variables += [Variable(source, int(level)) for level in present]

    if (count := sum(v.degree for v in variables) + intercept) > limits.COEFFICIENTS:
        raise InputError(
            _(
                "This model has {coefficients:,} coefficients and the limit is {limit:,}. "
                "Choose fewer features or a lower degree.",
                coefficients=count,
                limit=limits.COEFFICIENTS,
            )
        )
    outcome = _centred(y, some, 1)
    return Design(tuple(variables), outcome if intercept else Variable(y), bool(intercept), rows, set_aside)


def _complete_rows(sources: list[Source]) -> np.ndarray | None:
    blanks = {source.name: blank for source in sources if (blank := source.blanks()) is not None}
    rows = np.flatnonzero(~np.any(list(blanks.values()), axis=0)) if blanks else None
    if len(sources[0].values if rows is None else rows) < 2:
        if not blanks:
            raise InputError(_("A fit needs at least two rows. Add more rows."))
        worst = max(blanks, key=lambda name: blanks[name].sum())
        raise InputError(
            _(
                "Fewer than two rows have a value in every chosen column. "
                "{column} has the most blanks: fill them, or choose other columns.",
                column=quote(worst),
            )
        )
    return rows


def _centred(source: Source, some_rows: Rows, degree: int) -> Variable:
    values = np.sort(source.values[some_rows]).astype(float)
    size = max(abs(values[0]), abs(values[-1]))
    if size and abs(math.log10(size)) * degree > 140:
        raise out_of_range(source.name)
    # The median is one of the values, so a constant column becomes exactly zero.
    centre, spread = values[len(values) // 2], values[-1] - values[0]
    scale = 2.0 ** math.frexp(spread)[1] if degree > 1 else 1.0
    return Variable(source, None, degree, float(centre), scale)
