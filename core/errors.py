"""The one way in which Chalklab refuses input."""

import math
from collections.abc import Collection


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


def require_range(name: str, value: float, low: float, high: float) -> None:
    """Refuse a value outside [low, high]. Whole-number bounds ask for a whole number."""
    whole = isinstance(low, int) and isinstance(high, int)
    if not (math.isfinite(value) and low <= value <= high) or (whole and value != int(value)):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"Set {name} to {kind} from {low:,} to {high:,}, not {value}.")


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"Set {name} to one of {', '.join(map(str, choices))}, not {quote(value)}.")


def quote(value: object, longest: int = 40) -> str:
    """A user's value, short enough to stand in a sentence."""
    text = str(value)
    return f"“{text[:longest]}…”" if len(text) > longest else f"“{text}”"


def quote_some(values: Collection[object], most: int = 5) -> str:
    shown = ", ".join(quote(value) for value in list(values)[:most])
    return f"{shown} and {len(values) - most:,} more" if len(values) > most else shown
