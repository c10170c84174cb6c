"""Turn a column of cells into numbers, dates or categories."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError, quote, quote_some
from .dates import read_dates

MISSING = {
    "?", "-", "--", "–", "—", ".", "..", "...", "…", "na", "n/a", "n.a.", "nan", "null", "<na>",
    "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "\\n",
}  # fmt: skip
DECORATION = r"^'|[$€£¥₹₩%元円]|^(USD|EUR|GBP|CHF|R\$)|(USD|EUR|GBP|CHF)$"


def _number_pattern(mark: str, group: str) -> str:
    groups = rf"[1-9]\d{{0,2}}([{group} '’]\d{{3}})+|[1-9]\d?(,\d\d)+[{group}]\d{{3}}"  # the second is Indian
    return rf"^[-+]?(((\d+|{groups})([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?|(?i:inf|infinity))$"


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
ANY_NUMBER = re.compile("|".join(NUMBER.values()))
# Other spellings of a sign or an exponent: −1, (1), 1-, 1D3.
RESPELLINGS = [("^[−–]", "-"), (r"^\((.*)\)$", r"-\1"), (r"^(.*\d)-$", r"-\1"), (r"(\d)D([-+]\d)", r"\1e\2")]


@dataclass(frozen=True)
class Spelling:
    decimal: str | None = "."  # None when nothing in the file tells
    decimal_is_given: bool = False
    missing: str | None = None
    day_first: bool | None = None


def looks_like_number(cell: str) -> bool:
    if ANY_NUMBER.match(cell):
        return True
    bare = re.sub(DECORATION, "", unicodedata.normalize("NFKC", cell)).strip()
    for pattern, replacement in RESPELLINGS:
        bare = re.sub(pattern, replacement, bare)
    return bool(ANY_NUMBER.match(bare))


def is_readable(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    return _is_text(kind) or _is_number(kind) or pa.types.is_temporal(kind) or pa.types.is_boolean(kind)


def decimal_mark(columns: list[pa.Array], separator: str | None) -> str | None:
    """The mark that the file's own numbers show, or else the one that goes with its separator."""
    samples = [column[:200].cast(pa.string()) for column in columns[:200] if _is_text(column.type)]
    cells = _bare(pa.concat_arrays(samples).drop_null()) if samples else pa.array([], pa.string())
    if shown := _mark_shown(_valid_under_each_mark(cells)):
        return shown
    commas, points = (
        pc.any(pc.match_substring_regex(cells, rf"^[-+]?\d+[{mark}]\d{{3}}$")).as_py() for mark in ",."
    )
    if separator == ";":  # the separator of countries that write 1.234,5
        return None if points else "," if commas else "."
    return None if commas and separator not in (",", None) else "."


def read_column(name: str, column: pa.Array, spelling: Spelling) -> tuple[pd.Series, list[str]]:
    """The column's values, and notes on whatever was not plain."""
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return pd.Series(column.cast(pa.timestamp("ms"), safe=False).to_numpy(zero_copy_only=False)), []
    numbers = _plain_numbers(column, spelling)
    if numbers is not None:
        return _number_series(name, numbers, spelling, [])

    # Each distinct spelling is examined once.
    encoded = column if pa.types.is_dictionary(column.type) else pc.dictionary_encode(column)
    cells = pc.utf8_trim_whitespace(encoded.dictionary.cast(pa.string()))
    codes = encoded.indices.cast(pa.int64()).fill_null(len(cells)).to_numpy()  # blanks come last
    counts = np.bincount(codes, minlength=len(cells) + 1)[:-1]
    markers = MISSING | {"", (spelling.missing or "").strip().lower()}
    present = ~_numpy(pc.is_in(pc.utf8_lower(cells), pa.array(markers)))

    values = _numbers(name, cells, spelling)
    stray = present & np.isnan(values)
    strays, share = counts[stray].sum(), counts[stray].sum() / max(1, counts[present].sum())
    # A few words among numbers are slips. Many, among few numbers, are levels such as 1, 2, 3+.
    if share <= 0.1 or (share < 0.5 and (strays <= 2 or (present & ~stray).sum() > 10)):
        words = cells.filter(stray).to_pylist()
        notes = [f"In {quote(name)}, {quote_some(words)} is not a number, so it is blank."] * bool(words)
        if pc.any(pc.ends_with(cells, "%")).as_py():
            notes.append(f"In {quote(name)}, percentages are fractions: 12% is 0.12.")
        return _number_series(name, np.append(values, np.nan)[codes], spelling, notes)

    dates, notes = read_dates(name, pc.if_else(present, cells, None), spelling.day_first)
    if dates is not None:
        return pd.Series(np.append(dates, np.datetime64("NaT"))[codes]), notes
    if pc.all(pc.match_substring_regex(cells, "^[A-Z]{2}$")).as_py():
        present[:] = True  # NA is then Namibia or North America
    return _categories(name, cells, present, counts, codes, notes)


