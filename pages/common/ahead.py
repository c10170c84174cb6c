"""Have the browser load parts of Streamlit before a click needs them. It would wait for the click."""

from functools import cache
from pathlib import Path

import streamlit as st

from .charts.figure import Axis, Figure, Panel
from .charts.series import dots, line, named
from .palette import BLUE
from .theme import chart

CHARTS, FORMULAS = "EChartsChart", "rehype-katex"
AT_ONCE, LATER = 0, 1_000  # milliseconds. At once is while the server works out the page.
PARTS = {
    "regression": {CHARTS: AT_ONCE, FORMULAS: LATER},
    "embeddings": {CHARTS: AT_ONCE},
}

_LOADER = st.components.v2.component(
    "ahead",
    js="""
export default function ({ data }) {
  const beside = document.querySelector("script[type=module][src]").src
  for (const [file, delay] of data) setTimeout(() => import(new URL(file, beside)).catch(() => {}), delay)
}
""",
)


@cache
def files_of(part: str) -> list[str]:
    return [path.name for path in (Path(st.__file__).parent / "static/static/js").glob(f"{part}.*.js")]


def load_for(page: str) -> None:
    parts = PARTS.get(page, {CHARTS: LATER})
    _LOADER(key="ahead", data=[[file, delay] for part, delay in parts.items() for file in files_of(part)])


def rehearse() -> None:
    """Draw one of each thing that the labs open with, unseen. The first of a kind is by far the slowest."""
    with st.container(key="rehearsal"):
        st.selectbox("Unseen", ["a"], help="Unseen")
        st.segmented_control("Unseen", ["α"])  # beyond ASCII, Streamlit first loads its list of emoji
        st.menu_button("Unseen", ["a"], icon=":material/school:")
        st.popover("Unseen")
        st.expander("Unseen")
        st.download_button("Unseen", b"")
        for widget in (st.slider, st.toggle, st.number_input, st.text_input):
            widget("Unseen")
        corners = [0, 1]
        series = [line(corners, [corners] * 2, BLUE, "a"), named(dots([0], [0], BLUE), ["a"], [{}])]
        chart(Figure(series, [Panel("a", Axis("x"), Axis("y"), square=True)], ["a", "b"]), "Unseen")
