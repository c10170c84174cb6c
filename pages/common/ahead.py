"""Have the browser load parts of Streamlit before a click needs them. It would wait for the click."""

from functools import cache
from pathlib import Path

import streamlit as st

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
