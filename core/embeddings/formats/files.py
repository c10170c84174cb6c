"""Which of the chosen files holds the vectors, and which their labels."""

import codecs
import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal

from ... import limits
from ...archives import Member, is_document, members
from ...errors import InputError, quote_some, require_range
from ...i18n import _, translate
from ..vectors import Vectors
from .contents import read_contents
from .labels import looks_like_labels
from .layout import HEAD, layout_of

Kind = Literal["vectors", "numbers", "labels", "other"]
NOT_VECTORS = {
    rb"\x80[\x02-\x05]": _(
        "This is a Python pickle, which could run code when opened, so Chalklab never opens one. "
        "Export it with gensim's save_word2vec_format."
    ),
    rb"\xba\x16\x4f\x2f": _("This is fastText's own model file. Bring the .vec file that came with it."),
    rb"\x93NUMPY": _(
        "This is a NumPy array, which has no words. Save it as text, a word and its numbers a line."
    ),
}
PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|credits?)(\.\w+)?|.*\.(json|pbtxt|md)")


def read_vectors(
    data: bytes,
    name: str,
    *,
    labels: bytes | None = None,
    first_words: int | None = None,
    encoding: str | None = None,
) -> Vectors:
    """Read word2vec text or binary, GloVe, fastText .vec, CSV or the Embedding Projector's TSV.

    `labels` is the Projector's metadata file; an archive may also hold the pair.
    """
    uploads = [(name, data)] if labels is None else [(name, data), ("labels", labels)]
    return read_vector_files(uploads, first_words, encoding)


def read_vector_files(
    uploads: Sequence[tuple[str, bytes]], first_words: int | None = None, encoding: str | None = None
) -> Vectors:
    """One file of vectors, or the Projector's pair in either order. `encoding` is that of the words."""
    if first_words is not None:
        require_range(_("the number of words"), first_words, 1, 10**9)
    file, labels = _chosen(uploads)
    data = file.head(limits.FILE_BYTES) if first_words else file.read(limits.FILE_BYTES)
    if labels:
        return read_contents(_in_bytes_of_ascii(data), labels.read(limits.TEXT_BYTES), first_words, encoding)
    return read_contents(
        _in_bytes_of_ascii(data), None, first_words, "utf-8" if _is_utf16(data) else encoding
    )


def kind_of(name: str, data: bytes) -> Kind:
    """What an upload is, from its first lines. "numbers" are vectors whose labels are in another file."""
    files = _files([(name, data)])
    if len(files) == 1:
        return _kind(files[0])
    return "vectors" if len(files) == 2 and "numbers" in map(_kind, files) else "other"


def _chosen(uploads: Sequence[tuple[str, bytes]]) -> tuple[Member, Member | None]:
    """The vectors and their labels. Files are counted and looked into before any is unpacked."""
    files = _files(uploads)
    kinds = [_kind(file) for file in files] if len(files) <= 2 else []
    if kinds in (["vectors"], ["numbers"]):
        return files[0], None
    if kinds.count("numbers") == 1:
        place = kinds.index("numbers")
        return files[place], files[1 - place]
    if len(files) == 1:
        raise InputError(
            _(
                "This is not a file of vectors: each line should be a word and its numbers. "
                "The Projector's metadata file needs its vectors file beside it."
            )
        )
    raise InputError(
        _(
            "Found {count:,} files: {names}. Upload one file of vectors, or the Projector's pair of "
            "a vectors file and a metadata file.",
            count=len(files),
            names=quote_some([file.name for file in files]),
        )
    )


def _files(uploads: Sequence[tuple[str, bytes]]) -> list[Member]:
    if not uploads:
        raise InputError(_("Choose a file of word vectors."))
    if any(is_document(data) for _name, data in uploads):
        raise InputError(_("This is an office document. Save the vectors as CSV or as text with tabs."))
    files = [file for name, data in uploads for file in members(data, name)]
    return [file for file in files if not PAPERWORK.fullmatch(PurePosixPath(file.name).name)] or files


def _kind(file: Member) -> Kind:
    head = file.head(HEAD)
    for magic, refusal in NOT_VECTORS.items():
        if re.match(magic, head):
            raise InputError(translate(refusal))
    head = _in_bytes_of_ascii(head)
    if not head.removeprefix(codecs.BOM_UTF8).strip():
        raise InputError(_("This file is empty. Choose one with something in it."))
    if layout := layout_of(head):
        return "vectors" if layout.has_words else "numbers"
    return "labels" if looks_like_labels(head) else "other"


def _is_utf16(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _in_bytes_of_ascii(data: bytes) -> bytes:
    """Rows are cut up as bytes, so their digits and line ends must be ASCII's."""
    if _is_utf16(data):
        data = data.decode("utf-16", "replace").encode()
    if b"\r" in data[:100_000] and b"\n" not in data[:100_000]:
        return data.replace(b"\r", b"\n")
    return data
