"""Text to a numbered stream of words."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from .. import limits
from ..errors import InputError
from ..machine import in_parallel

BLOCK = 4_000_000  # characters split at a time
CHINESE_STOPS = "。，、！？"


def words_of(pieces: pa.Array) -> pa.ListArray:
    """The lower-case words in each piece of text, by Unicode's rules for word boundaries.

    Those rules also segment Chinese, Japanese and Thai, which have no spaces.
    """
    joined = unicodedata.normalize("NFKC", "\n".join(pieces.to_pylist()) + "\n")
    segments = pa.array(list(WordBreaker(joined.lower().replace("’", "'"), "und")), pa.string())
    is_word = pc.match_substring_regex(segments, r"[\pL\pN]")
    words_so_far = np.cumsum(is_word.to_numpy(zero_copy_only=False))
    piece_ends = words_so_far[pc.equal(segments, "\n").to_numpy(zero_copy_only=False)]
    return pa.ListArray.from_arrays(np.r_[0, piece_ends], segments.filter(is_word))


def tokenise(sentence: str) -> list[str]:
    return words_of(pa.array([" ".join(_valid(sentence).split())]))[0].as_py()


@dataclass(frozen=True, eq=False)
class Corpus:
    words: pa.Array  # distinct, the most frequent first
    counts: np.ndarray
    ids: np.ndarray  # the whole text, as places in `words`
    line_starts: np.ndarray  # line i is ids[line_starts[i] : line_starts[i + 1]]

    @classmethod
    def of(cls, text: str) -> "Corpus":
        if len(text) > limits.TEXT_BYTES:
            raise InputError(f"This text is over {limits.TEXT_BYTES:,} characters. Use a part of it.")
        # Splitting at spaces is quick, and leaves far fewer distinct pieces for the slow rules.
        blocks = in_parallel(_split_at_spaces, _blocks(text))
        distinct = pc.dictionary_encode(pa.concat_arrays([pieces.dictionary for pieces, _ in blocks]))
        piece_words = _words_of_pieces(distinct.dictionary)
        numbered = pc.dictionary_encode(piece_words.flatten())
        if not len(numbered):
            raise InputError("This text has no words in it. Paste or upload some sentences.")
        piece_ids = pa.ListArray.from_arrays(piece_words.offsets, numbered.indices)

        ids, line_starts, first_piece, words_so_far = [], [], 0, 0
        for pieces, starts in blocks:
            own = distinct.indices.slice(first_piece, len(pieces.dictionary))
            expanded = piece_ids.take(own).take(pieces.indices)
            ids.append(expanded.flatten().to_numpy())
            line_starts.append(words_so_far + expanded.offsets.to_numpy()[starts].astype(np.int64))
            first_piece, words_so_far = first_piece + len(own), words_so_far + len(ids[-1])

        counts = np.sum([np.bincount(part, minlength=len(numbered.dictionary)) for part in ids], axis=0)
        order = np.argsort(-counts, kind="stable")
        rank = np.argsort(order).astype(np.uint32)
        bounds = np.concatenate([*line_starts, [words_so_far]])
        bounds = bounds[np.r_[True, np.diff(bounds) > 0]]
        return cls(numbered.dictionary.take(order), counts[order], rank[np.concatenate(ids)], bounds)

    def sentence(self, line: int, longest: int) -> list[str]:
        ids = self.ids[self.line_starts[line] : self.line_starts[line + 1]]
        return self.words.take(ids[:longest]).to_pylist()


def _valid(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _blocks(text: str) -> Iterator[str]:
    """Parts of the text, cut at a line end or else between words."""
    start = 0
    while len(text) - start > BLOCK:
        cuts = (text.rfind(mark, start, start + BLOCK) + 1 for mark in "\n " + CHINESE_STOPS)
        end = next((cut for cut in cuts if cut > start), start + BLOCK)
        yield text[start:end]
        start = end
    yield text[start:]


def _split_at_spaces(block: str) -> tuple[pa.DictionaryArray, np.ndarray]:
    """The pieces between spaces, and the number of the piece that starts each line."""
    whole = pa.array([block.encode("utf-8", "replace")], pa.string())
    lines = pc.ascii_split_whitespace(pc.split_pattern(whole, "\n").flatten())
    return pc.dictionary_encode(lines.flatten()), lines.offsets.to_numpy()[:-1]


def _words_of_pieces(pieces: pa.Array) -> pa.ListArray:
    """`words_of`, skipping the many pieces that are plain letters inside punctuation."""
    bare = pc.ascii_lower(pc.ascii_trim(pieces, '.,;:!?()"'))
    plain = pc.ascii_is_alpha(bare).to_numpy(zero_copy_only=False)
    easy = pa.ListArray.from_arrays(np.arange(plain.sum() + 1), bare.filter(plain))
    rest = pieces.filter(~plain)
    # In portions, because every segment is a Python string for a moment.
    hard = [words_of(rest.slice(start, 20_000)) for start in range(0, len(rest), 20_000)]
    places = np.where(plain, np.cumsum(plain), len(easy) + np.cumsum(~plain)) - 1
    return pa.concat_arrays([easy, *hard]).take(places)
