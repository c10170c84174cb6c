"""The embedding layer drawn as neurons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.embeddings.layer import LayerTrial
from core.i18n import _

from ...widgets.palette import BLUE, GOLD, GREEN, GREY, ORANGE, PINK, faded, signed
from ...widgets.plot_drawing import INK, PAPER, in_plot
from .diagrams import Part, Point, arrow, column, diagram, edges, neurons, note, short

COLUMNS = 5  # of W, that are drawn
INPUTS, SUMS, HEADING, NEURON = 0.24, 0.56, -0.15, 48


@dataclass(frozen=True)
class Excerpt:
    """A few neighbouring rows of a table."""

    rows: range
    words: Sequence[str]
    tokens: Sequence[int]
    place: int  # of the word in focus


def forward(trial: LayerTrial, excerpt: Excerpt, relu: bool) -> Part:
    weights = trial.lookup[:COLUMNS]
    scale = float(np.abs(weights).max()) or 1.0
    inputs, sums = column(INPUTS, len(excerpt.words)), column(SUMS, len(weights), 0.04, 0.96)
    traces, notes = _inputs(excerpt, inputs, sums)
    for end, weight in zip(sums, weights, strict=True):
        width = 1.5 + 5 * abs(weight) / scale
        traces.append(edges([inputs[excerpt.place]], [end], ORANGE if weight > 0 else BLUE, width))
        notes.append(_on_edge(inputs[excerpt.place], end, weight))
    notes += [note((0.42, HEADING), "<b>W</b>"), note((SUMS, HEADING), "<b>x W</b>")]

    changed = trial.b is not None or relu
    if changed:
        traces += [edges([(SUMS, y)], [(0.79, y)], GREY, 2) for _x, y in sums]
        notes += _bias_and_activation(trial, relu, sums)
    traces += _input_neurons(excerpt, inputs) + _valued(SUMS, sums, weights, scale)
    if changed:
        traces += _valued(0.79, sums, trial.output[:COLUMNS], scale)

    lookup = 0.95 if changed else 0.86
    traces += _valued(lookup, sums, weights, scale, "square")
    notes.append(note((lookup, HEADING), f"<b>W[{excerpt.tokens[excerpt.place]}]</b>"))
    for (_x, y), output, weight in zip(sums, trial.output, weights, strict=False):
        sign, colour = ("=", GREEN) if output == weight else ("≠", PINK)
        notes.append(note((0.87 if changed else 0.71, y), f"<b>{sign}</b>", colour, 30))
    return diagram(traces, notes, top=-0.2, left=-0.12)


def backward(trial: LayerTrial, excerpt: Excerpt) -> Part:
    errors, gradient = trial.d_product[:COLUMNS], trial.gradient[excerpt.place, :COLUMNS]
    inputs, sums = column(INPUTS, len(excerpt.words)), column(0.66, len(errors), 0.04, 0.96)
    traces, notes = _inputs(excerpt, inputs, sums)
    start, loss = inputs[excerpt.place], (0.9, 0.5)
    for end, error, value in zip(sums, errors, gradient, strict=True):
        if error:
            notes.append(arrow(loss, end, PINK, 2, standoff=NEURON / 2, startstandoff=32))
        if value:
            notes.append(arrow(end, start, PINK, 2.5, standoff=30, startstandoff=NEURON / 2))
    notes += [_on_edge(start, end, value) for end, value in zip(sums, gradient, strict=True)]
    notes += [note((0.47, HEADING), "<b>∂loss/∂W</b>", PINK), note((0.72, HEADING), "∂loss/∂(x W)")]
    traces += _input_neurons(excerpt, inputs)
    traces += neurons(sums, [short(error) for error in errors], [faded(PINK, 0.2)] * len(sums), NEURON)
    traces += neurons([loss], [in_plot(_("loss"))], [faded(PINK, 0.5)], 56, "square")
    return diagram(traces, notes, top=-0.2, left=-0.12)


def _inputs(excerpt: Excerpt, inputs: list[Point], sums: list[Point]) -> tuple[list[Part], list[Part]]:
    notes = [note((INPUTS, HEADING), in_plot(_("one-hot x")), xanchor="right", xshift=16)]
    for place, (word, token) in enumerate(zip(excerpt.words, excerpt.tokens, strict=True)):
        text = in_plot(word, 14)
        if place == excerpt.place:
            text = f"<b>{text}</b>"
        text += f' <span style="color:{GREY}">{token}</span>'
        pick = {"captureevents": True, "name": str(excerpt.rows[place])}
        notes.append(note(inputs[place], text, INK, 17, xanchor="right", xshift=-20, **pick))
    return [edges(inputs, sums)], notes


def _input_neurons(excerpt: Excerpt, inputs: list[Point]) -> list[Part]:
    texts, colours = ["0"] * len(inputs), [PAPER] * len(inputs)
    texts[excerpt.place], colours[excerpt.place] = "<b>1</b>", faded(GOLD, 0.8)
    return neurons(inputs, texts, colours, 30, picks=excerpt.rows)


def _valued(
    x: float, level_with: list[Point], values: np.ndarray, scale: float, symbol: str = "circle"
) -> list[Part]:
    places = [(x, y) for _x, y in level_with]
    colours = [signed(0.6 * np.clip(value / scale, -1, 1)) for value in values]
    return neurons(places, [short(value) for value in values], colours, NEURON, symbol)


def _on_edge(start: Point, end: Point, value: float) -> Part:
    x, y = 0.4 * np.array(start) + 0.6 * np.array(end)
    return note((x, y), short(value), bgcolor=PAPER)


def _bias_and_activation(trial: LayerTrial, relu: bool, sums: list[Point]) -> list[Part]:
    box: Part = {"bgcolor": PAPER, "bordercolor": PINK, "borderpad": 3}
    notes = [note((0.79, HEADING), "<b>h</b>")]
    if trial.b is not None:
        x = 0.64 if relu else 0.675
        notes.append(note((x, HEADING), "<b>+ b</b>", PINK))
        for (_x, y), bias in zip(sums, trial.b, strict=False):
            notes.append(note((x, y), f"{bias:+g}".replace("-", "−"), **box))
    if relu:
        x = 0.675 if trial.b is None else 0.71
        notes.append(note((x, HEADING), "<b>φ</b>", PINK))
        notes += [note((x, y), "ReLU", **box) for _x, y in sums]
    return notes
