"""Sentences, bars and small tables on the page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import streamlit as st

from core.errors import InputError

from .literal import in_html, in_markdown
from .numerals import fixed, number
from .palette import signed


class Html(str):
    """Markup that we built. Every other string is escaped on its way to the page."""


def markup(value: object) -> str:
    return value if isinstance(value, Html) else in_html(value)


@contextmanager
def showing_errors() -> Iterator[None]:
    """The one place where refused input becomes a sentence on the page."""
    try:
        yield
    except InputError as error:
        st.error(in_markdown(str(error)), icon=":material/error:")


def notice(*sentences: str) -> None:
    """What to notice in the picture above."""
    st.html(f'<p class="ck-notice">{" ".join(map(markup, sentences))}</p>')


def small(*sentences: str) -> None:
    if any(sentences):
        st.html(f'<p class="ck-small">{" ".join(map(markup, sentences))}</p>')


def heading(text: str) -> None:
    st.html(f'<p class="ck-heading">{markup(text)}</p>')


def figures(values: Mapping[str, str]) -> None:
    cells = "".join(
        f"<div><span>{markup(name)}</span><b>{markup(value)}</b></div>" for name, value in values.items()
    )
    st.html(f'<div class="ck-figures">{cells}</div>')


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    st.html(table_markup(header, rows))


def table_markup(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Html:
    head = "".join(f"<th>{markup(cell)}</th>" for cell in header)
    body = "".join("<tr>" + "".join(f"<td>{markup(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return Html(
        f'<div class="ck-table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def keyed(text: str, colour: str) -> Html:
    """A name with its colour from the charts."""
    return Html(f'<i class="ck-key" style="background:{colour}"></i>{in_html(text)}')


def bars(rows: Iterable[tuple[str, float, str, str]], pickable: bool = True) -> Html:
    """Rows of (label, length from 0 to 1, figure, colour). A pick reports the row's number."""
    tag = "button" if pickable else "div"
    items = "".join(
        f'<{tag} class="ck-bar" data-pick="{place}"><b>{markup(label)}</b> '
        f'<span><i style="width:{100 * min(1, max(0, length)):.1f}%;background:{colour}"></i></span> '
        f"<em>{markup(figure)}</em></{tag}>"
        for place, (label, length, figure, colour) in enumerate(rows)
    )
    return Html(f'<div class="ck-bars">{items}</div>')


def strip(values: Iterable[float], scale: float) -> Html:
    """A row of numbers, each on the colour of its sign and size."""
    cells = "".join(
        f'<span style="background:{signed(value / scale)}">{_two_places(value)}</span>' for value in values
    )
    return Html(f'<span class="ck-strip">{cells}</span>')


def _two_places(value: float) -> str:
    return "0" if value == 0 else fixed(value) if abs(value) < 100 else number(value, 2)


def fold(label: str, contents: Callable[[], object], key: str = "") -> None:
    """An expander whose contents are computed only while it is open."""
    with (box := st.expander(label, key=f"fold-{key or label}", on_change="rerun")):
        if box.open:
            contents()
