"""Numbers as people write them."""

import math


def number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞"
    text = f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    return f"{value:.{places}f}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
