"""What the signs round a column's numbers mean: a currency, a unit, a multiplier, a flag, or a code."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from ..doubts import Answer
from ..errors import quote, quote_some
from ..i18n import _
from .numbers import Written
from .options import Account
from .vocabulary import CURRENCY, FLAG, SIZES, UNIT

MONEY = re.compile(rf"(.*?) ?({CURRENCY})")
SAME_MONEY = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "円": "¥", "元": "¥", "JPY": "¥", "\\": "¥"}


def in_one_unit(
    name: str, written: Written, counts: np.ndarray, bare: np.ndarray, how: str | None, account: Account
) -> tuple[np.ndarray, float, str]:
    """The value of each spelling, a factor for `bare`, and the unit that belongs in the column's name.

    `bare` holds the column's typed numbers, which have no sign. A sign that cannot be explained gives NaN.
    """
    encoded = pc.dictionary_encode(pc.binary_join_element_wise(written.before, written.after, "\n"))
    signs = [_split(*both.split("\n", 1)) for both in encoded.dictionary.to_pylist()]
    places = encoded.indices.to_numpy()
    cells = np.bincount(places, np.where(np.isnan(written.values), 0, counts), len(signs))
    units: Counter[str] = Counter({"": len(bare)})
    money: Counter[str] = Counter()
    for (currency, unit), count in zip(signs, cells, strict=True):
        units[unit] += int(count)
        money[currency] += int(count)

    unmarked = np.array([not unit for _currency, unit in signs])[places]
    bare = np.append(bare, written.values[unmarked & ~np.isnan(written.values)])
    marked = written.values[~unmarked & ~np.isnan(written.values)]
    factors, unit = _factors(name, +units, bare, marked, how, account)
    is_varied = 2 * len(marked) > len(written.values) and not set(+units) - set(factors)
    is_code = re.fullmatch("[ABGK]", unit) and np.isin(marked, range(10)).all()  # 4G, 4K, class 2A
    if is_code or (unit and not (UNIT.fullmatch(unit) or unit in SIZES or is_varied)):
        factors, unit = {"": 1.0}, ""  # "1Fam" beside "Duplex" or "2fmCon" is a name, however often it comes
    if unit:
        account.note(
            _("The unit {unit} was moved into the name of {name}.", unit=quote(unit), name=quote(name))
        )
    currencies = _currencies(name, +money, how, account)
    scale = [factors.get(own, np.nan) if currency in currencies else np.nan for currency, own in signs]
    values = written.values * np.array(scale)[places]
    # Dividing by 100 rounds once, and multiplying by 0.01 twice.
    values = np.where(np.array(scale)[places] == 0.01, written.values / 100, values)
    return values, factors[""], unit


def _split(before: str, after: str) -> tuple[str, str]:
    """A cell's currency and its unit."""
    if money := MONEY.fullmatch(after):
        after, before = money[1], money[2]
    if len(after) > 2 and after.removesuffix("s").lower() in SIZES:
        after = after.removesuffix("s").lower()
    return SAME_MONEY.get(before, before), after.strip()


def _factors(
    name: str, units: Counter[str], bare: np.ndarray, marked: np.ndarray, how: str | None, account: Account
) -> tuple[dict[str, float], str]:
    """What to multiply by for each unit that can be explained, and the unit of the result."""
    factors = {"": 1.0}
    flags = [unit for unit in units if _is_flag(unit, units)]
    if flags:
        account.note(
            _(
                "In {name}, the marks {flags} after numbers were ignored.",
                name=quote(name),
                flags=quote_some(flags),
            )
        )
        factors |= dict.fromkeys(flags, 1.0)
    others = [unit for unit, _count in units.most_common() if unit not in factors]
    if not others:
        return factors, ""
    unit = others[0]
    quantity, size = SIZES.get(unit, (None, 1.0))
    alike = {own: SIZES[own][1] / size for own in others if own in SIZES and SIZES[own][0] == quantity}
    alike |= {own: 1.0 for own in others if own.lower().rstrip("s.") == unit.lower().rstrip("s.")}
    if quantity is None and 2 * sum(units[own] for own in alike) < units.total():
        return factors, ""  # 12A among house numbers

    if quantity and 0 < len(marked) < units[""] and not bare.min() / 2 <= np.median(marked) <= 2 * bare.max():
        return factors, ""  # 2 h among minutes, or 1.2m among prices

    if quantity == "" and units[""] and not _bare_share_unit(name, unit, bare, marked, how, account):
        return factors | {own: factor * size for own, factor in alike.items()}, ""
    if unit == "%":
        account.note(_("In {name}, percentages are fractions: 12% is 0.12.", name=quote(name)))
        return {own: factor * size for own, factor in (factors | alike).items()}, ""
    if converted := [own for own, factor in alike.items() if factor != 1]:
        account.note(
            _(
                "In {name}, {others} was converted to {unit}.",
                name=quote(name),
                others=quote_some(converted),
                unit=quote(unit),
            )
        )
    return factors | alike, unit


def _is_flag(sign: str, units: Counter[str]) -> bool:
    """Letters are flags only beside plain numbers: 1b and 2c are classes, and 5 s is five seconds."""
    if not FLAG.fullmatch(sign):
        return False
    if sign in SIZES:
        return 2 * units[sign] <= units[""]
    return not sign.isalpha() or units[""] > 0


def _bare_share_unit(
    name: str, unit: str, bare: np.ndarray, marked: np.ndarray, how: str | None, account: Account
) -> bool:
    """Whether the 60 beside 50% is 60%. The guess is whichever brings the two nearer in size."""
    bare, marked = abs(bare[bare != 0]), abs(marked[marked != 0])
    if how in ("one unit", "number") or not len(bare) or not len(marked):
        return how != "number"
    apart = np.log(np.median(bare)) - np.log(np.median(marked))
    shares = bool(abs(apart) < abs(apart - np.log(SIZES[unit][1])))
    fields = {"name": quote(name), "unit": unit, "number": f"{bare[0]:.15g}"}
    answers = [
        Answer(_("{number} means {number}{unit}", **fields), {"read_as": {name: "one unit"}}),
        Answer(_("{number} is just {number}", **fields), {"read_as": {name: "number"}}),
    ]
    if shares:
        account.doubt(
            _("In {name}, only some numbers have {unit}. {number} was read as {number}{unit}.", **fields),
            answers,
        )
    else:
        account.doubt(
            _("In {name}, only some numbers have {unit}. {number} was read as it stands.", **fields),
            answers[::-1],
        )
    return shares


def _currencies(name: str, money: Counter[str], how: str | None, account: Account) -> set[str]:
    """Those whose amounts are kept."""
    found = [currency for currency, _count in money.most_common() if currency]
    if len(found) < 2 or how == "one unit":
        return {"", *found}
    if how is None:
        fields = {"name": quote(name), "currencies": quote_some(found), "main": found[0]}
        account.doubt(
            _("{name} mixes the currencies {currencies}. Only the amounts in {main} were kept.", **fields),
            [
                Answer(_("Keep only {main}", **fields), {"read_as": {name: "number"}}),
                Answer(_("Keep all, as one currency"), {"read_as": {name: "one unit"}}),
            ],
        )
    return {"", found[0]}
