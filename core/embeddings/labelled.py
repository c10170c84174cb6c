"""Texts with a label each: the made-up reviews, or two columns of a table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError, quote, require_choice
from ..i18n import _
from .reviews import PHRASEBOOKS, reviews

REVIEWS, HELD_OUT_REVIEWS = 3_000, 500
FEWEST_TEXTS, MOST_TEXTS, MOST_CHARACTERS, MOST_LABELS = 20, 50_000, 20_000_000, 20


@dataclass(frozen=True, eq=False)
class Labelled:
    texts: list[str]
    labels: np.ndarray  # places in `names`
    names: list[str]  # the commonest first
    training: int  # the texts after these are held out
    watched: tuple[list[str], list[str]] | None = None  # typical words of the first two labels, if known


def made_up(language: str, giveaway: bool, seed: int) -> Labelled:
    texts, positive = reviews(REVIEWS + HELD_OUT_REVIEWS, seed, giveaway, language)
    book = PHRASEBOOKS[language]
    return Labelled(texts, 1 - np.array(positive), ["praise", "blame"], REVIEWS, (book.praise, book.blame))


def likely_columns(frame: pd.DataFrame) -> tuple[str, str]:
    """The column with the longest cells, and the other one with the fewest different values."""
    if len(frame.columns) < 2:
        raise InputError(_("This table needs two columns: one of texts, and one of labels."))
    top = frame.head(MOST_TEXTS)
    text = max(top.columns, key=lambda name: top[name].dropna().astype(str).str.len().sum())
    kinds = top.drop(columns=text).nunique()
    return text, kinds.where(kinds > 1, np.inf).idxmin()


def from_table(frame: pd.DataFrame, text: str, label: str, seed: int) -> Labelled:
    """Shuffled, with a fifth held out. A text counts once, so that no held-out text is also learned."""
    require_choice("text_column", text, list(frame.columns))
    require_choice("label_column", label, list(frame.columns))
    if text == label:
        raise InputError(_("Choose two different columns for the texts and the labels."))
    rows = frame[[text, label]].dropna().drop_duplicates(text)
    rows = rows.sample(min(len(rows), MOST_TEXTS), random_state=seed).map(_as_written)
    if len(rows) < FEWEST_TEXTS:
        raise InputError(
            _(
                "This needs at least {least} different texts with a label, and {column} has {rows}.",
                least=FEWEST_TEXTS,
                column=quote(text),
                rows=len(rows),
            )
        )
    if rows[text].str.len().sum() > MOST_CHARACTERS:
        raise InputError(_("These texts are over {most:,} characters. Use fewer rows.", most=MOST_CHARACTERS))
    names = rows[label].value_counts().index
    if not 2 <= len(names) <= MOST_LABELS:
        raise InputError(
            _(
                "A column of labels needs from 2 to {most} different values, and {column} has {values:,}.",
                most=MOST_LABELS,
                column=quote(label),
                values=len(names),
            )
        )
    return Labelled(list(rows[text]), names.get_indexer(rows[label]), list(names), len(rows) * 4 // 5)


def _as_written(cell: object) -> str:
    """The reader makes floats of all numbers, but a label 1 should not read 1.0."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
