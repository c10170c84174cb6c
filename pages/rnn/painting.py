"""Characters as markup: made visible, coloured, and ranked in bars."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from core.rnn.samples import copied

from ..widgets.html import Html, bars, heading
from ..widgets.literal import in_html
from ..widgets.numerals import percent
from ..widgets.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK, faded

INPUT, MEMORY, PREDICTION, SURPRISE, GATE = GREEN, PINK, BLUE, ORANGE, GOLD
STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥", "\u3000": "□", "\u00a0": "⍽"}
JOINERS = "\u200d\ufe0f"


def visible(character: str) -> str:
    category = unicodedata.category(character)
    if character in STAND_INS:
        return STAND_INS[character]
    if category[0] in "CZ" or character in JOINERS:
        return f"U+{ord(character):04X}"
    return "◌" + character if category[0] == "M" else character


def ending(text: str, most: int = 16) -> str:
    """The last few characters, on one line. A space is marked only at the end, where it would be missed."""
    shown = "".join(" " if character == " " else visible(character) for character in text[-most:-1])
    shown += "".join(map(visible, text[-1:]))
    return "…" + shown if len(text) > most else shown


def window(length: int, around: int, size: int) -> range:
    """At most `size` of the steps 1 to `length`, with `around` near their middle."""
    first = max(1, min(around - size // 2, length - size + 1))
    return range(first, min(length, first + size - 1) + 1)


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
        (marked, in_html("".join(character for _mark, character in run)))
        for marked, run in groupby(zip(marks, written, strict=True), lambda pair: pair[0])
    ]
    return "".join(f"<mark>{run}</mark>" if marked else run for marked, run in runs), float(marks.mean())


def tape(text: str, setting: str, chosen: int, size: int, colours: Sequence[str] = ()) -> str:
    """The characters around step `chosen`, as buttons that set `setting` to their step."""
    steps = window(len(text), chosen, size)
    cells = ["<span>…</span>"] if steps[0] > 1 else []
    for t in steps:
        colour = colours[t - 1] if colours else "transparent"
        cells.append(
            f'<button data-pick="{setting}={t}" aria-pressed="{str(t == chosen).lower()}" '
            f'style="background:{colour}">{in_html(visible(text[t - 1]))}</button>'
        )
    if steps[-1] < len(text):
        cells.append("<span>…</span>")
    return f'<div class="ck-tape ck-tape-{setting}">{"".join(cells)}</div>'


def likeliest(p: np.ndarray) -> np.ndarray:
    return np.argsort(-p)[:5]


def probability_bars(characters: str, p: np.ndarray, order: Iterable[int], colour: str = PREDICTION) -> Html:
    return bars([(visible(characters[i]), p[i], percent(p[i]), colour) for i in order], pickable=False)


def appending_bars(characters: str, p: np.ndarray, order: Iterable[int]) -> str:
    """Each is a button that asks the live route to add its character."""
    rows = "".join(
        f'<button class="ck-bar" data-press="append" value="{ord(characters[i])}">'
        f"<b>{in_html(visible(characters[i]))}</b> "
        f'<span><i style="width:{p[i]:.1%};background:{PREDICTION}"></i></span> '
        f"<em>{in_html(percent(p[i]))}</em></button>"
        for i in order
    )
    return f'<div class="ck-bars">{rows}</div>'


def two_guesses(characters: str, before: np.ndarray, after: np.ndarray, titles: tuple[str, str]) -> str:
    """The likeliest characters before and after something was done to the model."""
    panels = "".join(
        f"<div>{heading(title)}{probability_bars(characters, p, likeliest(p), colour)}</div>"
        for title, p, colour in zip(titles, (before, after), (PREDICTION, SURPRISE), strict=True)
    )
    return f'<div class="ck-two-guesses">{panels}</div>'
