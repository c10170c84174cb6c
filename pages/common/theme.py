"""The page's look, and how figures are put on it."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.machine import ASSETS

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


class ReadyFigure(go.Figure):
    """Hands Streamlit a finished dict, which it would otherwise check and copy several times."""

    def __init__(self, spec: dict[str, Any]) -> None:
        object.__setattr__(self, "_spec", spec)

    def to_dict(self) -> dict[str, Any]:
        return self._spec


def chart_pixels(share: float = 1.0) -> tuple[int, int]:
    """About how large a chart's plotting area is on a small laptop, in units of the usual font."""
    return (220, 230) if visitor().narrow else (int(820 * share), 330)


def chart(spec: dict[str, Any], alt: str, size: str = "tall", **options: Any) -> Any:
    """Show a figure. Its height follows the window's: see style.css for "tall" and "short"."""
    person = visitor()
    font = {"size": 18 if person.presenting else 14}
    layout = {"template": {"layout": {}}, "font": font, **spec["layout"]}
    layout["legend"] = {**layout.get("legend", {}), "font": font}
    axes = [name for name in layout if name[1:5] == "axis"]
    for name in axes:
        title = {**layout[name].get("title", {}), "font": font}
        layout[name] = {**layout[name], "title": title, "tickfont": {"size": font["size"] - 1}}
    for menu in layout.get("updatemenus", []):
        menu["font"] |= font
    for slider in layout.get("sliders", []):
        slider["currentvalue"]["font"] |= font
    if person.narrow:
        layout["margin"] = {**layout["margin"], "r": 30}
        layout["dragmode"] = False  # so that a finger scrolls the page
        size = f"phone{min(4, len(axes) // 2) or 1}"
    with st.container(key=f"chart-{size}-{options.get('key', alt)}", height=400, border=False):
        figure = ReadyFigure({**spec, "layout": layout})
        return st.plotly_chart(figure, height="stretch", config={"displayModeBar": False}, alt=alt, **options)
