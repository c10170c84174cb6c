"""A run played again: its loss, and the words on their way."""

from dataclasses import replace

import numpy as np

from core.i18n import _

from ...widgets.numerals import number
from ...widgets.palette import BLUE, GREY, ORANGE, PINK, faded
from ...widgets.plot_drawing import Change, Frame
from ..learning_state import Points, Replay
from ..named_dots import Names, true_axes, whole_view
from .diagrams import Part


def loss_curve(losses: Points) -> Part:
    x, y = np.transpose(losses)
    curve = {"x": x, "y": y, "mode": "lines", "line": {"color": PINK, "width": 3}}
    layout = {
        "xaxis": {"title": {"text": _("epoch")}, "range": [0, x[-1]]},
        "yaxis": {"title": {"text": _("loss for each guess")}, "range": [0, 1.08 * y.max()]},
    }
    return {"data": [{**curve, "hovertemplate": "%{y:.3f}<extra></extra>"}], "layout": layout}


def moving_words(replay: Replay, flattened: bool) -> Part:
    """`flattened` says that the plane is PCA's, and not the vectors' own two dimensions."""
    colours = [BLUE, ORANGE] * (len(replay.words) // 2) if replay.paired else BLUE
    dots = {"mode": "markers", "marker": {"color": colours, "size": 12}, "hoverinfo": "skip"}
    lines = {"mode": "lines", "line": {"color": faded(GREY, 0.6), "width": 1.5}, "hoverinfo": "skip"}
    at_the_end = _at(replay, -1, flattened)
    titles = ("PC1", "PC2") if flattened else ("", "")
    # Pairs take the whole width, which keeps parallel lines parallel.
    axes = true_axes(_extent(replay), titles, one_scale=not replay.paired)
    if not flattened:  # the vectors start at the origin, so the axes cross there
        axes = {name: axis | {"zeroline": True, "showline": False} for name, axis in axes.items()}
    layout = {**axes, "annotations": _names(replay), "showlegend": False}
    return {"data": [lines | at_the_end[0], dots | at_the_end[1]], "layout": layout}


def frames(replay: Replay, flattened: bool, loss_key: str, words_key: str) -> list[Frame]:
    names, made = _names(replay), []
    for moment, epoch in enumerate(replay.epochs):
        moved = [name | {"x": x, "y": y} for name, (x, y) in zip(names, replay.places[moment], strict=True)]
        changes = {
            loss_key: Change(first={0: sum(at <= epoch + 1e-3 for at, _loss in replay.losses)}),
            words_key: Change(traces=_at(replay, moment, flattened), layout={"annotations": moved}),
        }
        made.append(Frame(changes, label=_("epoch {epoch}", epoch=number(epoch, 3))))
    return made


def _extent(replay: Replay) -> np.ndarray:
    """The points that the picture must hold. Pairs get room at both sides for their names."""
    points = np.concatenate(replay.places)
    return points * [1.6, 1] if replay.paired else points


def _names(replay: Replay) -> list[Part]:
    """Placed so that they are clear of each other at the end, even in the low picture of a projector."""
    points = np.array(replay.places[-1])
    lines = list(points.reshape(-1, 2, 2)) if replay.paired else []
    names = Names(replay.words, points, [16] * len(points), lines=lines)
    view = whole_view(_extent(replay), one_scale=not replay.paired)
    return names.annotations(replace(view, width=0.6 * view.width, height=0.6 * view.height, font=16))


def _at(replay: Replay, moment: int, flattened: bool) -> dict[int, Part]:
    """The lines and the dots. Lines join the pairs or, in a plane of their own, draw the vectors."""
    points = np.array(replay.places[moment])
    joined = np.empty((0, 2))
    if replay.paired:
        joined = np.insert(points, range(2, len(points), 2), np.nan, axis=0)
    elif not flattened:
        joined = np.insert(points, range(len(points)), 0, axis=0)
    return {trace: {"x": part[:, 0], "y": part[:, 1]} for trace, part in enumerate((joined, points))}
