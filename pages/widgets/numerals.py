"""Numbers as people write them."""

import math


def number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞"
    text = f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly so."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"
