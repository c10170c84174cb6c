"""One idea keeps one colour. These follow Okabe and Ito's colour-blind palette, and suit both themes."""

from functools import cache

BLUE, ORANGE, GREEN, PINK, GOLD, SKY, GREY = (
    "#2b83d6",
    "#e8702a",
    "#0fa47a",
    "#cc6ba6",
    "#cfa116",
    "#56b4e9",
    "#8a94a0",
)
SERIES = (BLUE, ORANGE, GREEN, PINK, GOLD, SKY, GREY)


def faded(colour: str, opacity: float) -> str:
    return f"rgba({_channels(colour)},{opacity:.2f})"


@cache
def _channels(colour: str) -> str:
    return ",".join(map(str, bytes.fromhex(colour[1:])))


def signed(value: float) -> str:
    """Orange for positive and blue for negative, at full strength at ±1."""
    return faded(ORANGE if value > 0 else BLUE, 0.75 * min(1.0, abs(value)))
