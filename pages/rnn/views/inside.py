"""Inside: the network unrolled, one step's sum, the way to the loss, and the size of the alphabet."""

import math
from collections.abc import Callable

import numpy as np
import streamlit as st

from core.errors import InputError
from core.i18n import _, ngettext
from core.rnn.alphabet import UNKNOWN
from core.rnn.cells import GATES
from core.rnn.reading import Reading
from core.rnn.terms import StepTerms, step_terms
from core.textbook.sampling import softmax

from ...frame.events import change, event
from ...frame.lab import View
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import number, percent
from .. import labels, notebooks, prefix_box, sources
from ..painting import ending, tape, visible
from ..pictures import blocks, network, scores, sizes
from ..pictures.notation import formula
from ..settings import Settings
from ..state import State
from . import board

UNITS, TAPE = 4, 19


def sidebar(settings: Settings, state: State) -> None:
    text = sources.prefix_of(settings, state)
    is_example = settings.part == "product" and settings.shapes == "classic"
    if settings.part != "size" and not is_example:
        controls.slider(settings, "at", value=sources.step_of(settings, text), low=1, high=len(text))
    if settings.model != "helicopter":
        st.button(
            _("Try the smallest network"),
            on_click=event(change, settings, model="helicopter"),
            help=_("It has eight hidden units, and has learned only 想要有直升机 (“I want a helicopter”)."),
        )


def _unrolled(settings: Settings, state: State) -> str:
    reading = sources.with_steps(settings, state)
    model, t = reading.model, sources.step_of(settings, reading.text)
    p = reading.probabilities(t)
    return network.unrolled(reading, t) + html.notice(
        _(
            "After “{text}” the best guess is “{character}”, with {chance}.",
            text=ending(reading.text[:t]),
            character=visible(model.alphabet.characters[p.argmax()]),
            chance=percent(p.max()),
        ),
        _("All steps share the same {count:,} parameters.", count=model.parameter_count),
        sources.unknown_characters(model, reading.text),
    )


def terms_of(settings: Settings, state: State) -> StepTerms:
    reading = sources.with_steps(settings, state)
    return step_terms(reading, sources.step_of(settings, reading.text))


def _product(settings: Settings, state: State) -> str:
    reading = sources.with_steps(settings, state)
    model, t = reading.model, sources.step_of(settings, reading.text)
    switch = prefix_box.choices(settings, "shapes")
    if settings.shapes == "classic":
        sentence = _("Put X beside H, and stack the two weights: one product gives the same sum as two.")
        return f'<div class="ck-example">{switch}{blocks.example()}</div>{html.notice(sentence)}'
    terms = step_terms(reading, t)
    sentences = [
        _(
            "At step {step:,} the sum and the one product differ by {gap}; only rounding can part them.",
            step=t,
            gap=number(terms.disagreement, 1),
        )
    ]
    if model.cell == "stateless":
        sentences.append(_("This network has no state, so {weight} counts as zero.", weight=formula("W_hh")))
    if model.cell in GATES:
        sentences.append(
            _("Each gate has its own columns; these are the {gate}'s.", gate=_first_gate(reading))
        )
    return (
        f'<div class="ck-row">{switch}{tape(reading.text, "at", t, TAPE)}</div>'
        f'<div class="ck-beside">{blocks.of_model(model)}{_terms_table(reading, t, terms)}</div>'
        + html.notice(*sentences)
    )


def _first_gate(reading: Reading) -> str:
    return labels.GATES[GATES[reading.model.cell][0].removesuffix("_gate")]


def _terms_table(reading: Reading, t: int, terms: StepTerms) -> str:
    model = reading.model
    rows: dict[str, np.ndarray] = {
        formula("X_t W_xh"): terms.from_input,
        formula("+ H_t−1 W_hh"): terms.from_state,
        **{formula(f"+ {name}"): bias for name, bias in terms.biases.items()},
        _("= the sum"): terms.total,
        _("one product + bias"): terms.one_product,
    }
    if model.cell in GATES:
        rows[_("σ of it: {gate}", gate=_first_gate(reading))] = reading.states[t][GATES[model.cell][0]]
    else:
        rows[_("tanh of it: {state}", state=formula("H_t"))] = reading.states[t]["H"]
    units = _("units 1 to {shown} of {all:,}", shown=min(UNITS, model.hidden_units), all=model.hidden_units)
    return html.table(["", units], [[name, html.strip(values[:UNITS], 2)] for name, values in rows.items()])


