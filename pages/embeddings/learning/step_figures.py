"""One step of word2vec: the network, and the arrows in the plane."""

import numpy as np

from core.embeddings.one_step import Step
from core.i18n import _

from ...runtime.live import View
from ...widgets.literal import shortened
from ...widgets.numerals import fixed
from ...widgets.palette import BLUE, GREEN, GREY, ORANGE, faded
from ...widgets.plot_drawing import INK, PAPER, in_plot
from ..named_dots import Names
from .diagrams import Part, arrow, column, diagram, edges, neurons, note, short

INPUT, TRUE, NOISE = BLUE, GREEN, ORANGE
HEADING = -0.12


def network(step: Step) -> Part:
    count = len(step.words)
    inputs, hidden, outputs = column(0.19, count), column(0.39, 2, 0.36, 0.64), column(0.59, count)
    roles = _roles(step)
    traces = [edges(inputs, hidden), edges(hidden, outputs)]
    traces.append(edges([inputs[word] for word in step.inputs], hidden, INPUT, 3))
    traces += [edges(hidden, [outputs[word]], colour, 3) for word, colour in roles.items()]

    size, x = min(26, 250 / count), np.bincount(step.inputs, minlength=count)
    lit = [faded(INPUT, 0.35) if times else PAPER for times in x]
    traces += neurons(inputs, [str(times) for times in x], lit, size)
    traces += neurons(hidden, [short(value) for value in step.h], [faded(INPUT, 0.25)] * 2, 50)
    traces += neurons(
        outputs, [""] * count, [roles.get(word, PAPER) for word in range(count)], size, "diamond"
    )

    middle = _("h = mean") if len(step.inputs) > 1 else "h"
    notes = [
        note((0.15, HEADING), in_plot(_("input"))),
        note((0.29, HEADING), "<b>W</b>"),
        note((0.39, 0.17), in_plot(middle), bgcolor=PAPER),
        note((0.49, HEADING), "<b>C</b>"),
        note((1, HEADING), in_plot(_("chance → aim")), xanchor="right"),
    ]
    for word, name in enumerate(step.words):
        name = in_plot(name, 10)
        notes.append(note(inputs[word], name, INK if x[word] else GREY, xanchor="right", xshift=-16))
        if step.outputs.count(word) > 1:
            name += f" ×{step.outputs.count(word)}"
        notes.append(note(outputs[word], name, INK if word in roles else GREY, xanchor="left", xshift=20))
        if word in roles:
            aim = int(word == step.outputs[0])
            verdict = f"<b>{chance(step.chances[step.outputs.index(word)])} → {aim}</b>"
            notes.append(note((1, outputs[word][1]), verdict, roles[word], xanchor="right"))
    return diagram(traces, notes, top=-0.18)


def plane(step: Step) -> Part:
    """Each arrow is minus the gradient. The step goes a share α of the way along it."""
    others = [word for word in range(len(step.words)) if word not in step.inputs]
    inputs, true, noise = sorted(set(step.inputs)), step.outputs[:1], sorted(set(step.outputs[1:]))
    W = step.W, (step.next_W - step.W) / step.rate
    C = step.C, (step.next_C - step.C) / step.rate
    direction = {"x": [0, step.h[0]], "y": [0, step.h[1]], "mode": "lines", "hoverinfo": "skip"}
    traces = [
        {**direction, "line": {"color": INPUT, "width": 1.5, "dash": "dot"}, "name": "h"},
        _words(step, step.W, others, faded(GREY, 0.7), "circle", ""),
        _words(step, step.W, inputs, INPUT, "circle", _("input")),
        _words(step, step.C, true, TRUE, "diamond", _("true word")),
        _words(step, step.C, noise, NOISE, "diamond", _("noise")),
    ]
    moves = [
        (rows[word], rows[word] + pulls[word], colour)
        for (rows, pulls), words, colour in ((W, inputs, INPUT), (C, true, TRUE), (C, noise, NOISE))
        for word in words
    ]
    arrows = [arrow(tuple(start), tuple(tip), colour) for start, tip, colour in moves]
    # The frame grows in steps, so that it seldom moves between two steps.
    furthest = np.abs([*step.W, *step.C, *(tip for _start, tip, _colour in moves)]).max()
    reach = np.ceil(4 * furthest + 0.6) / 4
    axis = {"range": [-reach, reach], "zeroline": True, "showgrid": False, "dtick": np.ceil(reach / 3)}
    lines = np.array([(start, tip) for start, tip, _colour in moves])
    words = [shortened(step.words[word], 14) for word in inputs + true + noise]
    smallest = View(-1.5 * reach, 1.5 * reach, -reach, reach, 450, 300, 16)  # on a projector, with a lesson
    notes = arrows + Names(words, lines[:, 0], [17] * len(words), lines=list(lines)).annotations(smallest)
    layout = {"xaxis": axis, "yaxis": {**axis, "scaleanchor": "x"}, "annotations": notes, "showlegend": True}
    return {"data": traces, "layout": layout}


def chance(value: float) -> str:
    """With enough places that it does not read 0 or 1."""
    places = next((places for places in range(2, 9) if 0 < round(value, places) < 1), 9)
    return fixed(value, places)


def _roles(step: Step) -> dict[int, str]:
    return {step.outputs[0]: TRUE, **dict.fromkeys(step.outputs[1:], NOISE)}


def _words(step: Step, rows: np.ndarray, words: list[int], colour: str, symbol: str, role: str) -> Part:
    return {
        "x": rows[words, 0],
        "y": rows[words, 1],
        "text": [in_plot(step.words[word], 14) for word in words],
        "mode": "markers",
        "marker": {"color": colour, "size": 14 if role else 9, "symbol": symbol},
        "name": in_plot(role),
        "showlegend": bool(role),
        "hovertemplate": "%{text} (%{x:.2f}, %{y:.2f})<extra></extra>",
    }
