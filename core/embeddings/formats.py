"""Read word vectors in the formats that people have them in, recognised by content."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from .. import limits
from ..archives import unpack
from ..errors import InputError, quote_some, require_range
from ..text import decode
from . import rows
from .labels import read_labels
from .vectors import Vectors

NOT_VECTORS = {
    rb"\x80[\x02-\x05]": "a Python pickle, which could run code when opened, so Chalklab never opens one. "
    "Export it with gensim's save_word2vec_format",
    rb"\xba\x16\x4f\x2f": "fastText's own model file. Bring the .vec file that came with it",
    rb"\x93NUMPY": "a NumPy array, which has no words. Save it as text, a word and its numbers a line",
}
HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*\r*\n")
PAPERWORK = re.compile(r"(?i)readme|licen[cs]e|.*\.(json|pbtxt|md)$")


def read_vectors(
    data: bytes, name: str, *, labels: bytes | None = None, first_words: int | None = None
) -> Vectors:
    """Read word2vec text or binary, GloVe, fastText .vec or the Embedding Projector's TSV.

    `labels` is the Projector's metadata file; an archive may also hold the pair.
    """
    return read_vector_files([(name, data), *([] if labels is None else [("labels", labels)])], first_words)


def read_vector_files(uploads: Sequence[tuple[str, bytes]], first_words: int | None = None) -> Vectors:
    """One file of vectors, or the Projector's pair in either order."""
    if first_words is not None:
        require_range("the number of words", first_words, 1, 10**9)
    files = [
        (inner, content)
        for name, data in uploads
        for inner, content in unpack(data, name, limits.FILE_BYTES, cut=bool(first_words)).items()
        if content is data or not PAPERWORK.match(PurePosixPath(inner).name)
    ]
    for _, content in files:
        for magic, kind in NOT_VECTORS.items():
            if re.match(magic, content):
                raise InputError(f"This is {kind}.")
    contents = sorted((_in_utf8(content) for _, content in files), key=rows.bare_numbers_per_line)
    if len(contents) == 1:
        return _read(contents[0], None, first_words)
    if len(contents) == 2 and rows.bare_numbers_per_line(contents[1]):
        return _read(contents[1], contents[0], first_words)
    raise InputError(
        f"Found {len(files)} files: {quote_some([name for name, _ in files])}. Upload one file of "
        "vectors, or the Projector's pair of a vectors file and a metadata file."
    )


def _in_utf8(data: bytes) -> bytes:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    old_mac_lines = b"\r" in data[:100_000] and b"\n" not in data[:100_000]
    return decode(data)[0].encode() if is_utf16 or old_mac_lines else data


def _read(data: bytes, labels: bytes | None, most: int | None) -> Vectors:
    if not data or data.isspace():
        raise InputError("This file is empty. Choose a file of word vectors.")
    if dimensions := rows.bare_numbers_per_line(data):
        _, matrix = rows.text_rows(data, 0, dimensions, None, has_words=False)
        words, metadata, notes = read_labels(labels, len(matrix))
        return _mended(
            words[:most], matrix[:most], {key: column[:most] for key, column in metadata.items()}, notes
        )

    if (header := HEADER.match(data)) is None:
        tokens, matrix = rows.text_rows(data, 0, rows.numbers_per_line(data), most)
    else:
        promised, dimensions = int(header[1]), int(header[2])
        wanted = min(promised, most or promised)
        if rows.is_text(data, header.end()):
            tokens, matrix = rows.text_rows(data, header.end(), dimensions, most)
        else:
            tokens, matrix = rows.binary_rows(data, header.end(), dimensions, wanted)
        if len(tokens) < wanted:
            raise InputError(
                f"This file is cut short: its first line promises {promised:,} words and it holds "
                f"{len(tokens):,}. Download it again, or read only its first words."
            )
    words, notes = _decoded(tokens)
    return _mended(words, matrix, {}, notes)


def _decoded(tokens: list[bytes]) -> tuple[list[str], list[str]]:
    """Each token is decoded alone, so that bad bytes in one spoil no other."""
    words = [token.decode("utf-8", "backslashreplace") for token in tokens]
    bad = [word for word, token in zip(words, tokens, strict=True) if "\\" in word and word.encode() != token]
    if len(bad) > max(10, len(words) // 10):  # no accident: the whole file is in another encoding
        _, encoding = decode(b"\n".join(tokens))
        return [token.decode(encoding, "backslashreplace") for token in tokens], [
            f"Read the words as {encoding}."
        ]
    return words, [f"Words with bytes that are not UTF-8 show them as \\x..: {quote_some(bad)}."] * bool(bad)


def _mended(
    words: list[str], matrix: np.ndarray, metadata: dict[str, list[str]], notes: list[str]
) -> Vectors:
    with np.errstate(all="ignore"):
        squares = np.einsum("ij,ij->i", matrix, matrix)
    keep = np.isfinite(squares)
    if not keep.all():
        broken = [words[i] for i in np.flatnonzero(~keep)]
        notes.append(f"Left out the vectors with NaN or infinite numbers: {quote_some(broken)}.")
    if len(set(words)) < len(words):
        first = {words[i]: i for i in np.flatnonzero(keep)[::-1]}
        keep = np.isin(np.arange(len(words)), list(first.values()))
        repeated = [word for word, count in Counter(words).items() if count > 1]
        notes.append(f"Kept only the first vector of the repeated words {quote_some(repeated)}.")
    if zeros := [words[i] for i in np.flatnonzero(keep & (squares == 0))]:
        notes.append(f"Zero vectors are similar to nothing: {quote_some(zeros)}.")
    if not keep.any():
        raise InputError("This file holds no usable vectors. Choose another.")
    if not keep.all():
        kept = np.flatnonzero(keep)
        words, matrix = [words[i] for i in kept], matrix[kept]
        metadata = {key: [column[i] for i in kept] for key, column in metadata.items()}
    return Vectors(words, matrix, metadata, tuple(notes))
