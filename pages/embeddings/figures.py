"""Charts of finished vectors: the map and the sums."""

from collections.abc import Mapping

import numpy as np

from core.embeddings.projection import pca
from core.embeddings.vectors import Vectors

from ..common.literal import in_chart
from ..common.palette import BLUE, GREY, ORANGE, PINK, faded
from ..common.plots import Spec, axis, dots, figure, line, padded, short, xy
from .points import labelled_dots, pca_axes, place_labels


def word_map(
    words: list[str],
    points: np.ndarray,
    colours: list[str],
    legend: Mapping[str, str],
    titles: list[str],
    near: list[int],
    false: list[int],
    pixels: tuple[int, int],
) -> Spec:
    """The first word is the one in focus."""
    sizes = [16] + [9 if len(words) < 150 else 6] * (len(words) - 1)
    trace = labelled_dots(words, short(points), colours, pixels, size=sizes, opacity=1)
    trace["text"][0] = f"<b>{trace['text'][0]}</b>"
    if points.shape[1] == 3:
        return _solid_map(words, points, colours, titles)
    spokes = np.array([point for row in near for point in (points[0], points[row], [np.nan] * 2)]).reshape(
        -1, 2
    )
    data = [
        trace | {"customdata": list(range(len(words))), "unselected": {"marker": {"opacity": 1}}},
        line(*xy(spokes), faded(GREY, 0.55), "true neighbours", width=1.2)
        | {"hoverinfo": "skip", "zorder": -1},
        *(dots([None], [None], colour, in_chart(name, 18)) for name, colour in legend.items()),
    ]
    if false:
        data.append(
            dots(
                *xy(points[false]), PINK, "only looks close", size=19, symbol="circle-open", line={"width": 2}
            )
            | {"hoverinfo": "skip"}
        )
    x, y = (axis(title, range=padded(values, 0.12)) for title, values in zip(titles, points.T, strict=True))
    return figure(data, [("", x, y)])


def _solid_map(words: list[str], points: np.ndarray, colours: list[str], titles: list[str]) -> Spec:
    # Only the labels that have room from the opening point of view, which looks along y.
    labels, sides = place_labels(words, points[:, [0, 2]], (300, 170))
    trace = {
        "type": "scatter3d",
        "mode": "markers+text",
        **dict(zip("xyz", short(points.T), strict=True)),
        "text": labels,
        "textposition": sides,
        "hovertext": [in_chart(word, 80) for word in words],
        "hoverinfo": "text",
        "marker": {"color": colours, "size": 5},
    }
    scene: Spec = {
        f"{name}axis": {"title": {"text": title.replace(" of variance", "")}, "showticklabels": False}
        for name, title in zip("xyz", titles, strict=True)
    }
    scene |= {
        "aspectratio": {"x": 1.6, "y": 1, "z": 1},
        "camera": {"eye": {"x": 0.45, "y": -2.25, "z": 0.45}},
    }
    return {"data": [trace], "layout": {"scene": scene, "margin": dict.fromkeys("lrtb", 0)}}


def parallelogram(space: Vectors, corners: list[int], answer: int) -> Spec:
    """PCA of a, b, c and the best new word. The dotted outline is the exact parallelogram."""
    unit = space.unit(corners)
    axes = pca(unit)
    points = axes.project(unit)
    a, b, c, d = points
    landing = b - a + c
    outline = line(*xy(np.array([a, b, landing, c, a])), faded(BLUE, 0.5), dash="dot", width=1.5)
    named = dots(*xy(points), [ORANGE if row == answer else BLUE for row in corners], size=15, opacity=1) | {
        "mode": "markers+text",
        "text": [in_chart(space.words[row]) for row in corners],
        "textposition": ["top center" if y > 0 else "bottom center" for _, y in points],
        "textfont": {"size": 22},
        "cliponaxis": False,
    }
    shaded = outline | {"fill": "toself", "fillcolor": faded(BLUE, 0.06)}
    data = [shaded, _arrow(a, b), _arrow(c, d), _landing(landing), named]
    return figure(data, [("", *pca_axes(axes, np.vstack([points, landing])))])


def _arrow(start: np.ndarray, end: np.ndarray) -> Spec:
    head = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": [0, 16],
        "standoff": 8,
        "color": BLUE,
        "opacity": 1,
    }
    return line(*xy(np.array([start, end])), BLUE) | {
        "mode": "lines+markers",
        "marker": head,
        "hoverinfo": "skip",
    }


def labelled_sum(
    space: Vectors, plus: list[int], minus: list[int], answers: list[int], pixels: tuple[int, int]
) -> Spec:
    """Any other sum: its terms, its nearest words and the point where it lands."""
    rows = list(dict.fromkeys([*answers[:1], *plus, *minus, *answers[1:]]))
    total = space.unit(plus).sum(axis=0) - space.unit(minus).sum(axis=0)
    everything = np.vstack([space.unit(rows), total / (np.linalg.norm(total) or 1)])
    axes = pca(everything)
    points = axes.project(everything)
    data = [
        _landing(points[-1]),
        labelled_dots(
            [space.words[row] for row in rows],
            points[:-1],
            _role_colours(rows, plus + minus),
            pixels,
            size=12,
        ),
    ]
    return figure(data, [("", *pca_axes(axes, points))])


def _role_colours(rows: list[int], inputs: list[int]) -> list[str]:
    """The answer comes first."""
    return [ORANGE, *(BLUE if row in inputs else GREY for row in rows[1:])]


def _landing(point: np.ndarray) -> Spec:
    return dots(
        *xy(point),
        ORANGE,
        "where the sum lands",
        size=15,
        symbol="x-thin",
        line={"width": 3, "color": ORANGE},
    )
