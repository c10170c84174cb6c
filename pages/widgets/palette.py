"""One idea keeps one colour. These follow Okabe and Ito's colour-blind palette, and suit both themes."""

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
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.2f})"


def signed(value: float) -> str:
    """Orange for positive and blue for negative, at full strength at ±1."""
    return faded(ORANGE if value > 0 else BLUE, 0.75 * min(1.0, abs(value)))
