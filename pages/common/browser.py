"""What Streamlit's own elements cannot do: instant clicks on markup and charts, and quiet addresses."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from .visitor import visitor
from .words import Html

_PICKER = st.components.v2.component(
    "picker",
    html="<div>\n</div>",
    isolate_styles=False,
    js="""
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("div")
  root.innerHTML = data.markup
  root.onclick = (event) => {
    const button = event.target.closest("button[data-pick]")
    if (button) setTriggerValue("picked", button.dataset.pick)
  }
}
""",
)

# A chart's own selection waits 150 ms, and a second click on a point undoes it.
_CHART_PICKER = st.components.v2.component(
    "chart_picker",
    js="""
export default function ({ setTriggerValue }) {
  const page = document.querySelector("[data-testid=stMain]")
  let pressed
  page.onpointerdown = (event) => (pressed = event)
  page.onclick = (event) => {
    const tip = event.target.closest(".stEChartsChart")?.querySelector("[data-pick]")
    if (!tip || getComputedStyle(tip).visibility !== "visible") return
    const isOnAPoint = getComputedStyle(event.target).cursor === "pointer"
    const isADrag = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > 6
    if (isOnAPoint && !isADrag) setTriggerValue("picked", tip.dataset.pick)
  }
  return () => (page.onclick = null)
}
""",
)

# st.query_params adds a history entry for each change, which would be one for each keystroke.
_ADDRESS = st.components.v2.component(
    "address",
    js="""
export default function ({ data, setTriggerValue }) {
  const address = location.pathname + (data.query ? "?" + data.query : "")
  const isThisLab = location.pathname.endsWith("/" + data.lab)
  clearTimeout(window.chalklabAddress)
  if (isThisLab) window.chalklabAddress = setTimeout(() => history.replaceState({}, "", address), 100)
  const page = document.querySelector("[data-testid=stMain]")
  const sizes = new ResizeObserver(() => {
    const screen = page.offsetWidth <= 700 ? "phone" : innerWidth >= 1800 ? "wall" : "laptop"
    if (screen !== data.screen) setTriggerValue("screen", screen)
  })
  window.chalklabSizes?.disconnect()
  window.chalklabSizes = sizes
  sizes.observe(page)
  return () => clearTimeout(window.chalklabAddress)
}
""",
)


def picker(markup: Html, key: str, on_pick: Callable[[int], None]) -> None:
    """Show markup whose <button data-pick="number"> elements call `on_pick`."""
    _PICKER(key=key, data={"markup": str(markup)}, on_picked_change=partial(_picked, key, on_pick))


def chart_picker(on_pick: Callable[[int], None], key: str = "chart_picker") -> None:
    """A click on a named point of the page's chart calls `on_pick` with the number in its tooltip."""
    _CHART_PICKER(key=key, on_picked_change=partial(_picked, key, on_pick))


def _picked(key: str, on_pick: Callable[[int], None]) -> None:
    value = str(st.session_state[key].picked)
    if value.isdecimal():
        on_pick(int(value))


def set_address(lab: str, parameters: dict[str, str], key: str = "address") -> None:
    """Put the parameters in the address bar, and learn how large the screen is."""

    def resized() -> None:
        if (screen := st.session_state[key].screen) in ("phone", "laptop", "wall"):
            visitor().screen = screen

    data = {"lab": lab, "query": urlencode(parameters), "screen": visitor().screen}
    _ADDRESS(key=key, data=data, on_screen_change=resized)
