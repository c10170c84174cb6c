"""Numbers as people write them: 1.234,5  (5)  ▲4.2  $5  170 cm  4.5 p."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..doubts import Answer, Doubt
from ..errors import quote
from ..i18n import _
from .grid import mask
from .vocabulary import CURRENCY, FLAG, SIZES, UNIT


def _digits(mark: str, group: str) -> str:
    threes = rf"[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+"
    indian = rf"[1-9][0-9]?(?:,[0-9]{{2}})+[{group}][0-9]{{3}}"
    decimal = rf"(?:{threes}|{indian}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    return rf"(?:{decimal})(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity)"


# These patterns are read both by Python and by Arrow.
DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}
PARTS = (
    rf"^(?P<sign>[-+]?) ?(?P<before>{CURRENCY})? ?(?P<late_sign>[-+]?)"
    rf"(?P<digits>{DIGITS['.']}|{DIGITS[',']})"
    r" ?(?P<after>(?:[^-+0-9.,:/ '’][^0-9]{0,11}[0-9]?[)\]]?|/[^0-9]{1,9})?)$"
)
RESPELLINGS = [
    (r'^="(.*)"$|^\'', r"\1"),  # how spreadsheets are told to keep a number as text
    (r"^[−–‐▲△] ?", "-"),
    (r"^([$€£¥] *)?\((.*)\)$", r"-\1\2"),
    (r"[.,][-–]( |$)", r"\1"),  # 850,- €
    (r"^(.*[0-9])-$", r"-\1"),
    (r"([0-9])(?:D| ?[x×*] ?10\^)([-+]?[0-9]+)$", r"\1e\2"),
    (r"([eE])−", r"\1-"),
    (r" ?(±|\+/-) ?[0-9.,]+$", "±"),
]
IS_PLAIN = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?").fullmatch
FITS = {mark: re.compile(pattern).fullmatch for mark, pattern in DIGITS.items()}
HAS_PARTS = re.compile(PARTS).match
HAS_DIGIT = re.compile(r"\d|^[-+]?inf", re.I).search


@dataclass(frozen=True)
class Written:
    """For each spelling, its number or NaN, and the signs round it."""

    values: np.ndarray
    before: pa.Array
    after: pa.Array


def looks_like_number(cell: str) -> bool:
    """Only familiar signs count here, so that a name such as “1st test” stays a name."""
    if IS_PLAIN(cell):
        return True
    parts = _parts(cell)
    if parts is None:
        return False
    after = parts["after"]
    return not after or after in SIZES or bool(FLAG.fullmatch(after) or UNIT.fullmatch(after))


def plain_numbers(text: pa.Array, mark: str) -> pa.Array | None:
    """The quick way, for nothing but ordinary numbers."""
    if mark == ",":
        if pc.any(pc.match_substring(text, ".")).as_py():
            return None
        text = pc.replace_substring(text, ",", ".")
    try:
        text[:20].cast(pa.float64())  # failing is slow, so fail early
        return text.cast(pa.float64())
    except pa.ArrowInvalid:
        return None


def read_numbers(spellings: pa.Array, mark: str, mark_is_given: bool = False) -> Written:
    cells = pc.utf8_normalize(pc.replace_substring_regex(spellings, r"([0-9])[¹²³⁴⁵]\)?$", r"\1*"), "NFKC")
    for pattern, replacement in RESPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    sign, before, late_sign, digits, after = pc.extract_regex(cells, PARTS).flatten()
    fits = {own: mask(pc.match_substring_regex(digits, f"^(?:{DIGITS[own]})$")) for own in ".,"}
    other = "." if mark == "," else ","
    if not mark_is_given and fits[other].sum() > fits[mark].sum():  # this column shows its own mark
        mark, other = other, mark

    values = np.full(len(cells), np.nan)
    values[fits[mark]] = _floats(digits.filter(fits[mark]), mark)
    if not mark_is_given:
        slips = fits[other] & ~fits[mark]  # a 2,5 typed among 2.5s
        values[slips] = _floats(digits.filter(slips), other)
    values[mask(pc.equal(sign, "-")) | mask(pc.equal(late_sign, "-"))] *= -1
    return Written(values, before.fill_null(""), after.fill_null(""))


def decimal_mark(
    columns: Iterable[pa.Array], separator: str | None, given: str | None
) -> tuple[str, Doubt | None]:
    """The mark that the file's own numbers show. If all are like 1,234, a guess and perhaps a doubt."""
    if given:
        return given, None
    shown: Counter[str] = Counter()
    unclear = []
    for column in columns:
        marked = column.filter(pc.or_(pc.match_substring(column, "."), pc.match_substring(column, ",")))
        found = [parts for cell in marked[:: len(marked) // 60 + 1].to_pylist() if (parts := _parts(cell))]
        for parts in found:
            marks = [mark for mark in ".," if FITS[mark](parts["digits"])]
            if len(marks) == 1:
                shown[marks[0]] += 1
        if max(shown.values(), default=0) >= 10 and len(shown) == 1:
            break
        if found := [parts for parts in found if re.search("[.,]", parts["digits"])]:
            unclear.append((column, found))
    if shown:
        return max(shown, key=shown.__getitem__), None
    guesses = [_guess_mark(column, found, separator) for column, found in unclear]
    return max(guesses, key=lambda guess: guess[1] is not None, default=(".", None))


def _guess_mark(
    column: pa.Array, found: list[re.Match[str]], separator: str | None
) -> tuple[str, Doubt | None]:
    example = found[0]["digits"]
    written, other = (".", ",") if "." in example else (",", ".")
    is_money = any(parts["before"] or re.fullmatch(CURRENCY, parts["after"]) for parts in found)
    beside_hundreds = pc.any(pc.match_substring_regex(column, r"^[^0-9.,]*[1-9][0-9]{2}[^0-9.,]*$")).as_py()
    is_round = len(found) > 2 and all(parts["digits"].endswith("0") for parts in found)
    if written == ",":
        if separator == ",":
            return ".", None
        if separator == ";" and not (
            is_money or beside_hundreds
        ):  # the separator of countries that write 1,5
            return ",", None
        guess = other
    elif is_money or separator == ";" or (beside_hundreds and separator != ","):
        guess = other
    elif is_round and separator == "\t":
        guess = written
    else:
        return ".", None

    def answer(mark: str) -> Answer:
        if mark == written:
            return Answer(_("{number} has three decimals", number=example), {"decimal": mark})
        return Answer(
            _("{number} is {whole}", number=example, whole=example.replace(written, "")), {"decimal": mark}
        )

    if guess == written:
        sentence = _(
            "The mark in {number} was read as a decimal mark. It could group thousands.",
            number=quote(example),
        )
    else:
        sentence = _(
            "The mark in {number} was read as grouping thousands. It could be a decimal mark.",
            number=quote(example),
        )
    return guess, Doubt(sentence, [answer(guess), answer("." if guess == "," else ",")])


def _parts(cell: str) -> re.Match[str] | None:
    if len(cell) > 60 or not HAS_DIGIT(cell):
        return None
    cell = unicodedata.normalize("NFKC", cell.strip())
    if not IS_PLAIN(cell) and not (cell[:1].isalpha() and cell.isalnum()):
        for pattern, replacement in RESPELLINGS:
            cell = re.sub(pattern, replacement, cell)
    return HAS_PARTS(cell)


def _floats(digits: pa.Array, mark: str) -> np.ndarray:
    for group in {".", ",", " ", "'", "’"} - {mark}:
        digits = pc.replace_substring(digits, group, "")
    return np.asarray(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
