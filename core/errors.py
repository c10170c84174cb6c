"""The one way in which Chalklab refuses input."""

import math
from collections.abc import Collection

from .i18n import _, ngettext, translate


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""

    @property
    def message(self) -> str:
        """In the present language, whichever it was raised in."""
        return translate(self.args[0])


def require_range(name: str, value: float, low: float, high: float) -> None:
    """Refuse a value outside [low, high]. Whole-number bounds ask for a whole number."""
    inside = math.isfinite(value) and low <= value <= high
    fields = {"name": name, "value": value, "low": low, "high": high}
    if isinstance(low, int) and isinstance(high, int):
        if not inside or value != int(value):
            raise InputError(
                _("Set {name} to a whole number from {low:,} to {high:,}, not {value}.", **fields)
            )
    elif not inside:
        raise InputError(_("Set {name} to a number from {low:,} to {high:,}, not {value}.", **fields))


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        listed = ", ".join(map(str, choices))
        raise InputError(
            _("Set {name} to one of {choices}, not {value}.", name=name, choices=listed, value=quote(value))
        )


def quote(value: object, longest: int = 40) -> str:
    """A user's value, short enough to stand in a sentence."""
    text = str(value)
    if len(text) > longest:
        text = text[:longest] + "…"
    return _("“{text}”", text=text)


def quote_some(values: Collection[object], most: int = 5) -> str:
    shown = ""
    for value in list(values)[:most]:
        shown = _("{earlier}, {next}", earlier=shown, next=quote(value)) if shown else quote(value)
    if len(values) <= most:
        return shown
    return ngettext("{some} and {count:,} more", "{some} and {count:,} more", len(values) - most, some=shown)
