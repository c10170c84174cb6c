"""What every page has: its language, its look, Present and the address bar."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from core.i18n import LANGUAGES, _, speaking
from core.machine import ASSETS

from ..labs import LABS, load_lab
from ..runtime.line import in_line
from ..runtime.tab import tab
from ..widgets import plot
from ..widgets.html import escaped
from ..widgets.words import error, remark, showing_errors
from .events import event
from .links import opening

HERE = Path(__file__).parent
ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")
OWN_PARAMETERS = ("lang", "present")
HTML_LANGUAGES = {"zh": "zh-Hans"}  # which decides the shapes of the characters that Japanese shares
_ADDRESS = st.components.v2.component("address", js=(HERE / "address.js").read_text(encoding="utf-8"))


@contextmanager
def visit() -> Iterator[None]:
    """Everything inside is in the visitor's language."""
    here = tab()
    if not here.last_seen:
        asked, browsers = st.query_params.get("lang", "").lower()[:2], (st.context.locale or "").lower()[:2]
        here.language = next(code for code in (asked, browsers, "en") if code in LANGUAGES)
        here.language_is_chosen = asked in LANGUAGES
        here.presenting = st.query_params.get("present") == "true"
    here.last_seen = time.monotonic()
    with in_line(), speaking(here.language):
        yield


def parameters() -> dict[str, str]:
    return {name: value for name, value in st.query_params.items() if name not in OWN_PARAMETERS}


def dress(title: str, page: str) -> None:
    st.set_page_config(f"{title} · Chalklab", ICON, layout="wide")
    st.logo(LOGO, size="large", icon_image=ICON)
    st.html(_style(page, tab().presenting and page in LABS))


@cache
def _style(page: str, presenting: bool) -> str:
    files = [HERE / "style.css", HERE.parent / "widgets" / "style.css"]
    if page in LABS:
        files += sorted((HERE.parent / page).glob("**/*.css"))
    if presenting:
        files.append(HERE / "presenting.css")
    # On one line, because Streamlit goes through it line by line on every run.
    return f"<style>{' '.join(' '.join(file.read_text(encoding='utf-8').split()) for file in files)}</style>"


def set_address(query: dict[str, str]) -> None:
    here = tab()
    if here.language_is_chosen:
        query = {**query, "lang": here.language}
    if here.presenting and here.page in LABS:
        query = {**query, "present": "true"}
    language = HTML_LANGUAGES.get(here.language, here.language)
    _ADDRESS(
        key="address",
        data={"page": here.page, "query": urlencode(query), "language": language},
        on_commit_change=lambda: plot.commit(st.session_state.get("address", {}).get("commit")),
    )


@contextmanager
def plain_page(name: str, title: str) -> Iterator[None]:
    """The frame of a page that is no lab."""
    here = tab()
    if here.page != name:
        here.page, here.refusal = name, ""
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.html(f'<h1 class="ck-title">{escaped(title)}</h1>', width="content")
        with corner():
            pass
    with st.container(gap="xsmall"):
        trouble()
    with showing_errors():
        yield
    set_address({})


def trouble() -> None:
    here = tab()
    if here.refusal:
        error(here.refusal)
    if here.workspace.problem:
        remark(here.workspace.problem)


@contextmanager
def corner() -> Iterator[None]:
    """The top right of the page, which ends with the language."""
    with st.container(key="corner", horizontal=True, vertical_alignment="center", width="content"):
        yield
        if not (tab().presenting and tab().page in LABS):
            st.menu_button(
                LANGUAGES[tab().language],
                list(LANGUAGES),
                format_func=LANGUAGES.__getitem__,
                key="language",
                type="tertiary",
                icon=":material/language:",
                on_click=event(lambda: _speak(st.session_state["language"])),
            )


def _speak(code: str) -> None:
    """A lab that still shows the old language's example goes to the new one's."""
    here = tab()
    for lab in map(load_lab, LABS):
        settings, place = here.settings.get(lab.settings), here.places.get(lab.name)
        if settings is not None and replace(opening(lab, place), view=settings.view) == settings:
            with speaking(code):
                here.settings[lab.settings] = replace(opening(lab, place), view=settings.view)
    here.language, here.language_is_chosen = code, True


def present_switch() -> None:
    here = tab()
    if here.presenting and st.toggle(_("Controls"), key="controls"):
        st.html("<style>html:root { --ck-sidebar: block; }</style>")

    def switched() -> None:
        here.presenting = st.session_state["present"]

    st.toggle(_("Present"), here.presenting, key="present", on_change=switched)
