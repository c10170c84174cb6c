"""Put sentences, small tables and folds on the page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

import streamlit as st

from core.errors import InputError
from core.i18n import speaking, translate

from ..runtime.line import in_line
from ..runtime.tab import tab
from . import html
from .literal import in_markdown


def error(sentence: str) -> None:
    st.error(in_markdown(translate(sentence)), icon=":material/error:")


def remark(*sentences: str) -> None:
    """Something that the visitor must not miss, though nothing is wrong."""
    st.html(f'<p class="ck-remark" role="status">{html.joined(sentences)}</p>')


@contextmanager
def showing_errors() -> Iterator[None]:
    """The one place where refused input becomes a sentence on the page."""
    try:
        yield
    except InputError as refusal:
        error(refusal.message)


def notice(*sentences: str) -> None:
    """What to notice in the picture above."""
    st.html(html.notice(*sentences))


def small(*sentences: str) -> None:
    if any(sentences):
        st.html(html.small(*sentences))


def heading(text: str) -> None:
    st.html(html.heading(text))


def figures(values: Mapping[str, str]) -> None:
    st.html(html.figures(values))


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    st.html(html.table(header, rows))


def fold(label: str, key: str, contents: Callable[[], object]) -> None:
    """An expander whose contents are computed only while it is open."""
    box = st.expander(translate(label), key=f"fold-{key}", on_change="rerun")
    if box.open:
        with box, showing_errors():
            contents()


def fragment(draw: Callable[..., None], run_every: float | None = None) -> Callable[..., None]:
    """`st.fragment`, in the visitor's language and with its errors shown, also when it reruns alone."""

    @wraps(draw)
    def alone(*arguments: Any) -> None:
        with in_line(), speaking(tab().language), showing_errors():
            draw(*arguments)

    return st.fragment(alone, run_every=run_every)
