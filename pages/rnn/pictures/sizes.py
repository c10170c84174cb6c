"""The size of a text's alphabet beside the size of its vocabulary."""

from core.i18n import _

from ...widgets import html
from ...widgets.literal import in_html
from ...widgets.palette import GREY
from ..painting import INPUT, visible

SHOWN = 400


def characters_and_words(characters: str, words: int | None) -> str:
    counts: list[tuple[str, int, str]] = [(_("different characters"), len(characters), INPUT)]
    if words is not None:
        counts.append((_("different words"), words, GREY))
    most = max(count for _name, count, _colour in counts)
    bars = html.bars([(name, count / most, f"{count:,}", colour) for name, count, colour in counts], False)
    letters = "".join(f"<span>{in_html(visible(character))}</span>" for character in characters[:SHOWN])
    if len(characters) > SHOWN:
        letters += "<span>…</span>"
    return (
        f'<div class="ck-sizes">{html.heading(_("The text that this model learned from"))}{bars}'
        f'{html.heading(_("Its alphabet"))}<div class="ck-alphabet">{letters}</div></div>'
    )
