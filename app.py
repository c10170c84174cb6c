"""Chalklab's navigation. Start it with `python3 run.py` or `streamlit run app.py`."""

from functools import partial

import streamlit as st

from core.i18n import _, translate
from pages import home, my_work, teacher
from pages.frame import page, shell
from pages.labs import LABS, load_lab
from pages.runtime import door, server


def show_lab(name: str) -> None:
    page.show(load_lab(name))


def main() -> None:
    with shell.visit():
        labs = {
            name: st.Page(partial(show_lab, name), title=translate(title), url_path=name)
            for name, title in LABS.items()
        }
        front = st.Page(partial(home.show, labs), title=_("Home"), url_path="home", default=True)
        work = st.Page(partial(my_work.show, labs), title=_("My work"), url_path="work")
        pages = [front, *labs.values(), work]
        if door.is_teacher(st.context.cookies):
            pages.append(st.Page(teacher.show, title=_("Teacher"), url_path="teacher"))
        chosen = st.navigation(pages, position="top")
        shell.dress(chosen.title, chosen.url_path)
        chosen.run()


app = st.App(main, lifespan=server.lifespan, routes=server.ROUTES, middleware=server.MIDDLEWARE)

if __name__ == "__main__":
    main()
