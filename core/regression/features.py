"""Columns of a frame as numbers, and which of them make a sensible first model."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from ..errors import InputError, quote, quote_some
from ..tables.cells import Spelling, read_column

IDENTIFIER = re.compile(
    r"(?i:(.*[\s_.-])?(id|index|idx|no\.?|nr\.?|key|zip|postcode)|#|row.?(names?|num\w*)?|unnamed.*|__index.*)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号|番号)"
)
EPOCH = pd.Timestamp("1970-01-01")


@dataclass(frozen=True, eq=False)
class Source:
    """One column of the frame. For a category, `values` are places in `levels`."""

    name: str
    values: np.ndarray  # NaN where blank
    levels: tuple[str, ...] | None = None
    is_date: bool = False

    @classmethod
    def of(cls, frame: pd.DataFrame, name: str) -> "Source":
        if name not in frame.columns:
            raise InputError(f"There is no column {quote(name)}. Choose from {quote_some(list(frame))}.")
        column = frame[name]
        if isinstance(column, pd.DataFrame):
            raise InputError(f"Several columns are named {quote(name)}. Rename them.")
        kind, name = column.dtype, str(name)
        if isinstance(kind, np.dtype) and kind.kind in "fiub":
            return cls(name, column.to_numpy())  # a view, not a copy
        if types.is_numeric_dtype(kind) and not types.is_complex_dtype(kind):
            return cls(name, column.to_numpy(float, na_value=np.nan))
        if not (isinstance(kind, pd.CategoricalDtype) or types.is_datetime64_any_dtype(kind)):
            column = read_column(
                name, pa.array(column.astype("str").to_numpy(na_value=None), pa.string()), Spelling()
            )[0]
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes = column.cat.codes.to_numpy()
            return cls(name, np.where(codes < 0, np.nan, codes), tuple(map(str, column.cat.categories)))
        if types.is_datetime64_any_dtype(column.dtype):
            return cls(name, days(column.dt.tz_localize(None)).to_numpy(), is_date=True)
        return cls(name, column.to_numpy())

    def blanks(self) -> np.ndarray | None:
        """Which rows have no value; None if all have one."""
        with np.errstate(all="ignore"):
            if self.values.dtype.kind != "f" or np.isfinite(self.values.sum()):
                return None
        infinite = np.flatnonzero(np.isinf(self.values))
        if len(infinite):
            raise InputError(
                f"{quote(self.name)} is infinite in row {infinite[0] + 1:,}. "
                "Mend the value, or name it as the missing-value marker."
            )
        return np.isnan(self.values)


def days(dates: pd.Series) -> pd.Series:
    return (dates - EPOCH) / pd.Timedelta(days=1)


def identifiers(frame: pd.DataFrame) -> list[str]:
    """Columns that only number or name the rows."""
    numbers = [name for name, kind in frame.dtypes.items() if types.is_numeric_dtype(kind)]
    found = []
    for name in map(str, numbers):
        head = frame[name].to_numpy(float)[:1000]
        head = head[np.isfinite(head)]
        counts_rows = len(head) > 2 and head[0] in (0, 1) and bool((np.diff(head) == 1).all())
        unnamed = name == "column 1" and (len(numbers) > 2 or "column 2" not in frame)
        named = IDENTIFIER.fullmatch(name) and (head % 1 == 0).all()
        if (unnamed and counts_rows) or (named and (counts_rows or len(set(head)) > 0.9 * len(head))):
            found.append(name)
    return found


def first_model(frame: pd.DataFrame) -> tuple[str, list[str]]:
    """The last column of numbers as the target, and every well-filled, meaningful other one."""
    filled = frame.count()
    skipped = identifiers(frame)
    names = [name for name in frame.columns if name not in skipped and 2 * filled[name] > filled.max()]
    numbers = [name for name in names if types.is_numeric_dtype(frame[name])]
    target = (numbers or list(frame.select_dtypes("number").columns))[-1]
    few = max(2, min(20, len(frame) // 5))
    categories = [
        name for name in frame.select_dtypes("category").columns
        if 1 < len(frame[name].cat.categories) <= few
    ]  # fmt: skip
    features = [name for name in names if name != target and (name in numbers or name in categories)]
    dates = list(frame.select_dtypes("datetime").columns)
    return target, (features or dates or [name for name in skipped if name != target])[:100]
