"""Text to words, by Unicode's rules for word boundaries.

Those rules also segment Chinese, Japanese and Thai, which have no spaces. Words are normalised only
afterwards, because normalising changes the characters that the rules and their dictionaries look for.
"""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
SAMPLES, SAMPLE_LENGTH = 20, 1_000
# Soft hyphens, joiners of no width, direction marks and variation selectors.
INVISIBLE = re.compile(
    "[\u00ad\u2060\ufeff\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# A French, Italian or Catalan word that has lost its vowel to the next one.
ELIDED = re.compile(
    r"([cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|(?:a|da|de|ne|su|que)ll|quest|anch|senz)'(?=[aeiouyhàâèéêîíïòóôùúœ])"
)


def words_of(pieces: pa.Array, already_split: bool = False) -> pa.ListArray:
    """The lower-case words in each piece of text. A piece holds no line end."""
    segments, is_word = _segments("\n".join(pieces.to_pylist()) + "\n")
    if already_split:  # words that touch are one word
        starts = np.flatnonzero(~(is_word & np.r_[False, is_word[:-1]]))
        segments = pc.binary_join(pa.ListArray.from_arrays(np.r_[starts, len(segments)], segments), "")
        is_word = is_word[starts]
    distinct = pc.dictionary_encode(segments.filter(is_word))
    normal = pa.array(map(_normalised, distinct.dictionary.to_pylist()), pa.list_(pa.string()))
    words = normal.take(distinct.indices)
    piece_ends = np.cumsum(is_word)[_true(pc.equal(segments, "\n"))]
    return pa.ListArray.from_arrays(words.offsets.to_numpy()[np.r_[0, piece_ends]], words.flatten())


def is_already_split(text: str) -> bool:
    """Whether a text in a script without spaces has had spaces put between its words.

    Spaces between verses or phrases do not count: there, most word boundaries still lack one.
    """
    step = max(SAMPLE_LENGTH, len(text) // SAMPLES)
    sample = "\n".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))
    segments, is_word = _segments(valid(sample).replace("\t", " ") + "\n\n")
    word = is_word & _true(pc.match_substring_regex(segments, UNSPACED))
    space = _true(pc.match_substring_regex(segments, r"^\p{Zs}+$"))
    touching = np.sum(word[:-1] & word[1:])
    spaced = np.sum(word[:-2] & space[1:-1] & word[2:])
    return bool(spaced and 3 * spaced >= 2 * touching)


def valid(text: str) -> str:
    """Without lone surrogates, which a browser can send and UTF-8 cannot hold."""
    return text.encode("utf-8", "replace").decode()


def _segments(text: str) -> tuple[pa.Array, np.ndarray]:
    segments = pa.array(list(WordBreaker(text, "und")), pa.string())
    return segments, _true(pc.match_substring_regex(segments, r"[\pL\pN]"))


def _true(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)


def _normalised(segment: str) -> list[str]:
    """A word in its plain form, or two where the first is elided: l'école."""
    word = unicodedata.normalize("NFKC", INVISIBLE.sub("", segment)).lower().replace("’", "'")
    # NFKC takes the vowel am of Thai and Lao apart, but nobody types it so.
    word = word.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    word = word.strip("_")  # _emphasis_ goes, and new_york stays
    if elided := ELIDED.match(word):
        return [elided[0], word[elided.end() :]]
    return word.split()
