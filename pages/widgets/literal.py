"""Users' text stays text, wherever it is put."""

import csv
import html
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

MARKDOWN_SIGNS = re.compile(r"[*_\[\]<>$~`#|\\&@]|:\S|--|~=|www\.")


def in_markdown(text: str) -> str:
    """Backslashes do not stop Streamlit's emoji, arrows and links. A code span stops everything."""

    def protect(word: str) -> str:
        if not MARKDOWN_SIGNS.search(word):
            return word
        fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
        return f"{fence} {word} {fence}"

    return re.sub(r"^(\d+(?=[.)] )|(?=[-+] ))", r"\1\\", " ".join(map(protect, text.split())))


def in_html(text: object) -> str:
    return html.escape(str(text))


def shortened(text: str, widest: int = 36) -> str:
    """Cut to fit a label. A Chinese character is two letters wide."""
    if 2 * len(text) <= widest:
        return text
    widths = accumulate(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text[: widest + 1]
    )
    fitting = sum(width <= widest for width in widths)
    return text if fitting == len(text) else text[: fitting - 1] + "…"


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, which Excel needs to see Chinese, and with no cell that is a formula."""

    def inert(cell: object) -> object:
        if isinstance(cell, str):
            return "'" + cell if re.match(r"\s*[-=+@＝＋－＠]|[\t\r]", cell) else cell
        return "" if isinstance(cell, float) and math.isnan(cell) else cell

    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")
