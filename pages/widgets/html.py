"""Sentences, tables and bars as HTML. Nothing here touches the page, so the live route can use it too."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import Formatter

from core.i18n import Message, language, translate

from .literal import in_html
from .numerals import fixed, number
from .palette import signed
from .terms import with_meanings


class Html(str):
    """Markup that we built. Every other string is escaped on its way to the page."""


def escaped(value: object) -> str:
    """A message's own words get their terms explained, and its fields may be Html."""
    if isinstance(value, Html):
        return value
    if not isinstance(value, Message):
        return in_html(value)
    parts = []
    for words, name, spec in _pieces(value.source.template(value.fields.get("count")), language()):
        parts.append(words)
        if name is not None:
            field = value.fields[name]
            parts.append(in_html(format(translate(field), spec)) if spec else escaped(field))
    return "".join(parts)


@lru_cache(maxsize=5_000)
def _pieces(template: str, code: str) -> list[tuple[str, str | None, str | None]]:
    """Its stretches of words as HTML, each with the name and format of the field that follows."""
    return [
        (with_meanings(words), name, spec) for words, name, spec, _conversion in Formatter().parse(template)
    ]


def joined(sentences: Iterable[str]) -> Html:
    """Empty sentences are left out. Japanese and Chinese put no space after a full stop."""
    gap = " " if language() == "en" else ""
    return Html(gap.join(escaped(sentence) for sentence in sentences if sentence))


def notice(*sentences: str) -> Html:
    return Html(f'<p class="ck-notice">{joined(sentences)}</p>')


def small(*sentences: str) -> Html:
    return Html(f'<p class="ck-small">{joined(sentences)}</p>')


def heading(text: str) -> Html:
    return Html(f'<p class="ck-heading">{escaped(text)}</p>')


def figures(values: Mapping[str, str]) -> Html:
    cells = "".join(
        f"<div><span>{escaped(name)}</span><b>{escaped(value)}</b></div>" for name, value in values.items()
    )
    return Html(f'<div class="ck-figures">{cells}</div>')


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Html:
    head = "".join(f"<th>{escaped(cell)}</th>" for cell in header)
    body = "".join("<tr>" + "".join(f"<td>{escaped(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return Html(
        f'<div class="ck-table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def keyed(text: str, colour: str) -> Html:
    """A name with its colour from the charts."""
    return Html(f'<i class="ck-key" style="background:{colour}"></i>{escaped(text)}')


def bars(rows: Iterable[tuple[str, float, str, str]], pickable: bool = True) -> Html:
    """Rows of (label, length from 0 to 1, figure, colour). A pick reports the row's number."""
    tag = "button" if pickable else "div"
    items = "".join(
        f'<{tag} class="ck-bar" data-pick="{place}"><b>{escaped(label)}</b> '
        f'<span><i style="width:{100 * min(1, max(0, length)):.1f}%;background:{colour}"></i></span> '
        f"<em>{escaped(figure)}</em></{tag}>"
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
    if value == 0:
        return "0"
    return fixed(value) if abs(value) < 100 else number(value, 2)
