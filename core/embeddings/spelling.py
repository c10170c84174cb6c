"""What to tell someone who looks for a word that is not there."""

import difflib
import unicodedata
from collections.abc import Sequence

from ..errors import quote_some
from ..i18n import _

SEARCHED = 50_000  # of the most frequent words


def fold(word: str) -> str:
    """The word without its letter case and Unicode form."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def is_foreign(word: str, words: Sequence[str]) -> bool:
    """Whether under one in a hundred of `words` is in this word's script."""
    sample = words[:: len(words) // 2_000 + 1]
    script = _script(word)
    return bool(script) and 100 * sum(_script(other) == script for other in sample) < len(sample)


def suggestion(word: str, words: Sequence[str]) -> str:
    """A sentence that offers some of `words` in place of `word`, or says why none is like it."""
    word = fold(word.strip())[:100]
    if any(map(_is_ideograph, word)):
        if related := _sharing_characters(word, words):
            return _("These share characters with it: {words}.", words=quote_some(related))
    elif close := _spelled_like(word, words):
        return _("Did you mean {words}?", words=quote_some(close))
    if not is_foreign(word, words):
        return _("Try another word, or other vectors.")
    if _script(word) == "CJK":
        return _(
            "Hardly any of them are Japanese or Chinese. Choose the bundled vectors in that language, "
            "or the table Multilingual MiniLM."
        )
    return _("Hardly any of them are in its script. Choose vectors for its language.")


def _script(word: str) -> str:
    """That of the first letter, by its name in Unicode. Kana count with the ideographs."""
    letter = next(filter(str.isalpha, fold(word)), None)
    name = unicodedata.name(letter, "") if letter else ""
    return "CJK" if name.startswith(("HIRAGANA", "KATAKANA")) else name.partition(" ")[0]


def _is_ideograph(character: str) -> bool:
    return unicodedata.name(character, "").startswith("CJK")


def _spelled_like(word: str, words: Sequence[str]) -> list[str]:
    # A slip seldom changes both ends of a word, and this keeps the slow comparison short.
    similar = [
        other for other in words[:SEARCHED]
        if abs(len(other) - len(word)) <= 1 and (other[:2] == word[:2] or other[-2:] == word[-2:])
    ]  # fmt: skip
    return difflib.get_close_matches(word, similar[:3_000], n=3)


def _sharing_characters(word: str, words: Sequence[str]) -> list[str]:
    """These words are too short for slips. Their parts and their other endings are what helps."""

    def weight(characters: set[str]) -> int:  # a kanji says more than a kana
        return sum(3 if _is_ideograph(each) else 1 for each in characters)

    own = set(word)
    overlap = {
        other: weight(own & set(other)) / weight(own | set(other))
        for other in words
        if not own.isdisjoint(other)
    }
    return [other for other in sorted(overlap, key=lambda other: -overlap[other])[:5] if overlap[other] > 0.3]
