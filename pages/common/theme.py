"""The page's look, and how figures are put on it."""

from pathlib import Path
from typing import Any

import streamlit as st

from core.machine import ASSETS

from .charts.figure import Figure
from .charts.layout import option
from .visitor import visitor

HERE = Path(__file__).parent
ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")
STYLE = (HERE / "style.css").read_text(encoding="utf-8")
PRESENTING = (HERE / "presenting.css").read_text(encoding="utf-8")


def apply(title: str) -> None:
    st.set_page_config(f"{title} · Chalklab", ICON, layout="wide")
    st.logo(LOGO, size="large", icon_image=ICON)
    st.html(f"<style>{STYLE}{PRESENTING * visitor().presenting}</style>")


def chart_pixels(share: float = 1.0) -> tuple[int, int]:
    """About how large a chart's plotting area is on a small laptop, in units of the usual font."""
    return (220, 230) if visitor().narrow else (int(820 * share), 330)


def chart(figure: Figure, alt: str, size: str = "tall", **options: Any) -> None:
    """Show a figure. Its height follows the window's: see style.css for "tall" and "short"."""
    person = visitor()
    spec = option(figure, 18 if person.presenting else 14, person.narrow)
    size = f"phone{len(figure.panels)}" if person.narrow else size
    with st.container(key=f"chart-{size}-{alt}", height=400, border=False):
        st.echarts_chart(spec, height="stretch", renderer="svg", alt=alt, **options)
