"""The bytes of a file of vectors to `Vectors`, with an account of what was mended."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ...encodings import decode
from ...errors import InputError, quote, quote_some
from ...i18n import _
from ..credit import CREDIT_MARK
from ..vectors import Vectors
from .labels import Labels, read_labels
from .layout import layout_of
from .rows import binary_rows, text_rows

CONTROLS = bytes(set(range(32)) - set(b"\n"))


def read_contents(data: bytes, labels: bytes | None, most: int | None, encoding: str | None) -> Vectors:
    layout = layout_of(data)
    assert layout, "the caller has looked"
    notes = []
    if layout.skipped:
        lines = [line.decode("utf-8", "replace").strip() for line in layout.skipped]
        notes.append(_("Skipped what stands above the first vector: {lines}.", lines=quote_some(lines)))
    if layout.numbered:
        notes.append(_("Left out the first column, which numbers the rows."))
    end = len(data)
    if layout.promised and (credit_at := data.rfind(b"\n" + CREDIT_MARK, -1_000)) > 0:
        end = credit_at + 1
        credit = data[end + len(CREDIT_MARK) :].decode("utf-8", "replace").strip()
        notes.append(_("The file ends with a credit: {credit}", credit=quote(credit, 1_000)))

    if not layout.has_words:  # all rows are read, so that they can be counted against the labels
        matrix = text_rows(data, end, layout, None)[1]
        named = read_labels(labels, len(matrix), encoding)
        metadata = {name: column[:most] for name, column in named.metadata.items()}
        named, matrix = replace(named, words=named.words[:most], metadata=metadata), matrix[:most]
    else:
        promised = layout.promised or 0
        wanted = min(promised, most or promised)
        tokens, matrix = (
            binary_rows(data, layout, wanted) if layout.binary else text_rows(data, end, layout, most)
        )
        if len(tokens) < wanted:
            raise InputError(
                _(
                    "This file is cut short: its first line promises {promised:,} words and it holds "
                    "{found:,}. Download it again, or read only its first words.",
                    promised=promised,
                    found=len(tokens),
                )
            )
        named = _decoded(tokens, encoding)
    return _mended(replace(named, notes=(*notes, *named.notes)), matrix)


def _decoded(tokens: list[bytes], encoding: str | None) -> Labels:
    # Control characters in words would make the detector take the list for a binary file.
    listed = b"\n".join([b"words", *tokens, b""]).translate(None, CONTROLS)
    whole = decode(listed, encoding)
    if not whole.text.startswith("words"):
        raise InputError(_("The words in this file cannot be read. Save it as UTF-8."))
    # Each word is decoded alone, so that a character cut in half spoils no other.
    words = [token.decode(whole.encoding, "replace") for token in tokens]
    return Labels(words, notes=whole.notes, doubts=whole.doubts)


def _mended(named: Labels, matrix: np.ndarray) -> Vectors:
    words, metadata, notes = named.words, named.metadata, list(named.notes)
    with np.errstate(all="ignore"):
        squares = np.einsum("ij,ij->i", matrix, matrix)
    keep = np.isfinite(squares)
    if broken := [words[i] for i in np.flatnonzero(~keep)]:
        notes.append(
            _("Left out the vectors with NaN or infinite numbers: {words}.", words=quote_some(broken))
        )
    if len(set(words)) < len(words):
        first = {words[i]: i for i in np.flatnonzero(keep)[::-1]}
        keep = np.isin(np.arange(len(words)), list(first.values()))
        repeated = [word for word, count in Counter(words).items() if count > 1]
        notes.append(
            _("Kept only the first vector of each repeated word: {words}.", words=quote_some(repeated))
        )
    if zeros := [words[i] for i in np.flatnonzero(keep & (squares == 0))]:
        notes.append(_("Zero vectors are similar to nothing: {words}.", words=quote_some(zeros)))
    if not keep.any():
        raise InputError(_("This file holds no usable vectors. Choose another."))
    if not keep.all():
        kept = np.flatnonzero(keep)
        words, matrix = [words[i] for i in kept], matrix[kept]
        metadata = {key: [column[i] for i in kept] for key, column in metadata.items()}
    return Vectors(words, matrix, metadata, tuple(notes), named.doubts)
