"""The cells of a file, before anything is known about their meaning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..errors import InputError, quote
from ..i18n import _

Row = Sequence[str | None]
Kind = Literal["number", "date", "duration"]  # dates count milliseconds since 1970, and durations seconds
PADDING = " \t\r\n\u00a0\u3000\ufeff\u200b\0\x1a"


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is text, or arrived typed, or is blank. Each spelling is held, and examined, once."""

    spellings: pa.Array
    codes: np.ndarray  # a cell's place in `spellings`; -1 if it is no text
    typed: np.ndarray | None = None  # NaN if it is not typed
    kind: Kind = "number"

    @classmethod
    def of(cls, text: pa.Array, typed: np.ndarray | None = None, kind: Kind = "number") -> "Column":
        encoded = text if pa.types.is_dictionary(text.type) else pc.dictionary_encode(text)
        spellings = pc.utf8_trim(encoded.dictionary.cast(pa.string()), PADDING)
        codes = encoded.indices.cast(pa.int32()).fill_null(-1).to_numpy()
        blank = mask(pc.equal(pc.binary_length(pc.ascii_ltrim(spellings, ",;")), 0))
        if blank.any():
            codes = np.where(np.append(blank, True)[codes], np.int32(-1), codes)
        return cls(spellings, codes, typed, kind)

    def filled(self) -> np.ndarray:
        if self.typed is None:
            return self.codes >= 0
        return (self.codes >= 0) | ~np.isnan(self.typed)

    def where(self, chosen: np.ndarray) -> np.ndarray:
        """The rows that hold one of the chosen spellings."""
        return np.append(chosen, False)[self.codes]

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.spellings))

    def take(self, rows: np.ndarray | slice) -> "Column":
        return replace(self, codes=self.codes[rows], typed=None if self.typed is None else self.typed[rows])

    def compact(self) -> "Column":
        """Without the spellings that no cell uses."""
        used = self.counts() > 0
        if used.all():
            return self
        places = np.append(np.cumsum(used) - 1, -1).astype(np.int32)
        return replace(self, spellings=self.spellings.filter(used), codes=places[self.codes])

    def cells(self, rows: np.ndarray) -> list[str | None]:
        """For looking at. A typed value is never read back from this text."""
        codes = self.codes[rows]
        cells: list[str | None] = self.spellings.take(pa.array(codes, mask=codes < 0)).to_pylist()
        if self.typed is not None:
            for place, value in enumerate(self.typed[rows].tolist()):
                if not math.isnan(value):
                    cells[place] = self._spell(value)
        return cells

    def as_text(self) -> "Column":
        """For a column of categories, some of which are numbers."""
        if self.typed is None:
            return self
        typed = ~np.isnan(self.typed)
        values, places = np.unique(self.typed[typed], return_inverse=True)
        codes = self.codes.copy()
        codes[typed] = len(self.spellings) + places
        more = pa.array([self._spell(value) for value in values], pa.string())
        return Column(pa.concat_arrays([self.spellings, more]), codes)

    def _spell(self, value: float) -> str:
        if self.kind == "date":
            return str(np.datetime64(int(value), "ms").astype("datetime64[s]")).removesuffix("T00:00:00")
        return f"{value:.15g}"


@dataclass(eq=False)
class Grid:
    """Only the rows and columns that hold something."""

    columns: list[Column]
    after_gap: np.ndarray  # whether an empty row stood above each row
    separator: str | None = None
    decimal: str | None = None  # if the parser has used one
    sheets: tuple[str, ...] = ()
    names: list[str] | None = None  # where the format itself has them

    @classmethod
    def of(cls, columns: list[Column]) -> "Grid":
        used = np.zeros(len(columns[0].codes) if columns else 0, bool)
        kept = []
        for column in columns:
            if (filled := column.filled()).any():
                used |= filled
                kept.append(column)
        if not kept:
            raise InputError(_("This table is empty. Choose a file or a sheet with something in it."))
        if used.all():
            return cls(kept, ~used)
        after_gap = np.append(False, ~used[:-1])[used]
        if after_gap.mean() > 0.6:  # double spacing says nothing
            after_gap[:] = False
        return cls([column.take(used) for column in kept], after_gap)

    def __len__(self) -> int:
        return len(self.after_gap)

    @cached_property
    def is_spaced(self) -> bool:
        """Whether a blank cell would shift its neighbours, and a title falls apart into words."""
        return self.separator in ("spaces", " ", "gaps")

    def rows(self, places: Sequence[int] | np.ndarray) -> list[Row]:
        wanted = np.asarray(places, np.int64)
        return list(zip(*(column.cells(wanted) for column in self.columns), strict=True))

    def quoted(self, place: int) -> str:
        """A row, to stand in a sentence."""
        return quote((" " if self.is_spaced else " | ").join(cell for cell in self.rows([place])[0] if cell))


def mask(array: pa.Array) -> np.ndarray:
    return np.array(array.fill_null(False).to_numpy(zero_copy_only=False))


def require_size(rows: int, columns: int) -> None:
    if columns > limits.TABLE_COLUMNS or rows * columns > limits.TABLE_CELLS:
        raise InputError(
            _(
                "This table has {rows:,} rows and {columns:,} columns. The limits are {most_columns:,} "
                "columns and {most_cells:,} cells: upload a part of it.",
                rows=rows,
                columns=columns,
                most_columns=limits.TABLE_COLUMNS,
                most_cells=limits.TABLE_CELLS,
            )
        )
