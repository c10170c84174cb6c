"""Chalklab's navigation. Start it with `python3 run.py` or `streamlit run app.py`."""

from importlib import import_module

import streamlit as st

from pages.common import LABS, ahead, server, theme


def lab_page(name: str) -> st.Page:
    # Imported on opening, so that each lab loads only its own libraries.
    return st.Page(lambda: import_module(f"pages.{name}.page").LAB.show(), title=LABS[name], url_path=name)


def main() -> None:
    labs = {name: lab_page(name) for name in LABS}
    home = st.Page(
        lambda: import_module("pages.home").show(labs), title="Home", url_path="home", default=True
    )
    page = st.navigation([home, *labs.values()], position="top")
    theme.apply(page.title)
    ahead.load_for(page.url_path)
    page.run()


app = st.App(main, lifespan=server.lifespan, middleware=server.MIDDLEWARE)

if __name__ == "__main__":
    main()
