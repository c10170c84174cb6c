"""Controls that are declared once and then serve the page, its links and its lessons.

A control's value lives with the visitor, not in the widget, so it survives while it is hidden.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import InputError, require_choice, require_range

from .visitor import visitor

T = TypeVar("T")
Amount = TypeVar("Amount", int, float)


@dataclass(eq=False)
class Control(Generic[T]):
    name: str  # in links and lessons
    label: str
    default: T
    help: str
    lab: str = field(default="", kw_only=True)
    resets: Sequence["Control"] = field(default=(), kw_only=True)  # what a change makes meaningless
    names_data: bool = field(default=False, kw_only=True)  # kept out of links while an upload is in use

    @property
    def value(self) -> T:
        return visitor().values.get(self.lab, {}).get(self.name, self.default)

    def set(self, value: T) -> None:
        changed = value != self.value
        visitor().values.setdefault(self.lab, {})[self.name] = value
        if changed:
            self.reset_others()

    def reset_others(self) -> None:
        for other in self.resets:
            other.set(other.default)

    def parse(self, text: str) -> T:
        """The value that `text` spells in a link, or an InputError."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        return str(value)

    def _widget(self, shown: object, convert: Callable[[Any], T] = lambda value: value) -> dict[str, Any]:
        key = f"{self.lab}-{self.name}"
        if key in st.session_state and st.session_state[key] != shown:
            st.session_state[key] = shown
        return {"key": key, "help": self.help, "on_change": lambda: self.set(convert(st.session_state[key]))}


@dataclass(eq=False)
class Switch(Control[bool]):
    def parse(self, text: str) -> bool:
        require_choice(self.name, text.lower(), ("true", "false"))
        return text.lower() == "true"

    def spell(self, value: Any) -> str:
        return str(value).lower()

    def show(self) -> bool:
        return st.toggle(self.label, self.value, **self._widget(self.value))


@dataclass(eq=False)
class Number(Control[Amount]):
    low: Amount
    high: Amount
    step: Amount | None = None

    def parse(self, text: str) -> Amount:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        require_range(self.name, number, self.low, self.high)
        return type(self.default)(number)

    def show(self, high: Amount | None = None, default: Amount | None = None) -> Amount:
        """A slider. `high` narrows it to the present data, and `default` stands in for a value outside."""
        high = self.high if high is None else high
        low = self.low if default is None else self.low + 1
        value = self.value if low <= self.value <= high else high if default is None else default
        if high <= low:
            return low
        return st.slider(self.label, low, high, value, self.step, **self._widget(value))

    def show_box(self, format: str | None = None) -> Amount:
        widget = self._widget(self.value)
        return st.number_input(self.label, self.low, self.high, self.value, self.step, format, **widget)


@dataclass(eq=False)
class Choice(Control[T]):
    options: Mapping[T, str]  # each value with its label

    def parse(self, text: str) -> T:
        spellings = {str(option): option for option in self.options}
        require_choice(self.name, text, spellings)
        return spellings[text]

    def show(self) -> T:
        options, value = list(self.options), self.value
        return st.selectbox(
            self.label, options, options.index(value), self.options.__getitem__, **self._widget(value)
        )

    def show_buttons(self, labelled: bool = True) -> T:
        st.segmented_control(
            self.label,
            list(self.options),
            default=self.value,
            required=True,
            wrap=True,
            format_func=self.options.__getitem__,
            label_visibility="visible" if labelled else "collapsed",
            **self._widget(self.value),
        )
        return self.value

    def show_slider(self) -> T:
        st.select_slider(
            self.label, list(self.options), self.value, self.options.__getitem__, **self._widget(self.value)
        )
        return self.value


@dataclass(eq=False)
class Text(Control[str | None]):
    """Typed or picked text. None means "whatever suits the data", which the page passes as `fallback`."""

    longest: int = 200
    names_data: bool = field(default=True, kw_only=True)

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"Keep {self.name} to {self.longest:,} characters.")
        return text

    def or_else(self, fallback: str) -> str:
        return fallback if self.value is None else self.value

    def among(self, options: Sequence[str], fallback: str) -> str:
        return self.value if self.value is not None and self.value in options else fallback

    def show(self, fallback: str, **options: Any) -> str:
        # A one-line box cannot hold a line end, so ↵ stands for it.
        shown = self.or_else(fallback).replace("\n", "↵")
        widget = self._widget(shown, lambda typed: typed[: self.longest].replace("↵", "\n"))
        st.text_input(self.label, shown, **options, **widget)
        return self.or_else(fallback)

    def show_among(self, options: Sequence[str], fallback: str) -> str:
        value = self.among(options, fallback)
        return st.selectbox(self.label, options, options.index(value), **self._widget(value))


@dataclass(eq=False)
class Several(Control[list[str] | None]):
    def parse(self, text: str) -> list[str]:
        try:
            values = json.loads(text[:10_000])
        except (ValueError, RecursionError):
            values = None
        if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
            raise InputError(f'Set {self.name} to a list of names, such as ["a", "b"].')
        return list(dict.fromkeys(values))

    def spell(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def among(self, options: Sequence[str], fallback: Sequence[str]) -> list[str]:
        return [value for value in (fallback if self.value is None else self.value) if value in options]

    def show(self, options: Sequence[str], fallback: Sequence[str]) -> list[str]:
        value = self.among(options, fallback)
        return st.multiselect(self.label, options, value, **self._widget(value))


C = TypeVar("C", bound=Control)


class Controls:
    """All the controls of one lab."""

    def __init__(self, lab: str) -> None:
        self.lab = lab
        self.by_name: dict[str, Control] = {}

    def __call__(self, control: C) -> C:
        control.lab = self.lab
        self.by_name[control.name] = control
        return control

    def replace_all(self, values: dict[str, Any]) -> None:
        visitor().values[self.lab] = values

    def from_link(self, parameters: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
        """The values that a link sets, and the names whose values cannot be used."""
        values, refused = {}, []
        for name, text in parameters.items():
            try:
                if name in self.by_name:
                    values[name] = self.by_name[name].parse(text)
            except InputError:
                refused.append(name)
        return values, refused

    def to_link(self, with_data_names: bool) -> dict[str, str]:
        values = visitor().values.get(self.lab, {})
        return {
            name: control.spell(values[name])
            for name, control in self.by_name.items()
            if values.get(name, control.default) != control.default
            and (with_data_names or not control.names_data)
        }


def labelled(values: Sequence[T], spec: str = ",") -> dict[T, str]:
    return {value: format(value, spec) for value in values}
