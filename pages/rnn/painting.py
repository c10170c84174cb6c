"""Characters as markup: made visible, coloured, and ranked in bars."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from core.rnn.samples import copied

from ..common.literal import in_html
from ..common.palette import BLUE, GREY, ORANGE, faded, signed
from ..common.words import Html, bars

PREDICTION, SURPRISE = BLUE, ORANGE
STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥", "\u3000": "□", "\u00a0": "⍽"}
JOINERS = "\u200d\ufe0f"


def visible(character: str) -> str:
    category = unicodedata.category(character)
    if character in STAND_INS:
        return STAND_INS[character]
    if category[0] in "CZ" or character in JOINERS:
        return f"U+{ord(character):04X}"
    return "◌" + character if category[0] == "M" else character


def percent(probability: float) -> str:
    return "<0.1%" if 0 < probability < 0.0005 else f"{probability:.1%}"


def painted(text: str, colours: Iterable[str]) -> str:
    """Each character on its colour. A mark or a joined emoji shares the span of what it joins."""
    spans: list[list[str]] = []
    for character, colour in zip(text, colours, strict=True):
        joins = unicodedata.category(character)[0] == "M" or character in JOINERS or "🏻" <= character <= "🏿"
        if spans and (joins or spans[-1][0] == colour or spans[-1][1].endswith("\u200d")):
            spans[-1][1] += character
        else:
            spans.append([colour, character])
    return "".join(
        f'<span style="background:{colour}">{in_html(run)}</span>' for colour, run in spans
    ).replace("\n", "↵\n")


def by_surprise(text: str, surprises: np.ndarray) -> str:
    strengths = np.round(np.minimum(surprises, 6)) / 8  # few shades, so that long texts stay light
    return painted(
        text,
        (faded(GREY, 0.6) if np.isnan(strength) else faded(SURPRISE, strength) for strength in strengths),
    )


def with_copies_marked(written: str, source: str) -> tuple[str, float]:
    """The markup, and the share that is copied from `source`."""
    marks = copied(written, source) if source else np.zeros(len(written), bool)
    runs = [
        (marked, in_html("".join(c for _, c in run)))
        for marked, run in groupby(zip(marks, written, strict=True), lambda pair: pair[0])
    ]
    return "".join(f"<mark>{run}</mark>" if marked else run for marked, run in runs), float(marks.mean())


def heat_map(text: str, H: np.ndarray, units: list[int]) -> Html:
    """A row for each unit and a column for each character. As plain markup, it needs no chart library."""
    rows = "".join(
        f"<b>{unit + 1}</b>"
        + "".join(
            f'<i style="background:{signed(value)}" title="{value:.2f}"></i>' for value in H[:, unit].tolist()
        )
        for unit in units
    )
    characters = "".join(f"<span>{in_html(visible(character))}</span>" for character in text)
    size = f"--ck-columns:{len(text)};--ck-rows:{len(units)}"
    return Html(f'<div class="ck-heat" style="{size}">{rows}<b></b>{characters}</div>')


def text_box(markup: str, brief: bool = False) -> Html:
    return Html(f'<p class="ck-text{" ck-brief" * brief}">{markup}</p>')


def probability_bars(
    characters: str, p: np.ndarray, order: Iterable[int], pickable: bool = False, colour: str = PREDICTION
) -> Html:
    return bars([(visible(characters[i]), p[i], percent(p[i]), colour) for i in order], pickable)
