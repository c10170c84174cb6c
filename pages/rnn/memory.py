"""Memory: what the hidden state holds, what reached the prediction, and what a wipe loses."""

from collections.abc import Callable
from importlib import import_module

import numpy as np
import streamlit as st

from core.errors import InputError
from core.rnn.reading import Reading, wiped

from ..common.listing import show_the_code
from ..common.palette import GREEN, GREY, faded, signed
from ..common.visitor import remember
from ..common.words import heading, notice, small
from . import controls as c
from . import sources
from .painting import PREDICTION, heat_map, painted, percent, probability_bars, text_box, visible

SHOWN, UNITS = 60, 24


def influence_of() -> Callable[[Reading], np.ndarray]:
    return import_module("core.rnn.influence").influence  # torch takes a second to load


def controls() -> None:
    reading = sources.reading()
    if reading.text:
        c.UNIT.show(high=reading.model.hidden_units, default=_unit(reading))
        c.WIPE.show(high=len(reading.text), default=wipe_after(reading))


def read_prefix() -> Reading:
    reading = sources.reading()
    if not reading.text:
        raise InputError("The prefix is empty, so there is nothing to remember. Type a few words.")
    return reading


def influences() -> np.ndarray:
    """Each character's share of the total."""
    reading = read_prefix()
    sizes = remember("influence", (reading.model, reading.text), lambda: influence_of()(reading))
    return sizes / (sizes.sum() or 1)


def wipe_after(reading: Reading) -> int:
    return c.WIPE.value if 0 < c.WIPE.value <= len(reading.text) else max(1, len(reading.text) - 2)


def after_wipe() -> np.ndarray:
    reading = read_prefix()
    return wiped(reading, wipe_after(reading))


def moved() -> float:
    """The share of the probability that a wipe moves to other characters."""
    return float(np.abs(after_wipe() - read_prefix().probabilities()).sum() / 2)


def _steadiest_units(reading: Reading) -> np.ndarray:
    """Units that range widely but change slowly come first: they are the ones that hold something."""
    H = np.vstack([reading.states[0][0], reading.H[-SHOWN:]])
    return np.argsort(np.abs(np.diff(H, axis=0)).mean(axis=0) - H.std(axis=0))


def _unit(reading: Reading) -> int:
    return (
        c.UNIT.value
        if 0 < c.UNIT.value <= reading.model.hidden_units
        else int(_steadiest_units(reading)[0]) + 1
    )


def show() -> None:
    sources.type_prefix(sources.model().prefix)
    reading = read_prefix()
    text, H, unit = reading.text[-SHOWN:], reading.H[-SHOWN:], _unit(reading)
    left, right = st.columns(2, gap="medium")
    with left:
        units = list(dict.fromkeys([unit - 1, *_steadiest_units(reading)]))[:UNITS]
        heading(f"The state H after each character: {len(units)} of its {H.shape[1]} units")
        st.html(heat_map(text, H, units))
    with right:
        heading(f"Unit {unit} over the text: orange +1, blue −1")
        st.html(text_box(painted(text, map(signed, H[:, unit - 1])), brief=True))
        heading("Influence on the next prediction, by gradient")
        influence_box = st.empty()  # filled last, because the first use waits for torch
        before, after, cut = reading.probabilities(), after_wipe(), wipe_after(reading)
        characters = reading.model.alphabet.characters
        whole, forgetful = st.columns(2)
        for column, title, p, colour in (
            (whole, "With its memory", before, PREDICTION),
            (forgetful, f"Wiped after {cut}", after, GREY),
        ):
            with column:
                heading(title)
                st.html(probability_bars(characters, p, np.argsort(-p)[:4], colour=colour))
    with influence_box, st.spinner("Loading torch…"):
        shares = influences()
    shades = (faded(GREEN, 0.8 * share / (shares.max() or 1)) for share in shares[-SHOWN:])
    influence_box.html(text_box(painted(text, shades), brief=True))
    best, reach = before.argmax(), int(np.searchsorted(np.cumsum(shares[::-1]), 0.9)) + 1
    kept = "".join(map(visible, reading.text[cut:]))
    remembered = f"“{kept}”" if 0 < len(kept) <= 20 else f"the last {len(reading.text) - cut}"
    notice(
        f"90% of the influence is in the last {min(reach, len(shares))} characters.",
        f"Remembering only {remembered},",
        f"“{visible(characters[best])}” goes from {percent(before[best])} to {percent(after[best])}.",
    )
    small(
        f"The last {SHOWN} characters are shown." * (len(reading.text) > SHOWN),
        sources.unknown_characters(reading),
    )
    show_the_code(influence_of(), wiped)
