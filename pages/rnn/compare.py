"""Compare: five ways to guess the next character, on one split and one prefix."""

import math
from functools import lru_cache, partial

import streamlit as st

from core.rnn.cells import STEPS
from core.rnn.model import CharacterModel
from core.rnn.ngram import NGram
from core.rnn.plan import Split, opening

from ..common import training
from ..common.lessons import NotReady
from ..common.listing import show_the_code
from ..common.palette import BLUE, GREY
from ..common.uploads import NamedText
from ..common.visitor import remember
from ..common.words import Html, bars, notice, table
from . import controls as c
from . import sources
from .painting import percent, visible
from .sources import TEXTS, mine
from .watching import WatchedContest

PREFIXES = {
    "recall": "c........=",
    "brackets": "([{}",
    "reference": "the function is cal",
    "source": "def __init__(se",
}


def _baseline(source: NamedText) -> NGram:
    split = Split.of(source.text)
    return NGram(split, 2 if len(split.alphabet) > 500 else 3)


_sample_baseline = lru_cache(maxsize=8)(_baseline)


def baseline() -> NGram:
    source = TEXTS.current(mine().text)
    return (
        remember("baseline", source, lambda: _baseline(source)) if source.is_own else _sample_baseline(source)
    )


def controls() -> None:
    TEXTS.show(mine().text)
    c.STEPS.show_slider()
    c.SEED.show_box()


def start() -> None:
    mine().contest.start(partial(WatchedContest, TEXTS.current(mine().text), c.STEPS.value, c.SEED.value))


def networks() -> dict[str, CharacterModel]:
    entries = mine().contest.latest
    return entries.models if entries and entries.source is TEXTS.current(mine().text) else {}


def default_prefix() -> str:
    return PREFIXES.get(c.TEXT.value) or opening(TEXTS.current(mine().text).text)


def best_guess(cell: str) -> tuple[str, float]:
    if mine().contest.active or cell not in networks():
        raise NotReady
    return next(iter(networks()[cell].next_probabilities(c.PREFIX.or_else(default_prefix())).items()))


def start_button() -> None:
    training.panel(
        mine().contest, "Train the four networks", start, "Each gets 128 hidden units and the same steps."
    )


def show() -> None:
    with st.spinner("Counting…"):
        counts, trained = baseline(), networks()
    prefix = sources.type_prefix(default_prefix())
    counter = f"{counts.n}-gram counts"
    entries: dict[str, NGram | CharacterModel] = {counter: counts}
    entries |= {c.CELLS[cell]: model for cell, model in trained.items()}
    losses = {name: model.held_out_loss for name, model in entries.items() if model.held_out_loss is not None}

    rows: list[list[object]] = []
    for name, model in entries.items():
        loss = model.held_out_loss
        top = list(model.next_probabilities(prefix).items())[:3]
        guesses = bars([(visible(character), p, percent(p), BLUE) for character, p in top], pickable=False)
        scored = (
            Html("—")
            if loss is None
            else bars([("", loss / max(losses.values()), f"{loss:.3f}", GREY)], pickable=False)
        )
        rows.append(
            [
                name,
                f"{model.parameter_count:,}",
                scored,
                "—" if loss is None else f"{math.exp(loss):.2f}",
                guesses,
            ]
        )
    rows += [[c.CELLS[cell], "not trained yet", "", "", ""] for cell in STEPS if cell not in trained]
    with st.container(key="contest"):
        table(["Model", "Parameters", "Held-out loss, nats", "Perplexity", "Next character"], rows)

    if len(losses) > 2:
        winner = min(losses, key=losses.__getitem__)
        notice(
            f"{winner} does best, at {losses[winner]:.3f}. "
            f"With no state, a network sees one character and gets {losses['No state']:.3f}."
        )
    elif trained:
        notice("This text is too short to hold any of it out, so only the guesses can be compared.")
    else:
        notice(
            f"Counting looks back only {'one character' if counts.n == 2 else 'two characters'}. "
            "Train the networks to find out what a memory is worth."
        )
    show_the_code(*STEPS.values())