def _outcome(settings: Settings, state: State) -> tuple[Reading, int, np.ndarray, int | None]:
    """The reading, the step, its probabilities at the temperature, and its label if the model knows it."""
    reading = sources.with_steps(settings, state)
    t = sources.step_of(settings, reading.text)
    is_known = t < len(reading.text) and reading.ids[t] != UNKNOWN
    label = int(reading.ids[t]) if is_known else None
    return reading, t, softmax(reading.scores(t), settings.temperature), label


def _output(settings: Settings, state: State) -> str:
    reading, t, p, label = _outcome(settings, state)
    characters = reading.model.alphabet.characters
    if label is not None:
        sentence = _(
            "After “{text}” comes “{label}”. Softmax gave it {chance}, so the loss is {loss} nats.",
            text=ending(reading.text[:t]),
            label=visible(characters[label]),
            chance=percent(p[label]),
            loss=scores.loss_text(p[label]),
        )
    elif t < len(reading.text):
        sentence = _("The model never saw the next character, so it has no score and no loss.")
    else:
        sentence = _("The last step has no label yet. Each row has the loss if that character comes next.")
    in_training = _("Training always uses a temperature of 1.") if settings.temperature != 1 else ""
    slider = prefix_box.temperature_slider(settings)
    return (
        f'<div class="ck-row">{tape(reading.text, "at", t, TAPE)}{slider}</div>'
        + scores.softmax_table(characters, reading.scores(t), p, label)
        + html.notice(sentence, in_training)
    )


def _size(settings: Settings, state: State) -> str:
    model = sources.model_of(settings, state)
    if model.distinct_words is None:
        sentence = _("This model's file does not record how many words its text had.")
    else:
        sentence = ngettext(
            "{weight} has a column for each character: {weights:,} weights. With a column for the text's "
            "{count:,} word it would have {instead:,}.",
            "{weight} has a column for each character: {weights:,} weights. With a column for each of the "
            "text's {count:,} words it would have {instead:,}.",
            model.distinct_words,
            weight=formula("W_hq"),
            weights=model.weights["W_hq"].size,
            instead=model.hidden_units * model.distinct_words,
        )
    return sizes.characters_and_words(model.alphabet.characters, model.distinct_words) + html.notice(sentence)


def picture(settings: Settings, state: State) -> str:
    draw = {"network": _unrolled, "product": _product, "output": _output, "size": _size}[settings.part]
    return draw(settings, state)


@live(Settings, State)
def touched(settings: Settings, state: State, happened: Event) -> Reply:
    return board.reply(picture, settings, state, happened)


def show(settings: Settings, state: State) -> None:
    board.top_row(settings, state, touched, "part")
    board.show(picture, settings, state, touched)
    code = {
        "network": [board.step_code(settings, state), "rnn:unroll", "rnn:output"],
        "product": ["rnn:one_product"],
        "output": ["rnn:output", "sampling:softmax", "rnn:cross_entropy"],
        "size": ["rnn:one_hot", "rnn:output"],
    }
    show_the_code(*code[settings.part])


def _label(settings: Settings, state: State) -> tuple[str, float]:
    reading, _t, p, label = _outcome(settings, state)
    if label is None:
        raise InputError(_("This step has no label that the model knows. Choose an earlier step."))
    return visible(reading.model.alphabet.characters[label]), float(p[label])


VIEW = View(show, sidebar, notebooks.inside)
FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "parameters": lambda settings, state: sources.model_of(settings, state).parameter_count,
    "hidden_units": lambda settings, state: sources.model_of(settings, state).hidden_units,
    "alphabet": lambda settings, state: len(sources.model_of(settings, state).alphabet),
    "words": lambda settings, state: sources.model_of(settings, state).distinct_words or math.nan,
    "disagreement": lambda settings, state: terms_of(settings, state).disagreement,
    "label": lambda settings, state: _label(settings, state)[0],
    "label_probability": lambda settings, state: _label(settings, state)[1],
    "label_loss": lambda settings, state: scores.loss_of(_label(settings, state)[1]),
}
