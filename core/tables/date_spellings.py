"""The ways in which one day, month or quarter is written."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

MONTH_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")
ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925, "民國": 1911, "民国": 1911}
ERA = re.compile(rf"({'|'.join(ERAS)}) ?(\d{{1,3}}|元)(?=[年./])")
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(.{1,3}\)$| ?(?:星期|周).$| ?.曜日$")
S = r"(?:[-/.,' ]+| de )"
YEAR, MONTH, DAY = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
ANY_YEAR, NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<name>[^\W\d]{3,10})"
FORMS = [
    re.compile(form)
    for form in (
        rf"{YEAR}{S}{MONTH}(?:{S}{DAY})?\.?",
        rf"{ANY_YEAR}[年년] ?{MONTH}[月월]份?(?: ?{DAY}[日号일])?",
        rf"{YEAR} ?m{MONTH}",
        rf"{MONTH}[-/]{YEAR}",
        rf"(?P<either>\d\d?)(?P<mark>[-/.]) ?(?P<other>\d\d?)[-/.] ?{ANY_YEAR}",
        rf"{DAY}{S}?{NAME}{S}?{ANY_YEAR}",
        rf"{NAME}{S}{DAY}{S}{ANY_YEAR}",
        rf"{NAME}{S}?{ANY_YEAR}",
        rf"{YEAR}{S}?{NAME}(?:{S}{DAY})?",
        rf"(?P<year>\d\d)-{NAME}",
        rf"(?:fy ?)?{YEAR}年?{S}?[qt](?P<quarter>[1-4])",
        rf"{YEAR}年?{S}?第?(?P<quarter>[1-4])(?:q|季度|四半期)",
        rf"[qt](?P<quarter>[1-4]){S}?(?:fy ?)?{YEAR}",
        rf"q(?P<quarter>[1-4]){S}(?P<year>\d\d)",
        rf"(?P<quarter>[1-4])q{S}?{ANY_YEAR}",
        rf"{YEAR}{S}?[hs](?P<half>[12])",
        rf"{YEAR}{S}?w(?P<week>\d\d?)",
    )
]


class Spelled(NamedTuple):
    year: int  # below 100 if the century is not written
    month: int
    day: int | None
    week: int | None = None
    mark: str = ""  # only in 01/02/2024, where month and day may be the other way round


def spelled_date(cell: str) -> Spelled | None:
    cell = WEEKDAY.sub("", unicodedata.normalize("NFKC", cell).lower())
    cell = re.sub("[一二三四](?=季度)", lambda digit: str("一二三四".index(digit[0]) + 1), cell)
    if era := ERA.match(cell):
        year, rest = ERAS[era[1]] + int(era[2].replace("元", "1")), cell[era.end() :]
        if rest in ("年", "年度"):
            return Spelled(year, 1, None)
        cell = f"{year}{rest}"
    for form in FORMS:
        if not (found := form.fullmatch(cell)):
            continue
        parts = found.groupdict()
        name, mark = parts.pop("name", None), parts.pop("mark", None)
        number = {key: int(digits) for key, digits in parts.items() if digits}
        if mark:
            return Spelled(number["year"], number["either"], number["other"], mark=mark)
        if name:
            if not (month := _month(name)):
                continue
        elif "quarter" in number:
            month = 3 * number["quarter"] - 2
        elif "half" in number:
            month = 6 * number["half"] - 5
        else:
            month = number.get("month", 1)
        return Spelled(number["year"], month, number.get("day"), number.get("week"))
    return None


def yearless_date(cell: str) -> Spelled | None:
    """1-Mar, Mar 1 or 3月1日, as a day of a leap year."""
    date = spelled_date(f"2000年{cell}" if "月" in cell else f"{cell} 2000")
    return date if date and date.day and not date.mark else None


def _month(name: str) -> int | None:
    for language in MONTH_LANGUAGES:
        if month := _months(language).get(name):
            return month
    return None


@cache
def _months(language: str) -> dict[str, int]:
    months = {"sept": 9, "mrz": 3}
    for number, name in get_month_names("wide", locale=language).items():
        months[name.lower()] = months[name.lower()[:3]] = number
    for number, name in get_month_names("abbreviated", locale=language).items():
        months[name.lower().rstrip(".")] = number
    return months
