"""The front page: what the labs are, and the ways in."""

from collections.abc import Mapping

import streamlit as st

from core.i18n import _, translate
from core.machine import ASSETS

from .frame import shell
from .lessons.lesson import Lesson
from .lessons.menu import is_for_beginners, lessons_of
from .lessons.reading import all_lessons
from .runtime.tab import tab
from .widgets.html import escaped
from .widgets.literal import in_markdown
from .widgets.words import error

ABOUT = {
    "regression": _(
        "Fit a line with your own hands, then watch gradient descent and one formula do the same."
    ),
    "embeddings": _("Explore a map of words, do sums with them, and train word2vec on your own text."),
    "rnn": _("Type, see the next character predicted, and look inside the network's memory."),
}
FIRST_VIEWS = {"regression": {"view": "hand"}}  # where that is not the one that a bare link opens


def show(labs: Mapping[str, st.Page]) -> None:
    with shell.plain_page("home", "Chalklab"):
        motto = _("See how machine learning works, on your own data. No GPU and no internet needed.")
        st.html(f'<p class="ck-hero">{escaped(motto)}</p>')
        for column, (name, page) in zip(st.columns(len(labs), border=True), labs.items(), strict=True):
            with column, st.container(gap="xsmall"):
                _card(name, page)
        for mistake in all_lessons()[1].values():
            error(mistake.message)


def _card(name: str, page: st.Page) -> None:
    picture = (ASSETS / "pictures" / f"{name}.svg").read_text(encoding="utf-8")
    st.image(picture, width="stretch", alt=translate(ABOUT[name]))
    st.subheader(page.title, anchor=False)
    st.html(f'<p class="ck-about">{escaped(ABOUT[name])}</p>')
    lessons = lessons_of(name)
    for lesson in filter(is_for_beginners, lessons):
        with st.container(key=f"begin-{name}-{lesson.name}"):
            _link(page, lesson, _("Start here: {title}", title=lesson.title.now()))
    with st.container(key=f"open-{name}"):
        label = _("Open {lab}", lab=page.title)
        st.page_link(page, label=label, width="stretch", query_params=FIRST_VIEWS.get(name))
    saved = tab().workspace.records().get(f"settings/{name}", {})
    with st.container(gap=None):
        for lesson in lessons:
            if saved.get("lesson") == lesson.name:
                _link(page, lesson, _("Go on with: {title}", title=lesson.title.now()), saved)
            elif not is_for_beginners(lesson):
                _link(page, lesson, lesson.title.now())


def _link(page: st.Page, lesson: Lesson, label: str, place: dict[str, str] | None = None) -> None:
    icon = ":material/assignment:" if lesson.homework else ":material/school:"
    link = place or {"lesson": lesson.name}
    st.page_link(page, label=in_markdown(label), icon=icon, query_params=link, width="stretch")
