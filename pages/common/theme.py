"""The page's look, and how figures are put on it."""

from pathlib import Path

import streamlit as st

from core.machine import ASSETS

from .charts.figure import Figure
from .charts.option import option
from .visitor import visitor

HERE = Path(__file__).parent
ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")
# On one line, because Streamlit goes through it line by line on every run.
STYLE = " ".join((HERE / "style.css").read_text(encoding="utf-8").split())
PRESENTING = (HERE / "presenting.css").read_text(encoding="utf-8")
CHART_FONTS = {"phone": 14, "laptop": 14, "wall": 17}


def apply(title: str) -> None:
    st.set_page_config(f"{title} · Chalklab", ICON, layout="wide")
    st.logo(LOGO, size="large", icon_image=ICON)
    st.html(f"<style>{STYLE}{PRESENTING * visitor().presenting}</style>")


def chart_pixels(across: float, up: float = 1.0) -> tuple[int, int]:
    """About how large those shares of the plotting area are, scaled to a font of 14 pixels."""
    if visitor().screen == "phone":
        return 230, 240
    width, height = (910, 510) if visitor().screen == "wall" else (700, 365)
    return int(width * across), int(height * up)


def chart(figure: Figure, alt: str, size: str = "tall") -> None:
    """Show a figure. Its height follows the window's: see style.css for "tall" and "short"."""
    person = visitor()
    stacked, font = person.screen == "phone", CHART_FONTS[person.screen]
    spec = option(figure, round(1.3 * font) if person.presenting and not stacked else font, stacked)
    size = f"phone{len(figure.panels)}" if stacked else size
    st.echarts_chart(spec, height=400, key=f"chart-{size}-{alt}", renderer="svg", alt=alt)
