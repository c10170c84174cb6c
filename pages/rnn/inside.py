"""Inside: the network unrolled over the prefix, and one step in real numbers."""

import numpy as np
import streamlit as st

from core.errors import InputError
from core.rnn.cells import STEPS
from core.rnn.model import CharacterModel
from core.rnn.reading import Reading
from core.rnn.terms import step_terms

from ..common.browser import picker
from ..common.listing import show_the_code
from ..common.literal import in_html
from ..common.numerals import number
from ..common.palette import signed
from ..common.words import Html, notice, small, strip, table
from . import controls as c
from . import sources
from .painting import PREDICTION, percent, visible

COLUMNS, UNITS = 11, 8
ONE_PRODUCT = "[X<sub>t</sub>, H<sub>t−1</sub>] [W<sub>xh</sub>; W<sub>hh</sub>] + b<sub>h</sub>"


def controls() -> None:
    length = len(sources.reading().text)
    c.STEP.show(high=length, default=length)
    st.button(
        "Train on 想要有直升机",
        on_click=c.MODEL.set,
        args=("helicopter",),
        help="Six characters and eight hidden units, trained on the spot.",
    )


def chosen_step(reading: Reading) -> int:
    if not reading.text:
        raise InputError("The prefix is empty, so there are no steps. Type a character.")
    return min(c.STEP.value or len(reading.text), len(reading.text))


def disagreement() -> float:
    reading = sources.reading()
    terms = step_terms(reading, chosen_step(reading))
    return float(np.abs(terms.total - terms.one_product).max())


def show() -> None:
    sources.type_prefix(sources.model().prefix)
    reading = sources.reading()
    model, t = reading.model, chosen_step(reading)
    picker(
        _unrolled(reading, t), "unrolled", lambda step: c.STEP.set(0 if step >= len(reading.text) else step)
    )

    terms, gated = step_terms(reading, t), model.cell in ("gru", "lstm")
    rows = {
        "X<sub>t</sub> W<sub>xh</sub>": terms.from_input,
        "+ H<sub>t−1</sub> W<sub>hh</sub>": terms.from_state,
        "+ b<sub>h</sub>": terms.bias,
        "<b>= their sum</b>": terms.total,
        f"<b>= one product:</b> {ONE_PRODUCT}": terms.one_product,
        f"H<sub>t</sub> = {'the gates applied to such sums' if gated else 'tanh of it'}": reading.states[t][
            0
        ],
    }
    with st.container(key="terms"):
        header = [f"Step t = {t}", f"units 1 to {min(UNITS, model.hidden_units)} of {model.hidden_units}"]
        table(header, [[Html(name), strip(values[:UNITS], 2)] for name, values in rows.items()])
    p = reading.probabilities(t)
    notice(
        f"{'…' * (t > 12)}{''.join(map(visible, reading.text[:t][-12:]))} → "
        f"{visible(model.alphabet.characters[p.argmax()])} ({percent(p.max())}).",
        f"Every step shares the same {model.parameter_count:,} parameters, however long the prefix.",
    )
    small(
        f"The sum and the single product differ by at most {number(disagreement(), 1)}, which is rounding.",
        "H₀ is the state after a line end." if "\n" in model.alphabet.characters else "H₀ is zero.",
        "In a gated cell, X is a short embedding of the character, and these are the first gate's numbers."
        * gated,
        sources.unknown_characters(reading),
    )
    show_the_code(STEPS[model.cell], CharacterModel.scores)


def _unrolled(reading: Reading, chosen: int) -> Html:
    length, characters = len(reading.text), reading.model.alphabet.characters
    first = max(1, min(chosen - COLUMNS // 2, length - COLUMNS + 1))
    columns = [
        "<div>"
        + "".join(
            f"<span>{name}</span>"
            for name in ("loss, nats", "label", "prediction", "state H", "input X", "step t")
        )
        + "</div>"
    ]
    for t in range(first, min(length, first + COLUMNS - 1) + 1):
        p = reading.probabilities(t)
        label, loss = (
            (visible(reading.text[t]), f"{reading.surprises()[t]:.2f}".replace("nan", "—"))
            if t < length
            else ("?", "")
        )
        units = "".join(f'<i style="background:{signed(value)}"></i>' for value in reading.states[t][0][:16])
        columns.append(
            f'<button data-pick="{t}" class="{"ck-chosen" * (t == chosen)}"><small>{loss}</small>'
            f"<b>{in_html(label)}</b>"
            f'<span><b style="color:{PREDICTION}">{in_html(visible(characters[p.argmax()]))}</b> '
            f"<small>{'&gt;' * bool(p.max() >= 0.995)}{min(p.max(), 0.99):.0%}</small></span>"
            f'<span class="ck-state"><span>{units}</span></span>'
            f"<b>{in_html(visible(reading.text[t - 1]))}</b><small>{t}</small></button>"
        )
    return Html(f'<div class="ck-scroll"><div class="ck-unrolled">{"".join(columns)}</div></div>')
