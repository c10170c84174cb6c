"""What a reader had to guess, each with a button for every answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.doubts import Doubt
from core.i18n import _, ngettext, translate

from ..frame.events import event
from . import html
from .literal import in_markdown
from .words import small

MOST_SHOWN = 8


def show_doubts(doubts: Sequence[Doubt], key: str, settle: Callable[[Mapping[str, Any]], object]) -> None:
    """`settle` is an event, and gets the options of the answer."""
    for number, doubt in enumerate(doubts[:MOST_SHOWN]):
        with st.container(
            key=f"doubt-{key}-{number}", horizontal=True, vertical_alignment="center", gap="xsmall"
        ):
            st.html(f'<p class="ck-remark ck-doubt" role="status">{html.escaped(doubt)}</p>', width="content")
            for place, answer in enumerate(doubt.answers):
                st.button(
                    in_markdown(translate(answer.label)),
                    key=f"answer-{key}-{number}-{place}",
                    icon=":material/check:" if place == 0 else None,
                    help=_("This is how it is read now.") if place == 0 else None,
                    on_click=event(settle, answer.options),
                )
    if (more := len(doubts) - MOST_SHOWN) > 0:
        small(
            ngettext("{count:,} more question follows these.", "{count:,} more questions follow these.", more)
        )
