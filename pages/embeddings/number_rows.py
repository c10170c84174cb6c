"""A few words' vectors, written out as the lists of numbers that they are."""

import numpy as np

from core.embeddings import samples
from core.i18n import _, ngettext

from ..widgets.html import Html, escaped
from ..widgets.numerals import fixed, number
from ..widgets.palette import signed
from . import sources
from .map_layout import neighbour_rows
from .sources import Source, load

WRITTEN = 10  # numbers of each word
STRIPES = 200


def compared_rows(source: Source, row: int) -> tuple[list[int], list[int]]:
    """The two nearest words, and the two least related among some familiar ones."""
    space, near = load(source), neighbour_rows(source, row, 2)
    themed = samples.ready_groups(sources.word_language(source))["Four themes"]
    familiar = [space.row(word) for word in themed if word in space]
    if len(familiar) < 10:
        familiar = list(range(min(100, len(space.words))))
    others = [other for other in familiar if other not in (row, *near)]
    related = abs(space.unit(others) @ space.unit([row])[0])
    return near, [others[place] for place in np.argsort(related, kind="stable")[:2]]


def same_signs(source: Source, row: int, other: int) -> int:
    matrix = load(source).matrix
    return int((np.sign(matrix[row]) == np.sign(matrix[other])).sum())


def number_rows(source: Source, row: int) -> Html:
    space = load(source)
    near, far = compared_rows(source, row)
    rest = space.dimensions - WRITTEN
    more = ngettext("and {count:,} more", "and {count:,} more", rest) if rest > 0 else ""
    parts = [_row(source, row, more, "ck-first")]
    for title, rows in ((_("Its nearest words"), near), (_("Two others"), far)):
        if rows:
            parts += [f"<p>{escaped(title)}</p>", *(_row(source, other, more) for other in rows)]
    return Html(f'<div class="ck-numbers">{"".join(parts)}</div>')


def _row(source: Source, row: int, more: str, kind: str = "") -> str:
    space = load(source)
    values = space.matrix[row, :STRIPES].tolist()
    scale = 2 * float(np.sqrt(np.mean(np.square(values)))) or 1
    cells = "".join(
        f'<span style="background:{signed(value / scale)}">{_written(value, scale)}</span>'
        for value in values[:WRITTEN]
    )
    stripes = "".join(f'<i style="background:{signed(value / scale)}"></i>' for value in values[WRITTEN:])
    return (
        f'<button data-pick="{row}" class="{kind}"><b>{escaped(space.words[row])}</b>'
        f"<div>{cells}</div><small>{escaped(more)}</small><aside>{stripes}</aside></button>"
    )


def _written(value: float, scale: float) -> str:
    return fixed(value) if 0.05 < scale < 20 else number(value, 2)
