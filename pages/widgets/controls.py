"""The widgets that show a setting. Its value lives in the settings, so it survives while it is hidden."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.i18n import language, translate

from ..frame.events import change, event
from ..frame.settings import controls_of
from ..runtime.tab import tab


def _control(settings: Any, name: str) -> Any:
    return controls_of(type(settings))[name]


def _wired(
    settings: Any, name: str, shown: object, convert: Callable[[Any], Any] = lambda value: value
) -> dict[str, Any]:
    # A widget remembers its options by their labels, so each language has its own.
    key = f"{tab().page}-{name}" if language() == "en" else f"{tab().page}-{name}-{language()}"
    if key in st.session_state and st.session_state[key] != shown:
        st.session_state[key] = shown

    def changed() -> None:
        change(settings, **{name: convert(st.session_state[key])})

    control = _control(settings, name)
    label, help = translate(control.label), translate(control.help)
    return {"label": label, "help": help or None, "key": key, "on_change": event(changed)}


def _labels(settings: Any, name: str, only: Sequence[Any] | None = None) -> dict[Any, str]:
    options = _control(settings, name).options
    return {value: translate(label) for value, label in options.items() if only is None or value in only}


def toggle(settings: Any, name: str) -> None:
    value = getattr(settings, name)
    st.toggle(value=value, **_wired(settings, name, value))


def slider(settings: Any, name: str, *, value: Any = None, low: Any = None, high: Any = None) -> None:
    """`low` and `high` narrow it to the present data. `value` is the one in effect, where that differs."""
    control = _control(settings, name)
    low, high = control.low if low is None else low, control.high if high is None else high
    shown = min(max(getattr(settings, name) if value is None else value, low), high)
    if low < high:
        st.slider(
            min_value=low, max_value=high, value=shown, step=control.step, **_wired(settings, name, shown)
        )


def number_box(settings: Any, name: str, format: str | None = None) -> None:
    control, value = _control(settings, name), getattr(settings, name)
    bounds = {"min_value": control.low, "max_value": control.high, "step": control.step}
    st.number_input(value=value, format=format, **bounds, **_wired(settings, name, value))


def select(settings: Any, name: str) -> None:
    select_among(settings, name, _labels(settings, name), getattr(settings, name))


def select_among(
    settings: Any, name: str, options: Sequence[Any] | Mapping[Any, str], value: Any, **more: Any
) -> None:
    """For options that come from the data. `value` is the one in effect."""
    labels = {
        each: translate(options[each]) if isinstance(options, Mapping) else str(each) for each in options
    }
    index = list(labels).index(value) if value in labels else None
    wired = _wired(settings, name, None if index is None else value)
    st.selectbox(options=list(labels), index=index, format_func=labels.__getitem__, **(wired | more))


def buttons(settings: Any, name: str, *, labelled: bool = True, only: Sequence[Any] | None = None) -> None:
    labels = _labels(settings, name, only)
    value = getattr(settings, name) if getattr(settings, name) in labels else None
    st.segmented_control(
        options=list(labels),
        default=value,
        required=True,
        wrap=True,
        format_func=labels.__getitem__,
        label_visibility="visible" if labelled else "collapsed",
        **_wired(settings, name, value),
    )


def choice_slider(settings: Any, name: str) -> None:
    labels, value = _labels(settings, name), getattr(settings, name)
    st.select_slider(
        options=list(labels), value=value, format_func=labels.__getitem__, **_wired(settings, name, value)
    )


def text_box(settings: Any, name: str, value: str, **more: Any) -> None:
    """`value` is the one in effect."""
    longest = _control(settings, name).longest
    st.text_input(value=value, **(_wired(settings, name, value, lambda typed: typed[:longest]) | more))


def multiselect(
    settings: Any, name: str, options: Sequence[str] | Mapping[str, str], value: Sequence[str]
) -> None:
    """`value` is the one in effect."""
    labels = {each: translate(options[each]) if isinstance(options, Mapping) else each for each in options}
    wired = _wired(settings, name, list(value), tuple)
    st.multiselect(options=list(labels), default=list(value), format_func=labels.__getitem__, **wired)


def kept_picker(settings: Any, name: str) -> None:
    """A choice among the visitor's work of one kind, once there is a choice to make."""
    kind, id = _control(settings, name).kind, getattr(settings, name)
    rows = [row for row in tab().workspace.rows() if row.kind == kind.name]
    if any(row.id != id for row in rows):
        labels = {row.id: f"{len(rows) - place}. {row.name}" for place, row in enumerate(rows)}
        select_among(settings, name, labels, id, placeholder=translate(kind.label))
