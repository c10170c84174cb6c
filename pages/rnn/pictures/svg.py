"""The few SVG shapes that the diagrams are made of. Text is markup, so callers escape what is not theirs."""

import math
import re
from functools import cache, lru_cache
from itertools import pairwise

Point = tuple[float, float]
INK = "currentColor"


def drawing(width: float, height: float, shapes: list[str], more: str = 'aria-hidden="true"') -> str:
    return f'<svg viewBox="0 0 {width:g} {height:g}" {more}>{"".join(shapes)}</svg>'


def text(x: float, y: float, words: str, size: float = 18, colour: str = INK, more: str = "") -> str:
    """Centred on the point."""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{colour}" {more}>{words}</text>'


@cache
def symbol(formula: str) -> str:
    """Our own notation, such as H_t−1, with its subscripts lowered."""
    return re.sub(r"_([\w−]+)", r'<tspan baseline-shift="-22%" font-size="72%">\1</tspan>', formula)


def box(x: float, y: float, width: float, height: float, fill: str, rim: str = "", round: int = 8) -> str:
    """Centred on the point."""
    stroke = f' stroke="{rim}" stroke-width="2"' if rim else ""
    return (
        f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" height="{height:g}" '
        f'rx="{round}" fill="{fill}"{stroke}/>'
    )


def wire(*points: Point, colour: str = INK, width: float = 2.5) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


@lru_cache(maxsize=1_000)  # most are the same on every keystroke
def arrow(*points: Point, colour: str = INK, width: float = 2.5) -> str:
    (from_x, from_y), (x, y) = list(pairwise(points))[-1]
    angle = math.atan2(y - from_y, x - from_x)
    neck = (x - 9 * math.cos(angle), y - 9 * math.sin(angle))
    place = f"translate({x:g} {y:g}) rotate({math.degrees(angle):g})"
    head = f'<path d="M0 0L-11 6V-6Z" fill="{colour}" transform="{place}"/>'
    return wire(*points[:-1], neck, colour=colour, width=width) + head
