"""Turn a column of cells into numbers, dates or categories."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..doubts import Answer
from ..errors import quote, quote_some
from ..i18n import _, ngettext
from . import dates
from .grid import Column, Kind, mask
from .numbers import plain_numbers, read_numbers
from .options import Account, ReadOptions
from .units import in_one_unit
from .vocabulary import ABSENT, MISSING, NOT_APPLICABLE

MOST_LEVELS = 1_000  # text with more values than this is kept as strings
OPEN_ENDED = re.compile(
    r"\d+ ?(\+|plus|or more|or less|and over|.?以[上下]|[-–~〜] ?\d+)|[<>≤≥]=? ?\d+|.*more.*"
)
MARKERS = {-99.0, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0, 999.0, 9999.0, 99999.0}
Named = tuple[str, np.ndarray | pd.api.extensions.ExtensionArray]


def read_column(name: str, column: Column, mark: str, options: ReadOptions, account: Account) -> Named:
    """The values, and their name: `name`, followed by the unit if the cells held one."""
    column = column.compact()
    how = dict(options.read_as).get(name)
    if how != "category":
        trial = Account()  # what is said about numbers holds only if the column turns out to be numbers
        values = _quantities(name, _without(column, MISSING, options), mark, options, trial)
        if values is not None:
            account.notes += trial.notes
            for doubt in trial.doubts:
                account.doubt(doubt, doubt.answers)
            return values
        if (days := dates.read_yearless_dates(name, column.spellings, how, account)) is not None:
            return name, np.append(days, np.nan)[column.codes]
    return name, _categories(name, _without(column.as_text(), MISSING - NOT_APPLICABLE, options), account)


@lru_cache(8)
def _blank_spellings(usual: frozenset[str], own: str | None) -> pa.Array:
    return pa.array([*usual, (own or "").strip().lower()], pa.string())


def _without(column: Column, markers: frozenset[str], options: ReadOptions) -> Column:
    blank = mask(pc.is_in(pc.utf8_lower(column.spellings), _blank_spellings(markers, options.missing)))
    blank |= mask(pc.starts_with(column.spellings, ": "))
    if not blank.any():
        return column
    return replace(column, codes=np.where(column.where(blank), -1, column.codes)).compact()


def _quantities(name: str, column: Column, mark: str, options: ReadOptions, account: Account) -> Named | None:
    """Numbers or dates; None if the column is neither."""
    how, unit, factor = dict(options.read_as).get(name), "", 1.0
    if (plain := _plain_values(name, column, mark, options, account)) is not None:
        values, kind = plain
    else:
        written, kind = read_numbers(column.spellings, mark, options.decimal is not None), "number"
        bare = np.empty(0) if column.typed is None else column.typed[~np.isnan(column.typed)]
        values, factor, unit = in_one_unit(name, written, column.counts(), bare, how, account)

    if column.typed is None:
        if len(values) and np.isnan(values).all():
            return None
        cells = np.append(values, np.nan)[column.codes]
    else:
        cells, text = column.typed * factor, np.flatnonzero(column.codes >= 0)
        cells[text] = values[column.codes[text]]
    if np.isnan(values).any() and not _blanks_strays(name, column, np.isnan(values), cells, how, account):
        return None
    if options.missing and kind == "number":
        cells[cells == read_numbers(pa.array([options.missing.strip()]), mark).values[0]] = np.nan
    return finish_column(name, cells, kind, how, account, unit)


def _plain_values(
    name: str, column: Column, mark: str, options: ReadOptions, account: Account
) -> tuple[np.ndarray, Kind] | None:
    """Each spelling's value, or NaN. None if they may be numbers with signs round them."""
    spellings, is_text = column.spellings, column.typed is None
    nothing = np.full(len(spellings), np.nan), column.kind
    if column.kind == "number" and (numbers := plain_numbers(spellings, mark)) is not None:
        return np.asarray(numbers), "number"
    if not pc.any(pc.match_substring_regex(spellings, "[0-9０-９]")).as_py():
        return nothing
    if is_text and (years := dates.read_school_years(spellings)) is not None:
        account.note(_("In {name}, each pair of years counts as the first of them.", name=quote(name)))
        return years, "number"
    if is_text or column.kind == "date":
        days = dates.read_dates(name, spellings, options, account)
        if days is not None:
            return days, "date"
    if is_text or column.kind == "duration":
        times = dates.read_durations(spellings)
        if times is not None:
            return times, "duration"
    return None if column.kind == "number" else nothing


