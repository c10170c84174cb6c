"""Read a typed sum of words, such as king - man + woman."""

import re

from ..errors import InputError, quote
from .vectors import Vectors

MINUS, PLUS = "-−–—－", "+＋"
MOST_TERMS = 20


def parse_sum(text: str, vectors: Vectors) -> tuple[list[str], list[str]]:
    """The words that are added and the words that are taken away."""
    pieces = re.split(f"([{MINUS}{PLUS}])", text.strip().rstrip("=＝? "))  # term, sign, term, …
    if len(pieces) > 4 * MOST_TERMS:
        raise InputError(f"This sum is too long. Use at most {MOST_TERMS} words.")
    plus: list[str] = []
    minus: list[str] = []
    at = 0 if pieces[0].strip() or len(pieces) == 1 else 2  # a sum may start with a sign
    while at < len(pieces):
        # A sign inside a known word, as in well-known or c++, belongs to the word.
        ends = range(len(pieces), at, -2)
        end = next((end for end in ends if "".join(pieces[at:end]).strip() in vectors), at + 1)
        word = "".join(pieces[at:end]).strip()
        if not word:
            raise InputError(f"A word is missing in {quote(text)}. Write a sum like king - man + woman.")
        (minus if at and pieces[at - 1] in MINUS else plus).append(vectors.words[vectors.row(word)])
        at = end + 1
    return plus, minus
