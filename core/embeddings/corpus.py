"""Text to a numbered stream of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..errors import InputError
from ..i18n import _
from ..machine import CORES, in_parallel
from .splitting import is_already_split, valid, words_of

BLOCK = 2_000_000  # characters split at spaces at a time, by each core
PORTION = 200_000  # bytes given to the slow rules at a time
CHINESE_STOPS = "。，、！？"
ALREADY_SPLIT = _("The text has spaces between its words, so it was not split further.")


def sentences(text: str) -> list[list[str]]:
    """The words of each line that has any. For small texts."""
    return [words for words in words_of_each(_mended(text).split("\n"), is_already_split(text)) if words]


def words_of_each(texts: Sequence[str], already_split: bool) -> list[list[str]]:
    lines = [" ".join(_mended(valid(text)).split()) for text in texts]
    return words_of(pa.array(lines), already_split).to_pylist()


def tokenise(sentence: str) -> list[str]:
    return [word for words in sentences(sentence) for word in words]


@dataclass(frozen=True, eq=False)
class Corpus:
    words: pa.Array  # distinct, the most frequent first
    counts: np.ndarray
    ids: np.ndarray  # the whole text, as places in `words`
    line_starts: np.ndarray  # line i is ids[line_starts[i] : line_starts[i + 1]]
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Corpus":
        reader = CorpusReader(text)
        while not reader.done:
            reader.advance()
        return reader.result()

    def sentence(self, line: int, longest: int) -> list[str]:
        ids = self.ids[self.line_starts[line] : self.line_starts[line + 1]]
        return self.words.take(ids[:longest]).to_pylist()


class CorpusReader:
    """Reads in short steps. Spaces come first, which leaves few distinct pieces for the slow rules."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.TEXT_BYTES:
            raise InputError(
                _("This text is over {limit:,} characters. Use a part of it.", limit=limits.TEXT_BYTES)
            )
        self._text, self._read = text, 0
        self._already_split = is_already_split(text)
        self._blocks: list[tuple[pa.DictionaryArray, np.ndarray]] = []
        self._distinct: pa.DictionaryArray | None = None  # the pieces of all blocks
        self._portions: list[pa.Array] = []
        self._piece_words: list[pa.ListArray] = []  # for each portion that is done

    @property
    def progress(self) -> float:
        if self._distinct is None:
            return 0.5 * self._read / max(1, len(self._text))
        return 0.5 + 0.5 * len(self._piece_words) / len(self._portions)

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def advance(self) -> None:
        if self._read < len(self._text) or not self._blocks:
            self._blocks += in_parallel(_split_at_spaces, self._next_blocks())
        elif self._distinct is None:
            pieces = pa.concat_arrays([pieces.dictionary for pieces, _starts in self._blocks])
            self._distinct = pc.dictionary_encode(pieces)
            self._portions = _portions(self._distinct.dictionary)
        elif not self.done:
            portion = self._portions[len(self._piece_words)]
            self._piece_words.append(_words_of_pieces(portion, self._already_split))

    def result(self) -> Corpus:
        assert self._distinct is not None
        piece_words = pa.concat_arrays(self._piece_words)
        numbered = pc.dictionary_encode(piece_words.flatten())
        if not len(numbered):
            raise InputError(_("This text has no words in it. Paste or upload some sentences."))
        piece_ids = pa.ListArray.from_arrays(piece_words.offsets, numbered.indices)

        ids, line_starts, first_piece, words_so_far = [], [], 0, 0
        for pieces, starts in self._blocks:
            own = self._distinct.indices.slice(first_piece, len(pieces.dictionary))
            expanded = piece_ids.take(own).take(pieces.indices)
            ids.append(expanded.flatten().to_numpy())
            line_starts.append(words_so_far + expanded.offsets.to_numpy()[starts].astype(np.int64))
            first_piece, words_so_far = first_piece + len(own), words_so_far + len(ids[-1])

        stream = np.concatenate(ids)
        counts = np.zeros(len(numbered.dictionary), np.int64)
        np.add.at(counts, stream, 1)
        order = np.argsort(-counts, kind="stable")
        rank = np.argsort(order).astype(np.uint32)
        bounds = np.concatenate([*line_starts, [words_so_far]])
        bounds = bounds[np.r_[True, np.diff(bounds) > 0]]
        notes = (ALREADY_SPLIT,) if self._already_split else ()
        return Corpus(numbered.dictionary.take(order), counts[order], rank[stream], bounds, notes)

    def _next_blocks(self) -> list[str]:
        """A part of the text for each core, cut at a line end or else between words."""
        blocks: list[str] = []
        while not blocks or (len(blocks) < CORES and self._read < len(self._text)):
            start, end = self._read, min(self._read + BLOCK, len(self._text))
            if end < len(self._text):
                cuts = (self._text.rfind(mark, start, end) + 1 for mark in "\n " + CHINESE_STOPS)
                end = next((cut for cut in cuts if cut > start), end)
            blocks.append(self._text[start:end])
            self._read = end
        return blocks


def _mended(text: str) -> str:
    """A soft hyphen at the end of a line joins the halves of a word."""
    return text.replace("\u00ad\r\n", "").replace("\u00ad\n", "")


def _split_at_spaces(block: str) -> tuple[pa.DictionaryArray, np.ndarray]:
    """The pieces between spaces, and the number of the piece that starts each line."""
    whole = pa.array([_mended(block).encode("utf-8", "replace")], pa.string())
    lines = pc.ascii_split_whitespace(pc.split_pattern(whole, "\n").flatten())
    return pc.dictionary_encode(lines.flatten()), lines.offsets.to_numpy()[:-1]


def _portions(pieces: pa.Array) -> list[pa.Array]:
    portion = np.cumsum(pc.binary_length(pieces).to_numpy()) // PORTION
    bounds = np.r_[0, np.flatnonzero(np.diff(portion)) + 1, len(pieces)]
    return [pieces[start:end] for start, end in pairwise(bounds)]


def _words_of_pieces(pieces: pa.Array, already_split: bool) -> pa.ListArray:
    """`words_of`, skipping the many pieces that are plain letters inside punctuation."""
    bare = pc.ascii_lower(pc.ascii_trim(pieces, '.,;:!?()"'))
    plain = pc.ascii_is_alpha(bare).to_numpy(zero_copy_only=False)
    easy = pa.ListArray.from_arrays(np.arange(plain.sum() + 1), bare.filter(plain))
    hard = words_of(pieces.filter(~plain), already_split)
    places = np.where(plain, np.cumsum(plain), len(easy) + np.cumsum(~plain)) - 1
    return pa.concat_arrays([easy, hard]).take(places)