def finish_column(
    name: str, cells: np.ndarray, kind: Kind, how: str | None, account: Account, unit: str = ""
) -> Named:
    """What is left to do once the cells are numbers."""
    if kind == "number" and (numbered := dates.read_numbered_dates(name, cells, how, account)) is not None:
        cells, kind = numbered, "date"
    if how == "markers blank":
        cells = np.where(np.isin(cells, _markers_among(cells)), np.nan, cells)
    elif kind == "number" and how is None and (markers := _markers_among(cells)):
        _ask_about_marker(name, markers[0], account)
    if blanks := np.count_nonzero(np.isnan(cells)):
        sentence = _(
            "{name} has no value in {count:,} of {rows:,} rows.",
            name=quote(name),
            count=blanks,
            rows=len(cells),
        )
        account.note(sentence)
    if kind == "date":
        account.note(_("{name} holds dates. As a feature it counts days since 1970.", name=quote(name)))
        return name, cells.astype("datetime64[ms]")
    if kind == "duration":
        account.note(
            _("{name} holds times, counted in their last unit: 0:24:30 is 1470 seconds.", name=quote(name))
        )
    if unit and unit not in re.split(r"[\s()\[\]（）_]", name):
        name = f"{name} ({unit})"
    return name, cells


def _markers_among(cells: np.ndarray) -> list[float]:
    """-999 far from all other values usually means that nothing was measured."""
    found = []
    for marker in sorted(MARKERS & {np.fmin.reduce(cells, initial=0.0), np.fmax.reduce(cells, initial=0.0)}):
        others = cells[(cells != marker) & ~np.isnan(cells)]
        if len(others) > 2 and 5 * (others * np.sign(marker)).max() < abs(marker):
            found.append(marker)
    return found


def _ask_about_marker(name: str, marker: float, account: Account) -> None:
    fields = {"name": quote(name), "number": f"{marker:g}"}
    account.doubt(
        _("In {name}, {number} was read as a number. It could stand for “no value”.", **fields),
        [
            Answer(_("{number} is just {number}", **fields), {"read_as": {name: "number"}}),
            Answer(_("Leave them blank"), {"read_as": {name: "markers blank"}}),
        ],
    )


def _blanks_strays(
    name: str, column: Column, stray: np.ndarray, cells: np.ndarray, how: str | None, account: Account
) -> bool:
    """Whether the cells that are no numbers are slips, to be left blank, and not signs of a category."""
    numbers = cells[~np.isnan(cells)]
    strays = int(column.counts()[stray].sum())
    share = strays / (strays + len(numbers))
    words = column.spellings.filter(stray)[:200].to_pylist()
    with_digits = [word for word in words if re.search(r"\d", word)]
    few_numbers = len(np.unique(numbers[:10_000])) <= 10
    fields = {"name": quote(name), "words": quote_some(words)}
    blanked = ngettext(
        "In {name}, {count:,} cell could not be read like the others and is blank: {words}.",
        "In {name}, {count:,} cells could not be read like the others and are blank: {words}.",
        strays,
        **fields,
    )
    answers = [
        Answer(_("Leave them blank"), {"read_as": {name: "number"}}),
        Answer(_("Read the column as categories"), {"read_as": {name: "category"}}),
    ]
    if how or all(word.lower() in ABSENT for word in words):
        account.note(blanked)
        return True
    if few_numbers and (numbers == numbers.round()).all() and all(map(OPEN_ENDED.fullmatch, words)):
        return False  # 0, 1, 2, 3+
    is_codes = (
        len(with_digits) > 2 and share > 0.1 and all(re.search(r"[^\W\d]", word) for word in with_digits)
    )
    if is_codes or (share >= 0.5 and (few_numbers or len(words) > 3)):
        return False
    if with_digits or share > 0.1:
        account.doubt(blanked, answers)
    else:
        account.note(blanked)
    return True


def _categories(name: str, column: Column, account: Account) -> pd.api.extensions.ExtensionArray:
    """Levels in alphabetical order. Yes, yes and YES are one level, under the commonest spelling."""
    cells, codes = column.spellings, column.codes
    if len(cells) > MOST_LEVELS:
        return pd.array(cells.take(pa.array(codes, mask=codes < 0)), dtype="str")
    keys = pc.ascii_rtrim(pc.utf8_lower(pc.utf8_normalize(cells, "NFKC")), ".")
    keys = pc.if_else(pc.greater(pc.utf8_length(cells), 1), keys, cells)  # a and A may be two grades
    level = np.asarray(pc.rank(keys, tiebreaker="dense"), np.int16) - 1
    commonest_first = np.argsort(-column.counts(), kind="stable")
    levels = cells.take(commonest_first[np.unique(level[commonest_first], return_index=True)[1]]).to_pylist()
    if len(levels) < len(set(cells.to_pylist())):
        account.note(
            _(
                "In {name}, values that differ only in letter case or a final full stop count as one.",
                name=quote(name),
            )
        )
    if answers := [level for level in levels if level.lower() in NOT_APPLICABLE]:
        account.note(
            _(
                "In {name}, {level} is a category of its own, not a blank.",
                name=quote(name),
                level=quote(answers[0]),
            )
        )
    return pd.Categorical.from_codes(np.append(level, -1)[codes], levels, validate=False)
