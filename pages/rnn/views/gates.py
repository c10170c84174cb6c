"""Gates: one unit of a gated cell in live numbers, and what happens when a gate is forced."""

from collections.abc import Callable
from dataclasses import replace

from core.i18n import _
from core.rnn.reading import Reading, moved

from ...frame.lab import View
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import percent
from ...widgets.palette import faded
from .. import gating, labels, notebooks, prefix_box, sources
from ..painting import GATE, likeliest, probability_bars, tape, two_guesses, visible
from ..pictures.cell import cell
from ..settings import Settings
from ..state import State
from . import board

TAPE = 31


def _step(settings: Settings, state: State) -> int:
    return sources.step_of(settings, sources.prefix_of(settings, state))


def sidebar(settings: Settings, state: State) -> None:
    model, length = sources.model_of(settings, state), len(sources.prefix_of(settings, state))
    controls.slider(settings, "unit", value=gating.unit(settings, model), low=1, high=model.hidden_units)
    controls.slider(settings, "at", value=_step(settings, state), low=1, high=length)


def _readings(settings: Settings, state: State) -> tuple[Reading, Reading]:
    """As learned, and as shown."""
    free = sources.with_steps(settings, state)
    return free, sources.reading(free.model, free.text, **gating.forced(settings, free.model))


def picture(settings: Settings, state: State) -> str:
    (free, shown), t = _readings(settings, state), _step(settings, state)
    model, characters = free.model, free.model.alphabet.characters
    gate, unit = gating.gate(settings, model), gating.unit(settings, model)
    values = shown.over_time(f"{gate}_gate")[:, unit - 1]
    before, after = free.probabilities(t), shown.probabilities(t)
    title = _(
        "The {gate} of {cell} unit {unit:,} at each character: gold is open. Click a character or a gate.",
        gate=labels.GATES[gate],
        cell=labels.CELLS[model.cell],
        unit=unit,
    )
    sentences = [_purpose(gate, values[t - 1]), _("Force it, and watch the next guess.")]
    guesses = html.heading(_("Next guess")) + probability_bars(characters, before, likeliest(before))
    if settings.force != "free":
        best = before.argmax()
        second = _("With the gate shut") if settings.force == "shut" else _("With the gate open")
        sentences = [
            _(
                "With every unit's {gate} held at {value:g} throughout, "
                "“{character}” goes from {before} to {after}.",
                gate=labels.GATES[gate],
                value=gating.FORCED[settings.force],
                character=visible(characters[best]),
                before=percent(before[best]),
                after=percent(after[best]),
            ),
            _("In all, {share} of the probability moves.", share=percent(moved(before, after))),
        ]
        guesses = two_guesses(characters, before, after, (_("Next guess"), second))
    return (
        html.small(_stand_in(settings, state), title)
        + tape(free.text, "at", t, TAPE, [faded(GATE, 0.85 * value) for value in values])
        + '<div class="ck-beside ck-cell">'
        + cell(model.cell, shown.states[t - 1], shown.states[t], unit - 1, free.text[t - 1], gate)
        + f'<div class="ck-forcing">{prefix_box.choices(settings, "force")}{guesses}</div></div>'
        + html.notice(*sentences, sources.unknown_characters(model, free.text))
    )


def _stand_in(settings: Settings, state: State) -> str:
    name = sources.stand_in(settings, state)
    if name is None:
        return ""
    sentence = _("The chosen model has no gates, so this is “{model}”.", model=labels.MODELS[name])
    return html.Html(f"<mark>{html.escaped(sentence)}</mark>")


def _purpose(gate: str, value: float) -> str:
    share = percent(value)
    return {
        "forget": _("Here the forget gate keeps {share} of the unit's old cell.", share=share),
        "input": _("Here the input gate lets {share} of the candidate into the unit's cell.", share=share),
        "output": _("Here the output gate lets {share} of tanh(C) into the hidden state.", share=share),
        "update": _("Here the update gate keeps {share} of the unit's old state.", share=share),
        "reset": _("Here the reset gate lets {share} of the past into the unit's candidate.", share=share),
    }[gate]


@live(Settings, State)
def touched(settings: Settings, state: State, happened: Event) -> Reply:
    return board.reply(picture, settings, state, happened)


def show(settings: Settings, state: State) -> None:
    board.top_row(settings, state, touched)
    board.show(picture, settings, state, touched)
    show_the_code("gated_cells:gate", board.step_code(settings, state))


def _in_gates(fact: Callable[[Settings, State], float]) -> Callable[[Settings, State], float]:
    """Whichever view is open, these facts are about the model that Gates shows."""
    return lambda settings, state: fact(replace(settings, view="gates"), state)


def _gate_value(settings: Settings, state: State) -> float:
    shown = _readings(settings, state)[1]
    values = shown.states[_step(settings, state)][f"{gating.gate(settings, shown.model)}_gate"]
    return float(values[gating.unit(settings, shown.model) - 1])


def _moved(settings: Settings, state: State) -> float:
    t = _step(settings, state)
    return moved(*(reading.probabilities(t) for reading in _readings(settings, state)))


VIEW = View(show, sidebar, notebooks.gates)
FACTS = {"gate_value": _in_gates(_gate_value), "gate_moved": _in_gates(_moved)}
