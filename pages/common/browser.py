"""The two things that Streamlit's own elements cannot do: clickable markup, and quiet addresses."""

from collections.abc import Callable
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

# st.query_params adds a history entry for each change, which would be one for each keystroke.
_ADDRESS = st.components.v2.component(
    "address",
    js="""
export default function ({ data, setTriggerValue }) {
  const address = location.pathname + (data.query ? "?" + data.query : "")
  const isThisLab = location.pathname.endsWith("/" + data.lab)
  clearTimeout(window.chalklabAddress)
  if (isThisLab) window.chalklabAddress = setTimeout(() => history.replaceState({}, "", address), 100)
  const screen = matchMedia("(max-width: 700px)")
  screen.onchange = () => {
    if (screen.matches !== data.narrow) setTriggerValue("width", screen.matches ? "narrow" : "wide")
  }
  screen.onchange()
  return () => clearTimeout(window.chalklabAddress)
}
""",
)


def picker(markup: Html, key: str, on_pick: Callable[[int], None]) -> None:
    """Show markup whose <button data-pick="number"> elements call `on_pick`."""

    def picked() -> None:
        value = str(st.session_state[key].picked)
        if value.isdecimal():
            on_pick(int(value))

    _PICKER(key=key, data={"markup": str(markup)}, on_picked_change=picked)


def set_address(lab: str, parameters: dict[str, str], key: str = "address") -> None:
    """Put the parameters in the address bar, and learn whether the screen is a phone's."""

    def resized() -> None:
        visitor().narrow = st.session_state[key].width == "narrow"

    data = {"lab": lab, "query": urlencode(parameters), "narrow": visitor().narrow}
    _ADDRESS(key=key, data=data, on_width_change=resized)
