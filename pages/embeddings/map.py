"""Map: the vectors flattened, with each word's true neighbours beside them."""

import re
from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.embeddings import projection
from core.embeddings.samples import ready_groups
from core.embeddings.tsne import tsne
from core.embeddings.vectors import Vectors
from core.errors import InputError, quote_some

from ..common.browser import chart_picker, picker
from ..common.listing import show_the_code
from ..common.literal import in_chart
from ..common.numerals import counted, fixed
from ..common.palette import BLUE, GREY, SERIES
from ..common.theme import chart, chart_pixels
from ..common.visitor import remember
from ..common.words import bars, heading, notice, showing_errors, small
from . import controls as c
from .figures import word_map
from .sources import suiting, vectors

EXAMPLE_LIST = "red green blue run walk swim happy sad angry"
SPOKES = 5


@dataclass(frozen=True)
class Flat:
    points: np.ndarray
    titles: list[str]
    kept: float | None  # the share of the variance, where that means something


def controls() -> None:
    shown = c.SHOWN.show()
    if shown == "typed":
        c.TYPED.show(EXAMPLE_LIST)
    elif shown in ("frequent", "near"):
        c.COUNT.show()
    if c.PROJECTION.show_buttons() == "axis":
        with st.container(horizontal=True, wrap=False):
            for control, word in zip((c.AXIS_FROM, c.AXIS_TO), suiting("man", "woman"), strict=True):
                control.show(word)
    else:
        c.SOLID.show()
    if vectors().metadata:
        c.COLUMN.show_among(["cluster", *vectors().metadata], _first_column(vectors()))


def focus_word() -> str:
    return (c.WORD.value or "").strip(" ") or suiting("king")[0]


def show() -> None:
    space = vectors()
    left, right = st.columns([3, 1], gap="medium")
    with right:
        c.WORD.show(suiting("king")[0], icon=":material/search:")
        focus = space.row(suiting("king")[0])
        with showing_errors():
            focus = space.row(focus_word())
        word = space.words[focus]
        near = space.neighbours(word, max(10, c.COUNT.value if c.SHOWN.value == "near" else 0))
        heading(f"Nearest to {word}, by cosine")
        rows = [(other, cosine, fixed(cosine, 3), BLUE) for other, cosine in near[:10]]
        picker(bars(rows), "neighbours", lambda place: c.WORD.set(rows[place % len(rows)][0]))

    near_rows = [space.row(other) for other, _ in near]
    base, remark = _base_rows(space, near_rows)
    shown = list(dict.fromkeys([focus, *near_rows[:SPOKES], *base]))
    words, unit = [space.words[row] for row in shown], space.unit(shown)
    flat = flatten(space, base, shown)
    false = projection.false_friends(unit, flat.points, 0)
    colours, legend = _colours(space, base, shown)
    spokes = [shown.index(row) for row in near_rows[:SPOKES]]
    figure = word_map(words, flat.points, colours, legend, flat.titles, spokes, false, chart_pixels(0.75))

    with left:
        chart(figure, "A map of words", "full")
    chart_picker(lambda place: c.WORD.set(words[place % len(words)]))
    kept = "t-SNE keeps neighbours together, but not distances."
    if flat.kept is not None:
        kept = (
            f"These {flat.points.shape[1]} axes keep {flat.kept:.0%} of the variance in "
            f"{counted(space.dimensions, 'dimension')}."
        )
    mirage = (
        f"{quote_some([words[i] for i in false], 3)} only {'look' if len(false) > 1 else 'looks'} close "
        f"to {word}."
    )
    notice(kept, mirage if false else f"What looks close to {word} here is close in the full space too.")
    small(remark, "Click a word to move to it. Pinch, or scroll with Ctrl, to zoom in on a crowd.")
    show_the_code(tsne if c.PROJECTION.value == "tsne" else projection.pca, Vectors.cosines)


def flatten(space: Vectors, base: list[int], shown: list[int]) -> Flat:
    """The axes come from `base` alone, so that they hold still while the focus moves."""
    count, method = 3 if c.SOLID.value else 2, c.PROJECTION.value
    if method == "tsne":
        rows = sorted(shown)
        points = remember("tsne", (space, rows, count), lambda: tsne(space.unit(rows), count))
        return Flat(points[np.searchsorted(rows, shown)], [f"t-SNE {i + 1}" for i in range(count)], None)
    if method == "axis":
        ends = [
            control.or_else(word)
            for control, word in zip((c.AXIS_FROM, c.AXIS_TO), suiting("man", "woman"), strict=True)
        ]
        if space.row(ends[0]) == space.row(ends[1]):
            raise InputError("Both ends of the axis are the same word. Choose two different ones.")
        axes = projection.along(space.unit(base), *space.unit([space.row(word) for word in ends]))
        names = [" → ".join(map(in_chart, ends)), "PC1 of the rest"]
    else:
        axes = remember("pca", (space, base, count), lambda: projection.pca(space.unit(base), count))
        names = [f"PC{i + 1}" for i in range(count)]
    titles = [f"{name} ({share:.0%} of variance)" for name, share in zip(names, axes.explained, strict=True)]
    return Flat(axes.project(space.unit(shown)), titles, float(axes.explained.sum()))


def _base_rows(space: Vectors, near_rows: list[int]) -> tuple[list[int], str]:
    choice = c.SHOWN.value
    if choice == "near" and near_rows:
        return near_rows, ""
    frequent = list(range(min(len(space.words), c.COUNT.value)))
    if choice in ("frequent", "near"):
        return frequent, ""
    wanted = ready_groups().get(choice) or re.findall(r"[^\s,;，、；]+", c.TYPED.or_else(EXAMPLE_LIST))[:500]
    rows = list(dict.fromkeys(row for word in wanted if (row := space.find(word)) is not None))
    missing = [word for word in wanted if word not in space]
    if choice == "typed" and rows:
        return rows, f"Not among these vectors: {quote_some(missing)}." * bool(missing)
    if len(rows) < 0.75 * len(wanted) or not rows:
        return list(
            range(min(len(space.words), 150))
        ), "These vectors lack the chosen words, so the most frequent are shown."
    return rows, ""


def _first_column(space: Vectors) -> str:
    few = (name for name, values in space.metadata.items() if 1 < len(set(values[:5000])) <= len(SERIES))
    return next(few, "cluster")


def _colours(space: Vectors, base: list[int], shown: list[int]) -> tuple[list[str], dict[str, str]]:
    column = c.COLUMN.among(["cluster", *space.metadata], _first_column(space))
    if column in space.metadata:
        values = [space.metadata[column][row] for row in shown]
        legend = dict(
            zip(sorted(sorted(set(values)), key=values.count, reverse=True), SERIES[:-1], strict=False)
        )
        return [legend.get(value, GREY) for value in values], legend
    unit = space.unit(base)
    labels = projection.clusters(unit, 4 if len(base) < 50 else 6)
    # A word outside the chosen ones takes the colour of the nearest inside.
    return [SERIES[label] for label in labels[(space.unit(shown) @ unit.T).argmax(axis=1)]], {}
