"""Predict: the next character's probabilities, on every keystroke."""

import numpy as np
import streamlit as st

from core.rnn.model import CharacterModel
from core.rnn.sampling import Sampling

from ..common.browser import picker
from ..common.listing import show_the_code
from ..common.palette import faded
from ..common.words import fold, heading, notice, small
from . import controls as c
from . import sources
from .painting import (
    PREDICTION,
    by_surprise,
    percent,
    probability_bars,
    text_box,
    visible,
    with_copies_marked,
)

BARS = 12


def controls() -> None:
    c.TEMPERATURE.show()
    c.SEED.show_box()
    fold("More about sampling", _more)
    sources.offer_download(sources.model())


def _more() -> None:
    c.TOP_K.show()
    c.TOP_P.show()
    c.LENGTH.show()


def sampling() -> Sampling:
    return Sampling(c.TEMPERATURE.value, c.TOP_K.value, c.TOP_P.value)


def show() -> None:
    sources.type_prefix(sources.model().prefix)
    reading = sources.reading()
    model, characters, scores = reading.model, reading.model.alphabet.characters, reading.scores()
    p, order = sampling().probabilities(scores), np.argsort(-scores)[:BARS]

    def append(place: int) -> None:
        c.PREFIX.set((reading.text + characters[order[place % len(order)]])[: c.PREFIX.longest])

    left, right = st.columns([2, 3], gap="medium")
    with left:
        heading("The next character: click one")
        with st.container(key="next_characters"):
            picker(probability_bars(characters, p, order, pickable=True), "bars", append)

    written = model.continue_from(reading.states[-1], c.LENGTH.value, sampling(), c.SEED.value)
    continuation, share_copied = with_copies_marked(written, sources.learned_from())
    with right, st.container(key="continuation"):
        heading("Your prefix, orange where it surprised the model, and a continuation")
        tail = slice(-240, None)
        prefix = "…" * (len(reading.text) > 240) + by_surprise(reading.text[tail], reading.surprises()[tail])
        st.html(
            text_box(
                f'<b>{prefix}</b><span style="border-left:3px solid '
                f'{faded(PREDICTION, 1)}">{continuation}</span>'
            )
        )
        small(
            f"Pink stretches, {share_copied:.0%} of this, are copied from the training text."
            * bool(share_copied)
        )
    choices = float(np.exp(-np.sum(p[p > 0] * np.log(p[p > 0]))))
    notice(
        f"“{visible(characters[order[0]])}” gets {percent(p[order[0]])}. "
        "The model is as unsure as a choice among "
        f"{choices:.1f} of its {len(characters):,} characters.",
        sources.unknown_characters(reading),
    )
    show_the_code(CharacterModel.continue_from, Sampling.probabilities)
