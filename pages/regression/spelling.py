"""Two settings with a spelling of their own in links: where descent starts, and a pinned run."""

from dataclasses import dataclass

from core import limits
from core.errors import InputError, require_choice, require_range
from core.i18n import _
from core.regression.descent import METHODS

from ..frame.settings import Control

LARGEST = 1e90


@dataclass(frozen=True)
class Descent:
    """All that makes a run, apart from the data."""

    method: str
    rate: float
    standardise: bool
    steps: int  # 0 for as many as it should need
    start: tuple[float, ...]  # in descent's coordinates; coefficients beyond its end start at 0


@dataclass(frozen=True, kw_only=True)
class Start(Control):
    """Numbers with commas between them."""

    def parse(self, name: str, text: str) -> tuple[float, ...]:
        return _numbers(name, text.split(",") if text else [])

    def spell(self, value: tuple[float, ...]) -> str:
        return ",".join(map(repr, value))


@dataclass(frozen=True, kw_only=True)
class Pin(Control):
    """The method, α, 1 if standardised, the most steps, and then the start."""

    def parse(self, name: str, text: str) -> Descent:
        method, *rest = text.split(",")
        require_choice(name, method, METHODS)
        if len(rest) < 3:
            raise InputError(_("Press Pin this run to set {name}.", name=name))
        rate, standardise, steps, *start = _numbers(name, rest)
        require_range(name, rate, 1e-300, LARGEST)
        require_range(name, steps, 0, limits.DESCENT_STEPS)
        return Descent(method, rate, bool(standardise), int(steps), tuple(start))

    def spell(self, value: Descent) -> str:
        numbers = (value.rate, int(value.standardise), value.steps, *value.start)
        return ",".join([value.method, *map(repr, numbers)])


def _numbers(name: str, texts: list[str]) -> tuple[float, ...]:
    try:
        numbers = tuple(map(float, texts[: limits.COEFFICIENTS + 3]))
    except ValueError as error:
        raise InputError(_("Set {name} to numbers with commas between them.", name=name)) from error
    for number in numbers:
        require_range(name, number, -LARGEST, LARGEST)
    return numbers
