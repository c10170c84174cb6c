"""Not word2vec: the same layer learns another geometry from another task."""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

import streamlit as st

from ..common.listing import show_the_code
from ..common.numerals import fixed
from ..common.theme import chart
from ..common.visitor import remember
from ..common.words import notice, small
from . import controls as c
from .learning_figures import geometries, learning_curves

if TYPE_CHECKING:
    from core.embeddings.objectives import Objectives


@lru_cache(maxsize=8)
def trained(seed: int = 0) -> "Objectives":
    return import_module("core.embeddings.objectives").Objectives(seed)  # numba takes a moment to load


def controls() -> None:
    if c.EXPERIMENT.show_buttons() == "transplant":
        c.LABELS.show_slider()
    c.SEED.show_box()


def cosine(layer: str) -> float:
    """Between good and bad."""
    vectors = trained(c.SEED.value).layers[layer]
    good, bad = vectors.unit([vectors.row("good"), vectors.row("bad")])
    return float(good @ bad)


def curves() -> dict[str, list[float]]:
    seed, labels = c.SEED.value, c.LABELS.value
    return remember("transplant", (seed, labels), lambda: trained(seed).transplant(labels))


def show() -> None:
    with st.spinner("Training four small layers…"):
        objectives = trained(c.SEED.value)
    if c.EXPERIMENT.value == "geometry":
        cosines = {name: cosine(name) for name in objectives.layers}
        chart(geometries(objectives.layers, cosines), "The same words under four objectives")
        notice(
            f"Under skip-gram, good and bad have cosine {fixed(cosines['Skip-gram'])}: "
            "they fit the same sentences. "
            f"Trained for sentiment, the same layer gives them {fixed(cosines['Sentiment'])}. "
            "The task makes the geometry."
        )
    else:
        chart(learning_curves(curves()), "Held-out accuracy of a fresh layer and of transplanted ones")
        fresh, frozen, learning = (curve[-1] for curve in curves().values())
        notice(
            f"With {c.LABELS.value:,} labelled reviews, a fresh layer ends at {fresh:.0%}. "
            "Word2vec's weights, learned "
            f"from unlabelled ones, reach {frozen:.0%} frozen and {learning:.0%} when they go on learning."
        )
    small(
        "One layer, one start and one corpus of made-up reviews, such as:",
        " · ".join(objectives.examples[:3]),
    )
    show_the_code("core.embeddings.objectives:train_classifier")
