"""Draw Home's three pictures from the labs' own computations.

python -m scripts.draw_pictures
"""

import numpy as np

from core.embeddings.projection import pca
from core.embeddings.vectors import bundled_vectors
from core.machine import ASSETS
from core.regression.bowl import Bowl
from core.regression.datasets import Recipe, generate
from core.regression.descent import descend
from core.regression.solve import fit
from core.rnn.storage import bundled_model

BOARD, CHALK, BLUE, ORANGE = "#22423c", "#f4f1e8", "#7cc0ff", "#ff9d57"


def polyline(points: np.ndarray, colour: str, width: float, more: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linejoin="round" {more}/>'
    )


def dot(point: np.ndarray, colour: str, radius: float) -> str:
    return f'<circle cx="{point[0]:.1f}" cy="{point[1]:.1f}" r="{radius}" fill="{colour}"/>'


def label(x: float, y: float, text: str, colour: str = CHALK, size: int = 20, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" font-size="{size}" '
        f'text-anchor="{anchor}">{text}</text>'
    )


def regression() -> list[str]:
    bowl = Bowl(fit(generate(Recipe())[0], "y", ["x1"]), standardise=False)
    values, axes = np.linalg.eigh(bowl.H)
    path = (descend(bowl, rate=0.9 * bowl.largest_stable_rate).path[:60] - bowl.minimum()) @ axes
    centre = np.array([270, 100])
    path = centre + path / path[0] * [-235, 80]
    turn = np.linspace(0, 2 * np.pi, 80)
    ring = np.column_stack([np.cos(turn), np.sin(turn) * np.sqrt(values[0] / values[1]) * 1.6])
    rings = [polyline(centre + size * ring, BLUE, 1.2, 'opacity=".5"') for size in (35, 80, 135, 200, 275)]
    return [
        *rings,
        polyline(path, ORANGE, 2.2),
        *(dot(point, ORANGE, 3) for point in path),
        dot(centre, BLUE, 7),
    ]


def embeddings() -> list[str]:
    vectors = bundled_vectors()
    words = ["man", "king", "woman", vectors.analogy("man", "king", "woman")[0][0]]
    unit = vectors.unit([vectors.row(word) for word in words])
    points = pca(unit).project(unit)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0) * [250, 100] + [75, 50]
    colours = [BLUE, BLUE, BLUE, ORANGE]
    parts = [polyline(points[[0, 1, 3, 2, 0]], CHALK, 1.5, 'stroke-dasharray="5 5" opacity=".7"')]
    for word, (x, y), colour in zip(words, points, colours, strict=True):
        parts += [dot(np.array([x, y]), colour, 7), label(x, y + (29 if y > 100 else -16), word)]
    return parts


def rnn() -> list[str]:
    prefix = "To be or not to "
    parts = [label(28, 42, prefix + "▏", size=24, anchor="start")]
    best = list(bundled_model("shakespeare-lstm").next_probabilities(prefix).items())[:4]
    for row, (character, p) in enumerate(best):
        y, width = 64 + 31 * row, 265 * p / best[0][1]
        parts += [
            label(38, y + 18, character),
            f'<rect x="58" y="{y}" width="{width:.0f}" height="22" rx="4" fill="{BLUE if row else ORANGE}"/>',
            label(66 + width, y + 17, f"{p:.0%}", size=16, anchor="start"),
        ]
    return parts


if __name__ == "__main__":
    for draw in (regression, embeddings, rnn):
        (ASSETS / "pictures" / f"{draw.__name__}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200" font-family="sans-serif">'
            '<clipPath id="board"><rect width="400" height="200" rx="10"/></clipPath>'
            '<g clip-path="url(#board)"><rect width="400" height="200" '
            f'fill="{BOARD}"/>{"".join(draw())}</g></svg>\n',
            encoding="utf-8",
        )
