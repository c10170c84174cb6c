"""Columns of dates, school years and durations. The column as a whole settles what one cell leaves open."""

import datetime
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..doubts import Answer
from ..errors import quote
from ..i18n import _
from .date_spellings import Spelled, spelled_date, yearless_date
from .grid import mask
from .options import Account, ReadOptions

FIRST_YEAR = 1940
PLAIN_YEARS = 30  # 00 to 29 are taken to be of this century without asking
DAY = 86_400_000
EPOCH = datetime.date(1970, 1, 1).toordinal()
DAY_AND_TIME = (
    r"(?i)^(?P<day>.*?)(?:(?:,? +|T| at )(?P<hour>\d\d?)[:時时](?P<minute>\d\d)分?"
    r"(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT|(?P<zone>[-+]\d\d):?(?P<zone_minute>\d\d)?)?)?$"
)
DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|fecha|day|month|period|ym|yyyymm)|日付|日期|年月")
SERIAL_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|fecha)(?![a-z])|日付|日期|年月日")
SERIAL_1970 = 25_569  # a spreadsheet counts days from 1900
SCHOOL_YEAR = re.compile(r"(?:FY ?)?(\d{4}) ?[-/–] ?(\d{4}|\d\d)(?:学年|年度)?")
DURATION = r"^(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>[0-5]\d(?:\.\d+)?)$"


def read_school_years(spellings: pa.Array) -> np.ndarray | None:
    """2008-09 is the year 2008 if every cell names two years in a row, and otherwise September."""
    years = []
    for cell in spellings[:500].to_pylist():
        found = SCHOOL_YEAR.fullmatch(cell)
        if not found or not str(int(found[1]) + 1).endswith(found[2]):
            return None
        years.append(float(found[1]))
    return np.array(years) if 1 < len(spellings) <= 500 else None


