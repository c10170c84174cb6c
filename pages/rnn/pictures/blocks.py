"""Two products, and the one product that equals their sum, drawn as blocks."""

from dataclasses import dataclass

import numpy as np

from core.i18n import _
from core.rnn.model import CharacterModel
from core.textbook.rnn import one_product

from ...widgets.literal import in_html
from ...widgets.numerals import fixed
from ...widgets.palette import GREY, faded
from ..painting import INPUT, MEMORY
from . import svg
from .notation import shape

CELL, GAP, CAPTION = 30, 46, 32
# The classic shapes, with numbers that can be multiplied in one's head.
EXAMPLE = {
    "X": np.array([[1], [2], [3]]),
    "W_xh": np.array([[2, 0, 1, -1]]),
    "H": np.array([[1, 0, 2, 0], [0, 1, 0, 1], [1, 1, -1, 0]]),
    "W_hh": np.array([[1, 2, 0, 1], [0, 1, 3, 0], [2, 0, 1, 1], [-1, 1, 0, 2]]),
}


@dataclass(frozen=True)
class Block:
    name: str
    shape: tuple[int, ...]
    width: float
    height: float
    colour: str
    numbers: np.ndarray | None = None

    def drawn(self, left: float, top: float) -> list[str]:
        x, y = left + self.width / 2, top + self.height / 2
        shapes = [svg.box(x, y, self.width - 2, self.height - 2, faded(self.colour, 0.2), self.colour, 4)]
        if self.numbers is None:
            return [*shapes, svg.text(x, y, svg.symbol(self.name), 19)]
        for (row, column), value in np.ndenumerate(self.numbers):
            shapes.append(svg.text(left + CELL * (column + 0.5), top + CELL * (row + 0.5), fixed(value, 0)))
        return shapes


@dataclass(frozen=True)
class Matrix:
    """Blocks that are stacked (axis 0) or side by side (axis 1)."""

    name: str
    blocks: tuple[Block, ...]
    axis: int = 0

    def _total(self, sizes: list[float], axis: int) -> float:
        return sum(sizes) if axis == self.axis else sizes[0]

    @property
    def width(self) -> float:
        return self._total([block.width for block in self.blocks], 1)

    @property
    def height(self) -> float:
        return self._total([block.height for block in self.blocks], 0)

    def drawn(self, left: float, middle: float) -> list[str]:
        top, shapes = middle - self.height / 2, []
        size = shape(*(int(self._total([block.shape[k] for block in self.blocks], k)) for k in (0, 1)))
        caption = f"{svg.symbol(self.name)} ({size})" if self.name else f"({size})"
        shapes.append(svg.text(left + self.width / 2, top + self.height + 14, caption, 16))
        for block in self.blocks:
            shapes += block.drawn(left, top)
            if self.axis == 0:
                top += block.height
            else:
                left += block.width
        return shapes


def example() -> str:
    X, W_xh, H, W_hh = EXAMPLE.values()

    def block(name: str, numbers: np.ndarray, colour: str) -> Block:
        return Block(name, numbers.shape, CELL * numbers.shape[1], CELL * len(numbers), colour, numbers)

    return _both_ways(
        (
            block("X", X, INPUT),
            block("W_xh", W_xh, INPUT),
            block("H", H, MEMORY),
            block("W_hh", W_hh, MEMORY),
        ),
        block("", X @ W_xh + H @ W_hh, GREY),
        block("", one_product(X, H, W_xh, W_hh), GREY),
    )


def of_model(model: CharacterModel) -> str:
    """The sides are in the right order of size, but not to scale."""
    (d, wide), h = model.weights["W_xh"].shape, model.hidden_units

    def block(name: str, rows: int, columns: int, colour: str) -> Block:
        width, height = (CELL + 70 * ((size - 1) / max(d, wide)) ** 0.5 for size in (columns, rows))
        return Block(name, (rows, columns), width, height, colour)

    factors = (
        block("X", 1, d, INPUT),
        block("W_xh", d, wide, INPUT),
        block("H", 1, h, MEMORY),
        block("W_hh", h, wide, MEMORY),
    )
    return _both_ways(factors, block("", 1, wide, GREY), block("", 1, wide, GREY))


def _both_ways(factors: tuple[Block, ...], added: Block, joined: Block) -> str:
    X, W_xh, H, W_hh = factors

    def name(words: str) -> str:
        """Blocks with no numbers in them have room for their own names."""
        return "" if X.numbers is None else words

    apart = [Matrix(name(block.name), (block,)) for block in (*factors, added)]
    together = [
        Matrix(name("[X, H]"), (X, H), axis=1),
        Matrix(name("[W_xh; W_hh]"), (W_xh, W_hh)),
        Matrix("", (joined,)),
    ]
    width = sum(matrix.width + GAP for matrix in apart) + 10
    top, shapes = 2.0, []
    for matrices, signs in ((apart, "×+×="), (together, "×=")):
        height = max(matrix.height for matrix in matrices)
        left = width - sum(matrix.width + GAP for matrix in matrices) + GAP - 20  # so the results line up
        for matrix, sign in zip(matrices, [*signs, ""], strict=True):
            shapes += matrix.drawn(left, top + height / 2)
            left += matrix.width + GAP
            shapes.append(svg.text(left - GAP / 2, top + height / 2, sign, 26))
        top += height + CAPTION + 8
    alt = in_html(_("Two products and their sum, above the one product that equals it"))
    return svg.drawing(width, top - 10, shapes, f'class="ck-diagram" role="img" aria-label="{alt}"')
