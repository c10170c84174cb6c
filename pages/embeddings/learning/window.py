"""A sentence and its training pairs, as HTML."""

from collections.abc import Mapping, Sequence

from core.textbook.word2vec import examples

from ...widgets.html import Html
from ...widgets.literal import in_html, shortened
from ...widgets.palette import faded
from .step_figures import INPUT, TRUE


def tiles(words: Sequence[str], colours: Mapping[int, str], pickable: bool = False) -> Html:
    parts = []
    for place, word in enumerate(words):
        look = f' style="background:{faded(colours[place], 0.35)}"' if place in colours else ""
        text = in_html(shortened(word, 24))
        parts.append(
            f'<button data-pick="{place}"{look}>{text}</button>' if pickable else f"<span{look}>{text}</span>"
        )
    return Html(f'<div class="ck-window">{"".join(parts)}</div>')


def roles(inputs: Sequence[int], guessed: Sequence[int]) -> dict[int, str]:
    return dict.fromkeys(inputs, INPUT) | dict.fromkeys(guessed, TRUE)


def sliding_window(words: Sequence[str], centre: int, window: int, method: str) -> Html:
    """The sentence, and under it each example: its inputs, then the word to guess."""
    found = examples(list(range(len(words))), centre, window, method)
    colours = roles(
        [place for inputs, _target in found for place in inputs], [target for _inputs, target in found]
    )
    rows = "".join(
        tiles(
            [*(words[place] for place in inputs), f"→ {words[target]}"],
            roles(range(len(inputs)), [len(inputs)]),
        )
        for inputs, target in found
    )
    sentence = tiles(words, colours, pickable=True)
    return Html(f'<div class="ck-sentence-row">{sentence}</div><div class="ck-examples">{rows}</div>')
