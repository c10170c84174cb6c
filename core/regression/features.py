"""Columns of a frame as numbers, and which of them make a sensible first model."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from ..errors import InputError, quote, quote_some
from ..i18n import _
from ..tables.cells import read_column
from ..tables.grid import Column
from ..tables.options import Account, ReadOptions

IDENTIFIER = re.compile(
    r"(?i:(.*[\s_.-])?(id|index|idx|no\.?|nr\.?|number|key|code|zip|postcode|ticket|phone|serial|isbn)|#|№"
    r"|row.?(names?|num\w*)?|unnamed.*|__index.*|(student|user|customer|order|patient)id|id[\s_].*)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号|番号|代码|コード)"
)
NAMED_TARGET = re.compile(r"(?i)target|label|outcome|response|目的変数|因变量")
USUAL_TARGET = re.compile(
    r"(?i)(?<![a-z])(prices?|saleprice|preis|prix|precio|rent|miete|sales|revenue|profit|tip|charges|salary|wage"
    r"|mpg|fare|score|marks?|grade|quality|yield)(?![a-z])|価格|家賃|売上|点数|成績|价格|房价|总价|销量|销售额|成绩"
)
WHEN_OR_WHERE = re.compile(r"(?i)year|yr|month|day|lat(itude)?|lon(g|gitude)?|lng|年度?|年份|月")
MOST_LEVELS, MOST_FEATURES = 20, 100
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
            raise InputError(
                _(
                    "There is no column {name}. Choose from {names}.",
                    name=quote(name),
                    names=quote_some(list(frame)),
                )
            )
        column = frame[name]
        if isinstance(column, pd.DataFrame):
            raise InputError(_("Several columns are named {name}. Rename them.", name=quote(name)))
        kind, name = column.dtype, str(name)
        if isinstance(kind, np.dtype) and kind.kind in "fiub":
            return cls(name, column.to_numpy())  # a view, not a copy
        if types.is_numeric_dtype(kind) and not types.is_complex_dtype(kind):
            return cls(name, column.to_numpy(float, na_value=np.nan))
        if not (isinstance(kind, pd.CategoricalDtype) or types.is_datetime64_any_dtype(kind)):
            cells = Column.of(pa.array(column.astype("str").to_numpy(na_value=None), pa.string()))
            column = pd.Series(read_column(name, cells, ".", ReadOptions(), Account())[1])
            if isinstance(column.dtype, pd.StringDtype):
                column = column.astype("category")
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
                _(
                    "{name} is infinite in row {row:,}. Mend the value, "
                    "or name it as the missing-value marker.",
                    name=quote(self.name),
                    row=int(infinite[0]) + 1,
                )
            )
        return np.isnan(self.values)


def days(dates: pd.Series) -> pd.Series:
    return (dates - EPOCH) / pd.Timedelta(days=1)


def first_model(frame: pd.DataFrame, target: str | None = None) -> tuple[str, list[str]]:
    """The natural target, unless one is given, and every column that `left_out` has no reason against."""
    if target is None:
        target = natural_target(frame)
    reasons = left_out(frame, target)
    return target, [name for name in frame.columns if name != target and name not in reasons]


def natural_target(frame: pd.DataFrame) -> str:
    """The last column of numbers, unless the names, or its few values, point to another."""
    numbers = [name for name, kind in frame.dtypes.items() if types.is_numeric_dtype(kind)]
    filled = frame[numbers].count()
    usable = [name for name in numbers if 2 * filled[name] > filled.max() and not _is_identifier(frame, name)]
    varied = [name for name in usable if frame[name].min() < frame[name].max()] or usable or numbers
    measured = [name for name in varied if not WHEN_OR_WHERE.fullmatch(str(name))] or varied
    if named := [name for name in measured if NAMED_TARGET.fullmatch(str(name))]:
        return str(named[-1])
    last = frame[measured[-1]].head(1_000)
    is_a_count = last.nunique() <= min(10, len(last) // 10)
    usual = [name for name in measured if USUAL_TARGET.search(str(name))]
    if usual and (is_a_count or len(measured) > 4):
        return str(usual[-1])
    return str(measured[-1])


def left_out(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """The columns that are no features of the first model, each with the reason."""
    others = [name for name in frame.columns if name != target]
    reasons = {name: reason for name in others if (reason := _reason_against(frame, name))}

    # Nearly all rows are kept: the fullest columns come first, until one would cost too many.
    rows = frame[target].notna().to_numpy()
    total = int(rows.sum())
    fewest = total - max(total // 20, 1 if total >= 10 else 0)
    filled = {name: frame[name].notna().to_numpy() & rows for name in others if name not in reasons}
    taken = 0
    for name in sorted(filled, key=lambda name: -filled[name].sum()):
        if taken >= MOST_FEATURES:
            reasons[name] = _("past the first {count}", count=MOST_FEATURES)
        elif (rows & filled[name]).sum() < fewest:
            reasons[name] = _("too many blanks")
        else:
            rows, taken = rows & filled[name], taken + 1

    if others and not taken:  # a poor feature is better than none
        del reasons[max(others, key=lambda name: _worth(frame, name))]
    return {name: reasons[name] for name in others if name in reasons}


def _reason_against(frame: pd.DataFrame, name: str) -> str | None:
    column = frame[name]
    if types.is_datetime64_any_dtype(column):
        return _("dates")
    if types.is_numeric_dtype(column):
        if _is_identifier(frame, name):
            return _("row numbers or codes")
        return None if column.min() < column.max() else _("always the same")
    levels = column.nunique()
    if levels <= 1:
        return _("always the same")
    if levels > 0.9 * column.count():
        return _("different in nearly every row")
    if levels > max(2, min(MOST_LEVELS, len(frame) // 2)):
        return _("too many different values")
    return None


def _worth(frame: pd.DataFrame, name: str) -> tuple[bool, bool, bool, int]:
    column = frame[name]
    is_text = column.dtype.kind == "O"
    repeats = column.nunique() < column.count()
    return column.nunique() > 1, not is_text or repeats, not _is_identifier(frame, name), int(column.count())


def _is_identifier(frame: pd.DataFrame, name: str) -> bool:
    is_named = bool(IDENTIFIER.fullmatch(str(name)))
    if not (is_named or name == "column 1") or not types.is_numeric_dtype(frame[name]):
        return False
    head = frame[name].head(1_000).dropna().to_numpy(float)
    if not np.isfinite(head).all() or (head % 1).any():
        return False
    counts_rows = len(head) > 2 and head[0] in (0, 1) and bool((np.diff(head) == 1).all())
    if is_named:
        is_code = re.search(r"(?i)id$|zip|code", str(name)) is not None
        return counts_rows or is_code or len(set(head)) > 0.9 * len(head)
    return counts_rows and (len(frame.columns) > 2 or "column 2" not in frame)
