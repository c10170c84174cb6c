"""What the user can tell the reader, and what the reader tells the user."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..doubts import Answer, Doubt
from ..errors import require_choice, require_range
from ..i18n import Message

READ_AS = ("number", "category", "date", "markers blank", "one unit", "year first")


@dataclass(frozen=True)
class ReadOptions:
    """Each overrules a guess. None leaves it to Chalklab. Rows count from 1, without the empty ones."""

    sheet: str | None = None
    header: int | None = None  # the row that names the columns; 0 for none
    separator: str | None = None  # one character, or "spaces"
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    missing: str | None = None  # one more spelling of "no value", such as -200
    day_first: bool | None = None  # for dates like 01/02/2024
    first_year: int | None = None  # two-digit years fall in the hundred years from this one
    join: bool | None = None  # whether tables that stand below one another are one
    sideways: bool | None = None  # whether each row of the file is a column of the table
    keep: tuple[int, ...] = ()  # rows that are data, whatever they look like
    drop: tuple[int, ...] = ()
    read_as: tuple[tuple[str, str], ...] = ()  # a column's name and one of READ_AS; a dict will do

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep", tuple(sorted(set(self.keep))))
        object.__setattr__(self, "drop", tuple(sorted(set(self.drop))))
        object.__setattr__(self, "read_as", tuple(sorted(dict(self.read_as).items())))
        if self.decimal is not None:
            require_choice("decimal", self.decimal, (".", ","))
        if self.first_year is not None:
            require_range("first_year", self.first_year, 1000, 2900)
        for _name, how in self.read_as:
            require_choice("read_as", how, READ_AS)

    def answered(self, options: Mapping[str, Any]) -> "ReadOptions":
        """With one more answer. Those given about other rows and columns stay."""
        keep, drop = set(options.get("keep", ())), set(options.get("drop", ()))
        gathered = {
            "keep": (set(self.keep) - drop) | keep,
            "drop": (set(self.drop) - keep) | drop,
            "read_as": dict(self.read_as) | dict(options.get("read_as", ())),
        }
        changes: dict[str, Any] = {**options, **gathered}
        return replace(self, **changes)


@dataclass
class Account:
    """What was done, and what had to be guessed."""

    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def doubt(self, sentence: Message, answers: Iterable[Answer]) -> None:
        """The guess in use is the first answer. What one answer settles is asked only once."""
        doubt = Doubt(sentence, answers)
        if not any(doubt.answers[0].options == earlier.answers[0].options for earlier in self.doubts):
            self.doubts.append(doubt)
