"""Recognise a column of dates."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import quote

TIME = r"(?:[ T]+\d\d?:\d\d.*)?$"
YEAR_LAST = r"^(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?:\d{4}|\d\d)" + TIME
YEAR_FIRST = r"^\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?" + TIME
MONTH_NAME = (
    r"(?i)^(?:\w+,? )?(?:\d\d?\w*[-. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-., ]+\d"
)


def read_dates(name: str, cells: pa.Array, day_first: bool | None) -> tuple[np.ndarray | None, list[str]]:
    """The cells as dates, or None if they are something else or could be read in two ways."""
    cells = pc.replace_substring(pc.replace_substring_regex(cells, "[年月]", "-"), "日", "")
    shaped = pc.match_substring_regex(cells, f"{YEAR_FIRST}|{YEAR_LAST}|{MONTH_NAME}")
    if (pc.mean(shaped).as_py() or 0) < 0.8:
        return None, []

    parts = pc.extract_regex(cells, YEAR_LAST)
    year_last = parts.is_valid().to_numpy(zero_copy_only=False)
    if day_first is None and year_last.any():
        first, second = (part.cast(pa.int32()).to_numpy() for part in parts.drop_null().flatten())
        example = cells.filter(year_last)[0].as_py()
        if (first > 12).any() != (second > 12).any():
            day_first = bool((first > 12).any())
        elif example[:3].count(".") or (first == second).all():
            day_first = True  # no country writes month.day.year
        else:
            return None, [
                f"{quote(name)} stays text, because {quote(example)} could start with the day or "
                "with the month. Set the date order to use it."
            ]

    texts = pc.if_else(shaped, cells, None).to_pandas()
    dates = np.full(len(cells), np.datetime64("NaT"), "datetime64[ms]")
    for rows, dayfirst in ((year_last, bool(day_first)), (~year_last, False)):
        form = "mixed" if rows.sum() <= 20_000 or dayfirst else None  # "mixed" is slow, cell by cell
        parsed = pd.to_datetime(texts[rows], format=form, dayfirst=dayfirst, errors="coerce", utc=True)
        dates[rows] = parsed.dt.tz_localize(None).to_numpy("datetime64[ms]")
    if np.isnat(dates).sum() - cells.null_count > 0.2 * len(cells):
        return None, []
    return dates, [f"{quote(name)} holds dates. As a feature it counts days since 1970."]
