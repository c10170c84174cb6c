"""A lab's settings are a frozen dataclass. Each field is declared once, for the page, links and lessons."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import cachetools
import msgspec

from core.errors import InputError, require_choice, require_range
from core.i18n import _

from ..runtime.kept import Kind

T = TypeVar("T")
Settings = TypeVar("Settings")
Amount = TypeVar("Amount", int, float)


@dataclass(frozen=True, kw_only=True)
class Control:
    default: Any
    label: str
    help: str
    resets: tuple[str, ...] = ()  # the settings that a change of this one makes meaningless
    private: bool = False  # may quote the visitor's data, so it stays out of links while that is in use

    def parse(self, name: str, text: str) -> Any:
        """The value that `text` spells in a link, or an InputError."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Switch(Control):
    def parse(self, name: str, text: str) -> bool:
        require_choice(name, text.lower(), ("true", "false"))
        return text.lower() == "true"

    def spell(self, value: Any) -> str:
        return str(value).lower()


@dataclass(frozen=True, kw_only=True)
class Number(Control):
    low: float
    high: float
    step: float | None

    def parse(self, name: str, text: str) -> float:
        value = _as_number(text)
        require_range(name, value, self.low, self.high)
        return type(self.low)(value)


@dataclass(frozen=True, kw_only=True)
class Choice(Control):
    options: Mapping[Any, str]  # each value with its label

    def parse(self, name: str, text: str) -> Any:
        spellings = {str(option): option for option in self.options}
        for option in self.options:
            if _as_number(text) == option:  # 3 and 3.0 are one number
                return option
        require_choice(name, text, spellings)
        return spellings[text]


@dataclass(frozen=True, kw_only=True)
class Text(Control):
    longest: int

    def parse(self, name: str, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(_("Keep {name} to {longest:,} characters.", name=name, longest=self.longest))
        return text


@dataclass(frozen=True, kw_only=True)
class Several(Control):
    def parse(self, name: str, text: str) -> tuple[str, ...]:
        try:
            values = msgspec.json.decode(text[:200_000])  # unlike `json`, it refuses half of a surrogate pair
        except (ValueError, RecursionError):
            values = None
        if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
            raise InputError(_('Set {name} to a list of names, such as ["a", "b"].', name=name))
        return tuple(dict.fromkeys(values))

    def spell(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class KeptWork(Control):
    kind: Kind
    when: Mapping[str, Any]
    absent: str
    views: tuple[str, ...]

    def parse(self, name: str, text: str) -> str:
        if not re.fullmatch("[0-9a-f]{8}", text):
            raise InputError(_("{name} must name something in My work.", name=name))
        return text

    def applies(self, settings: Any) -> bool:
        return all(getattr(settings, name) == value for name, value in self.when.items())


def _as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def declare(control: Control) -> Any:
    """The field for a control. A lab may subclass Control for a value with a spelling of its own."""
    return field(default=control.default, metadata={"control": control})


def switch(default: bool, label: str, help: str, **more: Any) -> Any:
    return declare(Switch(default=default, label=label, help=help, **more))


def number(
    default: Amount | None,
    label: str,
    help: str,
    low: Amount,
    high: Amount,
    step: Amount | None = None,
    **more: Any,
) -> Any:
    return declare(Number(default=default, label=label, help=help, low=low, high=high, step=step, **more))


def choice(default: T, label: str, help: str, options: Mapping[T, str], **more: Any) -> Any:
    return declare(Choice(default=default, label=label, help=help, options=options, **more))


def text(label: str, help: str, longest: int = 200, private: bool = True, **more: Any) -> Any:
    """`str | None`. None means "whatever suits the data"."""
    return declare(Text(default=None, label=label, help=help, longest=longest, private=private, **more))


def several(default: tuple[str, ...] | None, label: str, help: str, **more: Any) -> Any:
    return declare(Several(default=default, label=label, help=help, **more))


def kept(
    kind: Kind, when: Mapping[str, Any], absent: str = "", views: tuple[str, ...] = (), **more: Any
) -> Any:
    """`str | None`: the id of the piece of work in use while the other settings are as in `when`.

    If there is none, the page says `absent`, in `views` or else in all.
    """
    help = _("Everything that you bring or train is kept in My work.")
    return declare(
        KeptWork(
            default=None,
            label=kind.label,
            help=help,
            kind=kind,
            when=when,
            absent=absent,
            views=views,
            **more,
        )
    )


def labelled(values: Sequence[T], spec: str = ",") -> dict[T, str]:
    return {value: format(value, spec) for value in values}


@cachetools.cached({})
def controls_of(settings: type) -> dict[str, Control]:
    return {each.name: each.metadata["control"] for each in fields(settings)}


def kept_controls(settings: type) -> dict[str, KeptWork]:
    return {name: control for name, control in controls_of(settings).items() if isinstance(control, KeptWork)}


def link_name(name: str) -> str:
    return name.removesuffix("_")  # `from` is a keyword of Python


def changed(settings: Settings, **values: Any) -> Settings:
    """With these values, and with whatever their change makes meaningless back at its default."""
    controls = controls_of(type(settings))
    reset: dict[str, Any] = {}
    for name, value in values.items():
        if value != getattr(settings, name):
            reset |= {other: controls[other].default for other in controls[name].resets}
    return replace(settings, **(reset | values))  # type: ignore[type-var]


def encode(settings: Any, base: Any = None) -> dict[str, str]:
    """The settings that differ from `base`, or from the defaults, as a link spells them."""
    base, spelled, unset = base or type(settings)(), {}, []
    for name, control in controls_of(type(settings)).items():
        value = getattr(settings, name)
        if value == getattr(base, name):
            continue
        if value is None:
            unset.append(link_name(name))
        else:
            spelled[link_name(name)] = control.spell(value)
    if unset:
        spelled["unset"] = ",".join(unset)
    return spelled


def decode(
    settings: type[Settings], parameters: Mapping[str, str], base: Settings | None = None
) -> tuple[Settings, list[str]]:
    """The settings that a link spells, and the names whose values cannot be used."""
    values, refused = {}, []
    unset = parameters.get("unset", "").split(",")
    for name, control in controls_of(settings).items():
        spelled = link_name(name)
        if spelled in parameters:
            try:
                values[name] = control.parse(spelled, parameters[spelled])
            except InputError:
                refused.append(spelled)
        elif spelled in unset:
            values[name] = control.default
    return replace(base or settings(), **values), refused  # type: ignore[type-var]
