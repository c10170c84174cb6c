"""The picture of a sum of words."""

from dataclasses import dataclass

import numpy as np

from core.embeddings.arrows import Pair
from core.embeddings.projection import ladder, pca
from core.i18n import _

from ..widgets.palette import BLUE, GREY, ORANGE, faded
from ..widgets.plot_drawing import PAPER, Room, in_plot
from . import asking
from .named_dots import Names, Spec, coordinates, true_axes, whole_view
from .sources import load


@dataclass(frozen=True)
class SumPicture:
    rows: list[int]
    words: list[str]
    points: np.ndarray  # (words, 2)
    colours: list[str]
    landing: np.ndarray  # (2,): where the sum itself falls
    explained: np.ndarray
    pairs: tuple[Pair, ...]  # the question's two arrows, then the further ones

    def at(self, *rows: int) -> np.ndarray:
        return self.points[[self.rows.index(row) for row in rows]]


def sum_picture(asked: asking.Query, most_pairs: int) -> SumPicture:
    """An analogy is drawn with its arrows, and any other sum among the words nearest to it."""
    space, arrows = load(asked.source), asking.arrows(asked)
    plus, minus = ([space.row(word) for word in words] for words in (asked.plus, asked.minus))
    found = [space.row(word) for word, _score in asking.answers(asked)]
    landing = space.unit(plus).sum(axis=0) - space.unit(minus).sum(axis=0)
    if arrows is None:
        pairs: tuple[Pair, ...] = ()
        rows = list(dict.fromkeys([found[0], *plus, *minus, *found]))
        landing /= np.linalg.norm(landing) or 1
    else:
        pairs = (arrows.given, arrows.answered, *arrows.further[:most_pairs])
        rows = [row for pair in pairs for row in pair]
    unit = space.unit(rows)
    axes = ladder(unit[::2], unit[1::2]) if len(pairs) > 2 else pca(unit)
    colours = [ORANGE if row == found[0] else BLUE if row in plus + minus else GREY for row in rows]
    words, points = [space.words[row] for row in rows], axes.project(unit)
    return SumPicture(rows, words, points, colours, axes.project(landing), axes.explained, pairs)


def names(picture: SumPicture) -> Names:
    sizes = [15 if colour == GREY else 21 for colour in picture.colours]
    picks, lines = [str(row) for row in picture.rows], [picture.at(*pair) for pair in picture.pairs]
    return Names(picture.words, picture.points, sizes, picks, lines)


def figure(picture: SumPicture, room: Room | None = None) -> Spec:
    axes = [_("Along the blue arrows"), _("To part the pairs")] if len(picture.pairs) > 2 else ["PC1", "PC2"]
    titles = [
        in_plot(_("{axis} ({share:.0%} of the spread)", axis=axis, share=share), 80)
        for axis, share in zip(axes, picture.explained, strict=True)
    ]
    cross = {"symbol": "x-thin", "size": 13, "line": {"color": ORANGE, "width": 3}}
    landing = {
        "name": in_plot(_("where the sum lands")),
        "mode": "markers",
        "marker": cross,
        "hoverinfo": "skip",
    }
    sizes = [11 if colour == GREY else 15 for colour in picture.colours]
    dots = {
        "mode": "markers",
        "showlegend": False,
        "text": [in_plot(word) for word in picture.words],
        "customdata": picture.rows,
        "hoverinfo": "text",
        "marker": {
            "color": picture.colours,
            "size": sizes,
            "opacity": 1,
            "line": {"color": PAPER, "width": 1},
        },
    }
    data = [
        *_arrows(picture),
        coordinates(picture.landing[None]) | landing,
        coordinates(picture.points) | dots,
    ]
    drawn = np.vstack([picture.points, picture.landing])
    layout = {
        **true_axes(drawn, titles, one_scale=False),
        "annotations": names(picture).annotations(whole_view(drawn, one_scale=False, room=room)),
        "showlegend": True,
        "legend": {"itemclick": False, "itemdoubleclick": False},
    }
    return {"data": data, "layout": layout}


def _arrows(picture: SumPicture) -> list[Spec]:
    if not picture.pairs:
        return []
    (a, b), (c, _d) = (picture.at(*pair) for pair in picture.pairs[:2])
    shade = {
        "fill": "toself",
        "fillcolor": faded(BLUE, 0.07),
        "line": {"color": faded(BLUE, 0.5), "dash": "dot"},
    }
    traces = [
        coordinates(np.array([a, b, picture.landing, c, a])) | shade | {"mode": "lines", "showlegend": False}
    ]
    for place, pair in enumerate(picture.pairs):
        colour, width = (BLUE, 3.5) if place < 2 else (GREY, 2)
        head = {
            "symbol": "arrow",
            "angleref": "previous",
            "standoff": 7,
            "line": {"width": 0},
            "size": [0, 8 + 3 * width],
            "opacity": 1,
        }
        look = {"mode": "lines+markers", "line": {"color": colour, "width": width}, "marker": head}
        legend = {"name": in_plot(_("further pairs")), "showlegend": place == 2}
        traces.append(coordinates(picture.at(*pair)) | look | legend)
    return [trace | {"hoverinfo": "skip"} for trace in traces]