def read_numbered_dates(
    name: str, numbers: np.ndarray, how: str | None, account: Account
) -> np.ndarray | None:
    """20230115, 2023.01 or a spreadsheet's 44941, under a name that speaks of dates. Codes look the same."""
    if not (how == "date" or (how is None and DATE_NAME.search(name))):
        return None
    if not len(filled := numbers[~np.isnan(numbers)]):
        return None
    if 10_000 <= filled.min() <= filled.max() <= 60_000 and (how or SERIAL_NAME.search(name)):
        if how is None:
            sentence = _(
                "In {name}, {number} was read as a spreadsheet's number for the day {date}.",
                name=quote(name),
                number=f"{filled[0]:.15g}",
                date=_iso(filled[0] - SERIAL_1970),
            )
            as_numbers = Answer(_("Read as numbers"), {"read_as": {name: "number"}})
            account.doubt(sentence, [Answer(_("Read as dates"), {"read_as": {name: "date"}}), as_numbers])
        return np.round(DAY * (numbers - SERIAL_1970))
    if filled.max() < 2100:
        numbers, filled = (100 * numbers).round(6), (100 * filled).round(6)
    if (filled != filled.round()).any():
        return None
    if 1800_01 <= filled.min() <= filled.max() <= 2100_12:
        numbers = 100 * numbers + 1
    elif not 1800_01_01 <= filled.min() <= filled.max() <= 2100_12_31:
        return None
    distinct, places = np.unique(np.nan_to_num(numbers).astype(int), return_inverse=True)
    days = [_day_number(Spelled(n // 10_000, n // 100 % 100, n % 100), FIRST_YEAR) for n in distinct.tolist()]
    dates = DAY * np.array(days)[places]
    return dates if np.isnan(dates).sum() == np.isnan(numbers).sum() else None


def read_yearless_dates(
    name: str, spellings: pa.Array, how: str | None, account: Account
) -> np.ndarray | None:
    """1-Mar may be a day, or what a spreadsheet made of 1-3. It is text unless the user says otherwise."""
    if not 0 < len(spellings) <= 366 or not yearless_date(spellings[0].as_py()):
        return None
    dates = [yearless_date(cell) for cell in spellings.to_pylist()]
    if not all(dates):
        return None
    if how == "date":
        year = 2000 if Spelled(2000, 2, 29) in dates else 2001
        days = np.array([_day_number(date._replace(year=year), year) for date in dates if date])
        return days - _day_number(Spelled(year, 1, 1), year) + 1
    account.doubt(
        _(
            "In {name}, {example} looks like a date without a year. The column was read as categories.",
            name=quote(name),
            example=quote(spellings[0].as_py()),
        ),
        [
            Answer(_("Read the column as categories"), {"read_as": {name: "category"}}),
            Answer(_("Count days: 1 January is 1"), {"read_as": {name: "date"}}),
        ],
    )
    return None


def read_durations(spellings: pa.Array) -> np.ndarray | None:
    """In the smallest unit written: 24:30 is 1470, whether that is seconds or minutes."""
    parts = pc.extract_regex(spellings, DURATION)
    if parts.null_count > 0.2 * len(parts):
        return None
    hours, minutes, seconds = map(_floats, parts.flatten())
    return np.where(mask(parts.is_valid()), 3600 * hours + 60 * minutes + seconds, np.nan)


def read_dates(name: str, spellings: pa.Array, options: ReadOptions, account: Account) -> np.ndarray | None:
    """Milliseconds since 1970 for each spelling, or None if these are not dates."""
    with suppress(pa.ArrowInvalid):  # the quick way, for ISO 8601
        spellings[:20].cast(pa.timestamp("ms"))
        return np.asarray(spellings.cast(pa.timestamp("ms")).cast(pa.int64()), float)
    sample = _split_time(spellings[:: len(spellings) // 30 + 1])[0].to_pylist()
    if sum(spelled_date(cell) is not None for cell in sample) < 0.6 * len(sample):
        return None

    days, times = _split_time(spellings)
    distinct = pc.dictionary_encode(days)
    cells = distinct.dictionary.to_pylist()
    spelled = {cell: date for cell in cells if (date := spelled_date(cell))}
    if _lacks_years(spelled) and options.first_year is None:
        return None
    spelled = _in_order(name, spelled, options, account)
    first_year = options.first_year or _first_year(name, spelled, account)
    numbers = np.array([_day_number(spelled.get(cell), first_year) for cell in cells])
    if np.isnan(numbers).mean() > 0.4:
        return None
    return np.asarray(DAY * numbers[distinct.indices.to_numpy()] + times)


def _floats(digits: pa.Array) -> np.ndarray:
    return np.asarray(pc.if_else(pc.equal(digits, ""), "0", digits).fill_null("0").cast(pa.float64()))


def _split_time(spellings: pa.Array) -> tuple[pa.Array, np.ndarray]:
    day, hour, minute, second, half, zone, zone_minute = pc.extract_regex(spellings, DAY_AND_TIME).flatten()
    hours, half = _floats(hour), pc.utf8_lower(half)
    hours = np.where(mask(pc.not_equal(half, "")), hours % 12 + 12 * mask(pc.equal(half, "pm")), hours)
    minutes = (
        60 * (hours - _floats(zone)) + _floats(minute) - np.copysign(_floats(zone_minute), _floats(zone))
    )
    return day.fill_null(""), np.round(1000 * (60 * minutes + _floats(second)))


def _lacks_years(spelled: dict[str, Spelled]) -> bool:
    """Nov-22, Dec-22 and Jan-23 are months. Nov-22, Nov-23 and Nov-24 are more likely days."""
    short = [date for date in spelled.values() if date.day is None and date.year < 100]
    years, months = {date.year for date in short}, {date.month for date in short}
    return bool(short) and min(years) > 0 and max(years) <= 31 and len(years) > len(months)


def _in_order(
    name: str, spelled: dict[str, Spelled], options: ReadOptions, account: Account
) -> dict[str, Spelled]:
    """Settle which of the three numbers in 01/02/03 is the day."""
    open_ = {cell: date for cell, date in spelled.items() if date.mark}
    if not open_:
        return spelled
    readings = {
        "month": open_,
        "day": {cell: Spelled(d.year, d.day or 0, d.month) for cell, d in open_.items()},
        "year": {cell: Spelled(d.month, d.day or 0, d.year) for cell, d in open_.items()},
    }
    days = {
        first: np.array([_day_number(date, FIRST_YEAR) for date in dates.values()])
        for first, dates in readings.items()
    }
    how = dict(options.read_as).get(name)
    if how == "year first":
        return spelled | readings["year"]
    if options.day_first is not None:
        return spelled | readings["day" if options.day_first else "month"]

    example = next((cell for cell, date in open_.items() if date.month != date.day), next(iter(open_)))
    fewest = min(np.isnan(numbers).sum() for numbers in days.values())
    likely = [first for first in days if np.isnan(days[first]).sum() == fewest]
    is_no_choice = open_[example].mark == "." or np.array_equal(days["day"], days["month"])
    if "day" in likely and "month" in likely and is_no_choice:
        likely.remove("month")  # no country writes month.day.year
    likely.sort(key=lambda first: _disorder(days[first]))
    if "year" in likely and len(likely) > 1 and (likely[0] != "year" or len(open_) < 3):
        likely.remove("year")  # rare, so it needs evidence
    if len(likely) > 1:
        shown = {first: _iso(_day_number(readings[first][example], FIRST_YEAR)) for first in likely}
        _ask_order(name, example, shown, account)
    return spelled | readings[likely[0]]


def _ask_order(name: str, example: str, shown: dict[str, str], account: Account) -> None:
    answers = {
        "day": Answer(_("Day first: {date}", date=shown.get("day")), {"day_first": True}),
        "month": Answer(_("Month first: {date}", date=shown.get("month")), {"day_first": False}),
        "year": Answer(_("Year first: {date}", date=shown.get("year")), {"read_as": {name: "year first"}}),
    }
    sentence = _(
        "In {name}, {example} could be more than one date. It was read as {date}.",
        name=quote(name),
        example=quote(example),
        date=next(iter(shown.values())),
    )
    account.doubt(sentence, [answers[first] for first in shown])


def _disorder(days: np.ndarray) -> float:
    """The days travelled from each date to the next: least in the right reading of most series."""
    return float(np.nansum(abs(np.diff(days))))


def _first_year(name: str, spelled: dict[str, Spelled], account: Account) -> int:
    years = {date.year for date in spelled.values() if date.year < 100}
    if max(years, default=0) >= PLAIN_YEARS:
        spans: dict[tuple[int, int], int] = {}
        for first in (FIRST_YEAR, 1900, 2000):
            whole = [_whole_year(year, first) for year in years]
            spans.setdefault((min(whole), max(whole)), first)
        low, high = next(iter(spans))
        account.doubt(
            _(
                "The years in {name} have two digits. They were read as {low} to {high}.",
                name=quote(name),
                low=low,
                high=high,
            ),
            [
                Answer(_("{low} to {high}", low=low, high=high), {"first_year": first})
                for (low, high), first in spans.items()
            ],
        )
    return FIRST_YEAR


def _whole_year(year: int, first_year: int) -> int:
    return year if year >= 100 else first_year + (year - first_year) % 100


def _day_number(date: Spelled | None, first_year: int) -> float:
    if date is None or (date.day or 0) > 31 or 100 <= date.year < 1000 or date.year > 2999:
        return np.nan
    year = _whole_year(date.year, first_year)
    try:
        if date.week:
            return datetime.date.fromisocalendar(year, date.week, 1).toordinal() - EPOCH
        return datetime.date(year, date.month, 1 if date.day is None else date.day).toordinal() - EPOCH
    except ValueError:
        return np.nan


def _iso(day: float) -> str:
    return "?" if np.isnan(day) else str(np.datetime64(int(day), "D"))
