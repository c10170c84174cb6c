"""The front page: what the labs are, and the ways in."""

import streamlit as st

from core.machine import ASSETS

from .lessons.reading import all_lessons
from .runtime.tab import tab
from .widgets.literal import in_markdown
from .widgets.words import showing_errors

ABOUT = {
    "regression": "Watch gradient descent walk to the point that the normal equation computes in one go.",
    "embeddings": "Explore a map of words, do sums with them, and train word2vec on your own text.",
    "rnn": "Type, see the next character predicted, and look inside the network's memory.",
}


def show(labs: dict[str, st.Page]) -> None:
    tab().page = "home"
    st.html(
        '<div class="ck-hero"><h1>Chalklab</h1>'
        "<p>See how machine learning works, on your own data. No GPU and no internet needed.</p></div>"
    )
    lessons, mistakes = all_lessons()
    for column, (name, page) in zip(st.columns(len(labs), border=True), labs.items(), strict=True):
        with column, st.container(gap="xsmall"):
            st.image(
                (ASSETS / "pictures" / f"{name}.svg").read_text(encoding="utf-8"),
                width="stretch",
                alt=ABOUT[name],
            )
            st.subheader(page.title, anchor=False)
            st.html(f'<p class="ck-about">{ABOUT[name]}</p>')
            with st.container(key=f"open-{name}"):
                st.page_link(page, label=f"Open {page.title}", width="stretch")
            with st.container(gap=None):
                for lesson in (lesson for lesson in lessons if lesson.lab == name):
                    label, link = in_markdown(lesson.title), {"lesson": lesson.name}
                    st.page_link(page, label=label, icon=":material/school:", query_params=link)
    for mistake in mistakes:
        with showing_errors():
            raise mistake
