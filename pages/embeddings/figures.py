"""Charts of finished vectors: the map and the sums."""

from collections.abc import Mapping

import numpy as np

from core.embeddings.projection import pca
from core.embeddings.vectors import Vectors

from ..common.charts import space as solid
from ..common.charts.figure import Axis, Figure, Panel, padded
from ..common.charts.series import CROSS, Series, arrow, dots, line, named, rings, shape, xy
from ..common.literal import in_chart
from ..common.palette import BLUE, GREY, ORANGE, PINK, faded
from .points import labelled_dots, pca_axes

TURNS = np.arange(30, 391, 12)  # once around, in degrees


def word_map(
    words: list[str],
    points: np.ndarray,
    colours: list[str],
    legend: Mapping[str, str],
    titles: list[str],
    near: list[int],
    false: list[int],
    pixels: tuple[int, int],
) -> Figure:
    """The first word is the one in focus. With three axes, the map turns as it plays."""
    if points.shape[1] == 3:
        places = solid.seen(solid.into_cube(points), TURNS)
        series = solid.stage([title.replace(" of variance", "") for title in titles], TURNS)
        panel, frames = solid.scene(""), [f"turned {turn - TURNS[0]}°" for turn in TURNS]
    else:
        x, y = (Axis(title, padded(values, 0.12)) for title, values in zip(titles, points.T, strict=True))
        places, series, panel, frames = points[None], [], Panel("", x, y), []

    out_and_back = [row for other in near for row in (0, other)]
    series += [
        line(*xy(places[:, out_and_back]), faded(GREY, 0.55), "true neighbours", width=1.2),
        *(dots([], [], colour, in_chart(name, 18)) for name, colour in legend.items()),
    ]
    if false:
        series.append(rings(*xy(places[:, false]), PINK, "only looks close", size=19))
    labelled = labelled_dots(words, places, colours, pixels, size=9 if len(words) < 150 else 6)
    focus = labelled.option["data"][0]
    focus |= {"symbolSize": 16, "label": focus.get("label", {}) | {"show": True, "fontWeight": 700}}
    return Figure([*series, labelled], [panel], frames)


def parallelogram(space: Vectors, corners: list[int], answer: int) -> Figure:
    """PCA of a, b, c and the best new word. The dotted outline is the exact parallelogram."""
    unit = space.unit(corners)
    axes = pca(unit)
    points = axes.project(unit)
    a, b, c, d = points
    landing = b - a + c
    looks = [
        {
            "itemStyle": {"color": ORANGE if row == answer else BLUE},
            "label": {"position": "top" if y > 0 else "bottom", "fontSize": 22},
        }
        for row, (_, y) in zip(corners, points, strict=True)
    ]
    series = [
        shape(*xy(np.array([a, b, landing, c, a])), faded(BLUE, 0.5), faded(BLUE, 0.06), dash="dotted"),
        arrow(a, b, BLUE),
        arrow(c, d, BLUE),
        _landing(landing),
        named(dots(*xy(points), BLUE, size=15), [in_chart(space.words[row]) for row in corners], looks),
    ]
    return Figure(series, [Panel("", *pca_axes(axes, np.vstack([points, landing])))])


def labelled_sum(
    space: Vectors, plus: list[int], minus: list[int], answers: list[int], pixels: tuple[int, int]
) -> Figure:
    """Any other sum: its terms, its nearest words and the point where it lands."""
    rows = list(dict.fromkeys([*answers[:1], *plus, *minus, *answers[1:]]))
    total = space.unit(plus).sum(axis=0) - space.unit(minus).sum(axis=0)
    everything = np.vstack([space.unit(rows), total / (np.linalg.norm(total) or 1)])
    axes = pca(everything)
    points = axes.project(everything)
    words, colours = [space.words[row] for row in rows], _role_colours(rows, plus + minus)
    series = [_landing(points[-1]), labelled_dots(words, points[:-1], colours, pixels, size=12)]
    return Figure(series, [Panel("", *pca_axes(axes, points))])


def _role_colours(rows: list[int], inputs: list[int]) -> list[str]:
    """The answer comes first."""
    return [ORANGE, *(BLUE if row in inputs else GREY for row in rows[1:])]


def _landing(point: np.ndarray) -> Series:
    return dots(*xy(point), ORANGE, "where the sum lands", size=16, symbol=CROSS)
