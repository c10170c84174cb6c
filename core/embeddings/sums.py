"""Read a typed sum of words, such as king - (man - woman)."""

import re
from collections import Counter
from collections.abc import Sequence

from ..errors import InputError, quote
from ..i18n import _
from .vectors import Vectors

MINUS, PLUS, OPEN, CLOSE = "-−–—－", "+＋", "([（［", ")]）］"
SYMBOL = re.compile(f"([{re.escape(MINUS + PLUS + OPEN + CLOSE)}])")
MOST_TERMS = 20


def parse_sum(text: str, vectors: Vectors) -> tuple[list[str], list[str]]:
    """The words that are added and the words that are taken away, once the brackets are multiplied out."""
    plus: list[str] = []
    minus: list[str] = []
    outer = [1]  # the sign that stands before each open bracket
    sign, wants_word = 1, True
    for token, is_symbol in _tokens(text, vectors):
        if is_symbol and token in MINUS + PLUS:
            if not wants_word:
                sign, wants_word = 1, True
            if token in MINUS:
                sign = -sign
        elif is_symbol and token in CLOSE:
            if wants_word:
                raise _word_missing(text)
            if len(outer) == 1:
                raise _unmatched(text)
            outer.pop()
        elif not wants_word:
            raise InputError(_("A + or − is missing before {word}.", word=quote(token)))
        elif is_symbol:
            outer.append(outer[-1] * sign)
            sign = 1
        else:
            (plus if outer[-1] * sign > 0 else minus).append(vectors.words[vectors.row(token)])
            wants_word = False
    if wants_word:
        raise _word_missing(text)
    if len(outer) > 1:
        raise _unmatched(text)
    if len(plus) + len(minus) > MOST_TERMS:
        raise _too_long()
    return plus, minus


def cancels(plus: Sequence[str], minus: Sequence[str]) -> bool:
    """Whether the sum is zero, as king - king is. Zero has no direction, so no word is nearest to it."""
    return Counter(plus) == Counter(minus)


def _tokens(text: str, vectors: Vectors) -> list[tuple[str, bool]]:
    """Words and symbols. A symbol inside a known word, as in well-known or c++, belongs to the word."""
    pieces = [piece for piece in SYMBOL.split(text.strip().rstrip("=＝?？≈ ")) if piece]
    if len(pieces) > 8 * MOST_TERMS:
        raise _too_long()
    tokens, at = [], 0
    while at < len(pieces):
        # Some vocabularies hold + and ( as words. In a sum they are symbols.
        ends = range(len(pieces), at, -1) if not SYMBOL.match(pieces[at]) else ()
        end = next((end for end in ends if "".join(pieces[at:end]).strip() in vectors), at + 1)
        token = "".join(pieces[at:end]).strip()
        if pieces[at].strip():
            tokens.append((token, bool(SYMBOL.fullmatch(token))))
            at = end
        else:
            at += 1
    return tokens


def _word_missing(text: str) -> InputError:
    return InputError(_("A word is missing in {sum}. Write words with + or − between them.", sum=quote(text)))


def _unmatched(text: str) -> InputError:
    return InputError(_("A bracket in {sum} has no partner.", sum=quote(text)))


def _too_long() -> InputError:
    return InputError(_("This sum is too long. Use at most {most} words.", most=MOST_TERMS))
