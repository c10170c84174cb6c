"""The embeddings lab's charts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.embeddings.projection import Axes, pca
from core.embeddings.reviews import BLAME, PRAISE
from core.embeddings.vectors import Vectors

from ..common.literal import in_chart
from ..common.palette import BLUE, GREEN, GREY, ORANGE, PINK, faded
from ..common.plots import Spec, axis, dots, figure, line, padded, playable, short, xy

SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}


def place_labels(
    words: Sequence[str], points: np.ndarray, pixels: tuple[int, int]
) -> tuple[list[str], list[str]]:
    """Each word's label and side. A word with no free side gets none; earlier words choose first."""
    at = (points[:, :2] - points[:, :2].min(axis=0)) / (np.ptp(points[:, :2], axis=0) + 1e-12) * pixels
    # Boxes of (x, y, half width, half height): first the points themselves, then the labels.
    boxes = np.vstack([np.column_stack([at, np.full((len(at), 2), 1.0)]), np.zeros((len(at), 4))])
    taken, labels, sides = len(at), [], []
    for number, (word, point) in enumerate(zip(words, at, strict=True)):
        text = in_chart(word, 20)
        half = np.array([sum(7.5 if ord(letter) > 0x2E80 else 3.8 for letter in text) + 1, 7.5])
        centres = point + np.array(list(SIDES.values())) * (half + 5)
        clear = (np.abs(centres[:, None] - boxes[:taken, :2]) >= boxes[:taken, 2:] + half).any(axis=2)
        free = (
            clear.all(axis=1) if clear.all(axis=1).any() or len(at) > 100 else clear[:, len(at) :].all(axis=1)
        )
        shown = free.any() or number == 0
        labels.append(text if shown else "")
        sides.append(list(SIDES)[free.argmax()])
        if shown:
            boxes[taken], taken = (*centres[free.argmax()], *half), taken + 1
    return labels, sides


def labelled_dots(
    words: Sequence[str],
    points: np.ndarray,
    colours: object,
    pixels: tuple[int, int],
    panel: int = 1,
    **style: Any,
) -> Spec:
    labels, sides = place_labels(words, points, pixels)
    trace = dots(points[:, 0], points[:, 1], colours, "", panel, **({"size": 9} | style))
    hover = [in_chart(word, 80) for word in words]
    return trace | {
        "mode": "markers+text",
        "text": labels,
        "textposition": sides,
        "hovertext": hover,
        "hoverinfo": "text",
        "cliponaxis": False,
    }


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
    return figure(data, [("", *_pca_axes(axes, np.vstack([points, landing])))])


def _pca_axes(axes: Axes, points: np.ndarray) -> tuple[Spec, Spec]:
    x, y = (
        axis(f"PC{i + 1} ({axes.explained[i]:.0%} of variance)", range=padded(points[:, i], 0.15))
        for i in range(2)
    )
    return x, y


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


LOSS_PANEL = ("Loss", axis("epoch"), axis("nats per prediction"))


def loss(history: list[tuple[float, float]]) -> Spec:
    return figure([_loss_line(history)], [LOSS_PANEL])


def _loss_line(history: list[tuple[float, float]]) -> Spec:
    return line(*xy(short(history[:: len(history) // 300 + 1])), ORANGE)


def replay(
    history: list[tuple[float, float]],
    words: list[str],
    snapshots: dict[str, np.ndarray],
    colours: list[str],
    stacked: bool,
) -> Spec:
    """Every snapshot is drawn on the axes of the last, so that only the words move."""
    *_, last = snapshots.values()
    axes = pca(last)
    places = {
        epoch: short((matrix - matrix.mean(axis=0)) @ axes.directions.T)
        for epoch, matrix in snapshots.items()
    }
    *_, final = places.values()
    x, y = _pca_axes(axes, final)
    spec = figure(
        [_loss_line(history), labelled_dots(words, final, colours, (300, 250) if stacked else (480, 150), 2)],
        [LOSS_PANEL, ("The words move", x, y)],
        stacked,
    )
    if not stacked:
        spec["layout"]["xaxis"]["domain"], spec["layout"]["xaxis2"]["domain"] = [0, 0.25], [0.32, 1]
        spec["layout"]["annotations"][1]["x"] = 0.32
    frames = {
        epoch: [{"x": short(points[:, 0]), "y": short(points[:, 1])}] for epoch, points in places.items()
    }
    return playable(spec, frames, [1], "epoch ")


def geometries(layers: Mapping[str, Vectors], cosines: Mapping[str, float], stacked: bool) -> Spec:
    data, panels = [], []
    for panel, (name, layer) in enumerate(layers.items(), start=1):
        points = layer.matrix[[layer.row(word) for word in PRAISE + BLAME]]
        axes = pca(points)
        flat = short(axes.project(points))
        praise, blame = np.split(flat, 2)
        pair = np.array([praise[0], blame[0]])
        for words, own, colour, symbol, label in (
            (PRAISE, praise, BLUE, "circle", "praise"),
            (BLAME, blame, ORANGE, "diamond", "blame"),
        ):
            trace = dots(*xy(own), faded(colour, 0.75), label * (panel == 1), panel, size=9, symbol=symbol)
            data.append(trace | {"hovertext": words, "hoverinfo": "text"})
        named = {
            "mode": "lines+markers+text",
            "text": ["<b>good</b>", "<b>bad</b>"],
            "textposition": ["top center", "bottom center"],
            "cliponaxis": False,
        }
        data.append(
            line(*xy(pair), GREY, panel=panel, width=1.5)
            | named
            | {"marker": {"color": [BLUE, ORANGE], "symbol": ["circle", "diamond"], "size": 15}}
        )
        span = padded(flat, 0.12)
        x, y = (
            axis(f"PC{i + 1} ({axes.explained[i]:.0%})", range=span, showticklabels=False) for i in range(2)
        )
        panels.append((f"{name}: cos = {cosines[name]:+.2f}".replace("-", "−"), x, y))
    return figure(data, panels, stacked, gap=0.05)


def learning_curves(curves: Mapping[str, list[float]]) -> Spec:
    styles = ((GREY, "solid"), (GREEN, "dot"), (GREEN, "solid"))
    data = [
        line(np.arange(len(curve)), short(curve), colour, name, dash=dash, width=3)
        for (name, curve), (colour, dash) in zip(curves.items(), styles, strict=True)
    ]
    return figure(
        data,
        [
            (
                "",
                axis("training step"),
                axis("accuracy on held-out reviews", tickformat=".0%", range=[0.4, 1.02]),
            )
        ],
    )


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
    return figure(data, [("", *_pca_axes(axes, points))])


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
