"""Memory: how far back the gradient reaches, what a wipe loses, and what the state holds."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.i18n import _, ngettext
from core.rnn.reading import moved, wiped
from core.rnn.storage import bundled_model

from ...frame.lab import View
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import fixed, number, percent
from ...widgets.palette import BLUE, GREEN, ORANGE, faded, signed
from ...widgets.plot import plot
from ...widgets.words import notice, small
from .. import labels, notebooks, prefix_box, remembering, sources
from ..painting import INPUT, painted, tape, two_guesses, visible
from ..pictures.memory import Curve, gradient_figure, heat_map
from ..remembering import SHOWN
from ..settings import Settings
from ..state import State
from . import board

TAPE = 62


def sidebar(settings: Settings, state: State) -> None:
    reading = sources.reading_of(settings, state)
    if reading.text and settings.memory_topic == "wipe":
        after = remembering.wipe_after(settings, reading.text)
        controls.slider(settings, "wipe", value=after, low=1, high=len(reading.text))
    if reading.text and settings.memory_topic == "units":
        unit = remembering.unit(settings, reading)
        controls.slider(settings, "unit", value=unit, low=1, high=reading.model.hidden_units)


def _twins(settings: Settings, state: State) -> list[np.ndarray]:
    text = remembering.text_for_twins(settings, state)
    return [remembering.gradient_sizes(bundled_model(name), text) for name in sources.TWINS]


def _size(value: float) -> str:
    """As the chart's axis writes it."""
    if not 0 < value < 0.01:
        return number(value, 2)
    digits, exponent = f"{value:.1e}".split("e")
    return html.Html(f"{digits}&nbsp;×&nbsp;10<sup>{fixed(int(exponent), 0)}</sup>")


def _gradient(settings: Settings, state: State) -> None:
    model, text = sources.model_of(settings, state), sources.prefix_of(settings, state)
    if not text:
        notice(sources.EMPTY)
        return
    plain, gated = _twins(settings, state)
    names = [labels.MODELS[name] for name in sources.TWINS]
    curves = [Curve(names[0], plain, ORANGE), Curve(names[1], gated, BLUE)]
    notes = [_("The gradient is how much the loss depends on an earlier state, scaled to start at 1.")]
    of_chosen = ""
    if not remembering.is_a_twin(model):
        sizes = remembering.gradient_sizes(model, text)
        of_chosen = _("At the start of your prefix, the green line is at {size}.", size=_size(sizes[-1]))
        name = _("{model}, on your prefix", model=labels.MODELS[settings.model])
        curves.append(Curve(name, sizes, GREEN))
        notes.append(
            _("The two Shakespeare models read a passage of Hamlet, chosen because they differ on it.")
        )
    elif text == sources.HAMLET:
        notes.append(_("This passage was chosen because the two differ on it; try your own."))
    alt = _("The gradient's size against distance, for a plain RNN and an LSTM")
    plot(gradient_figure(curves), "gradient", alt, zoom=text + settings.model)
    distance = len(plain) - 1
    notice(
        ngettext(
            "{count:,} character back, the gradient is {plain} times its first size in Shakespeare's plain "
            "RNN, and {gated} times in the LSTM that learned the same text.",
            "{count:,} characters back, the gradient is {plain} times its first size in Shakespeare's plain "
            "RNN, and {gated} times in the LSTM that learned the same text.",
            distance,
            plain=_size(plain[-1]),
            gated=_size(gated[-1]),
        ),
        of_chosen,
        sources.unknown_characters(model, text),
    )
    small(*notes)


def _wipe(settings: Settings, state: State) -> str:
    reading = sources.with_steps(settings, state)
    text, characters = reading.text, reading.model.alphabet.characters
    cut, shares = remembering.wipe_after(settings, text), remembering.influences(reading.model, text)
    before, after = reading.probabilities(), wiped(reading, cut)
    best = before.argmax()
    shades = [faded(INPUT, 0.8 * share / (shares.max() or 1)) for share in shares]
    return (
        html.small(
            _("Click a character to wipe the state after it. Green is its influence on the next guess.")
        )
        + f'<div class="ck-wipe">{tape(text, "wipe", cut, TAPE, shades)}'
        + two_guesses(characters, before, after, (_("With its memory"), _("After the wipe")))
        + "</div>"
        + html.notice(
            _(
                "With the state wiped after character {cut:,} of {length:,}, "
                "“{character}” goes from {before} to {after}.",
                cut=cut,
                length=len(text),
                character=visible(characters[best]),
                before=percent(before[best]),
                after=percent(after[best]),
            ),
            sources.unknown_characters(reading.model, text),
        )
    )


def _units(settings: Settings, state: State) -> str:
    reading = sources.with_steps(settings, state)
    text, H = reading.text[-SHOWN:], reading.over_time("H")[-SHOWN:]
    unit, units = remembering.unit(settings, reading), remembering.units_shown(settings, reading)
    values = H[:, unit - 1]
    title = _(
        "The hidden state after each character: {shown} of its {all:,} units, orange for +1 and blue for −1. "
        "Click a row.",
        shown=len(units),
        all=H.shape[1],
    )
    is_cut = len(reading.text) > SHOWN
    return (
        html.small(title, _("The last {count} characters are shown.", count=SHOWN) if is_cut else "")
        + heat_map(text, H, units, unit)
        + f'<p class="ck-text ck-brief">{painted(text, map(signed, values))}</p>'
        + html.notice(
            _(
                "Here unit {unit:,} is highest after “{top}” ({high}) and lowest after “{bottom}” ({low}).",
                unit=unit,
                top=visible(text[values.argmax()]),
                high=fixed(values.max()),
                bottom=visible(text[values.argmin()]),
                low=fixed(values.min()),
            ),
            sources.unknown_characters(reading.model, reading.text),
        )
    )


def picture(settings: Settings, state: State) -> str:
    return _wipe(settings, state) if settings.memory_topic == "wipe" else _units(settings, state)


@live(Settings, State)
def touched(settings: Settings, state: State, happened: Event) -> Reply:
    return board.reply(picture, settings, state, happened)


def show(settings: Settings, state: State) -> None:
    shown = replace(settings, topic=settings.memory_topic)
    if shown.topic == "gradient":
        board.top_row(settings, state, prefix_box.typed, "topic", shown)
        _gradient(settings, state)
        show_the_code("rnn:rnn_step_back", "gated_cells:lstm_step_back")
    else:
        board.top_row(settings, state, touched, "topic", shown)
        board.show(picture, settings, state, touched)
        show_the_code(board.step_code(settings, state), "rnn:unroll")


def _moved(settings: Settings, state: State) -> float:
    reading = sources.with_steps(settings, state)
    return moved(reading.probabilities(), wiped(reading, remembering.wipe_after(settings, reading.text)))


def _recent_influence(settings: Settings, state: State) -> float:
    reading = sources.with_steps(settings, state)
    return float(remembering.influences(reading.model, reading.text)[-10:].sum())


VIEW = View(show, sidebar, notebooks.memory)
FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "moved": _moved,
    "wiped": lambda settings, state: remembering.wipe_after(
        settings, sources.with_steps(settings, state).text
    ),
    "recent_influence": _recent_influence,
    "distance": lambda settings, state: len(remembering.text_for_twins(settings, state)),
    "rnn_gradient": lambda settings, state: float(_twins(settings, state)[0][-1]),
    "lstm_gradient": lambda settings, state: float(_twins(settings, state)[1][-1]),
}