def _is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_string_view(kind)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _numpy(array: pa.Array) -> np.ndarray:
    return array.to_numpy(zero_copy_only=False, writable=True)


def _plain_numbers(column: pa.Array, spelling: Spelling) -> np.ndarray | None:
    """The quick way, for a column of nothing but ordinary numbers."""
    if _is_text(column.type) and spelling.decimal != ".":
        if pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".") if spelling.decimal else column
    elif not (_is_text(column.type) or _is_number(column.type)):
        return None
    try:
        column[:100].cast(pa.float64(), safe=False)  # failing is slow, so fail early
        return _numpy(column.cast(pa.float64(), safe=False))
    except pa.ArrowInvalid:
        return None


def _bare(cells: pa.Array) -> pa.Array:
    """The cells without currency signs, and with signs and digits in their ASCII forms."""
    odd = pc.match_substring_regex(cells, r"[^-+.,\de]|-$")
    bare = pc.replace_substring_regex(pc.utf8_normalize(cells.filter(odd), "NFKC"), DECORATION, "")
    bare = pc.utf8_trim_whitespace(bare)
    for pattern, replacement in RESPELLINGS:
        bare = pc.replace_substring_regex(bare, pattern, replacement)
    return pc.replace_with_mask(cells, odd, bare)


def _valid_under_each_mark(cells: pa.Array) -> dict[str, np.ndarray]:
    return {mark: _numpy(pc.match_substring_regex(cells, pattern)) for mark, pattern in NUMBER.items()}


def _mark_shown(valid: dict[str, np.ndarray]) -> str | None:
    points, commas = valid["."].sum(), valid[","].sum()
    return None if points == commas else "." if points > commas else ","


def _numbers(name: str, cells: pa.Array, spelling: Spelling) -> np.ndarray:
    """Each cell as a number, or NaN."""
    bare = _bare(cells)
    valid = _valid_under_each_mark(bare)
    mark = spelling.decimal if spelling.decimal_is_given else _mark_shown(valid) or spelling.decimal
    if mark is None:
        unclear = cells.filter(valid["."] & _numpy(pc.match_substring_regex(bare, "[.,]")))
        if len(unclear):
            raise InputError(
                f"In {quote(name)}, the mark in {quote(unclear[0])} could separate decimals or "
                "thousands. Set the decimal mark."
            )
        mark = "."
    values = np.full(len(cells), np.nan)
    for own in (mark,) if spelling.decimal_is_given else ("." if mark == "," else ",", mark):
        chosen = valid[own] if own == mark else valid[own] & ~valid[mark]  # a 2,5 typed among 2.5s
        digits = bare.filter(chosen)
        for group in {".", ",", " ", "'", "’"} - {own}:
            digits = pc.replace_substring(digits, group, "")
        values[chosen] = _numpy(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
    return np.where(_numpy(pc.ends_with(cells, "%")), values / 100, values)


def _number_series(
    name: str, values: np.ndarray, spelling: Spelling, notes: list[str]
) -> tuple[pd.Series, list[str]]:
    if spelling.missing:
        marker = pa.array([spelling.missing.strip()])
        values[values == _numbers(name, marker, Spelling(spelling.decimal or "."))[0]] = np.nan
    if blanks := np.isnan(values).sum():
        notes.append(f"{quote(name)} has no value in {blanks:,} of {len(values):,} rows.")
    return pd.Series(values, copy=False), notes


def _categories(
    name: str, cells: pa.Array, present: np.ndarray, counts: np.ndarray, codes: np.ndarray, notes: list[str]
) -> tuple[pd.Series, list[str]]:
    """Levels in alphabetical order. Yes, yes and YES are one level, under the commonest spelling."""
    keys = pc.utf8_lower(pc.utf8_normalize(cells, "NFKC"))
    keys = pc.if_else(pc.greater(pc.utf8_length(cells), 1), keys, cells)  # a and A may be two grades
    level = _numpy(pc.rank(pc.if_else(present, keys, None), tiebreaker="dense")).astype(np.int64) - 1
    level[~present] = -1
    commonest_first = np.flatnonzero(present)[np.argsort(-counts[present], kind="stable")]
    spokesmen = commonest_first[np.unique(level[commonest_first], return_index=True)[1]]
    if len(spokesmen) < present.sum():
        notes.append(f"In {quote(name)}, values that differ only in letter case count as one.")
    levels = pd.Index(cells.take(spokesmen).to_pandas())
    return pd.Series(pd.Categorical.from_codes(np.append(level, -1)[codes], levels)), notes
