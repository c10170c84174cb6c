"""Chalklab's own vector file. Version 1 held only the words and W."""

import zlib
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..i18n import _
from ..tensor_files import TensorFormat
from .credit import Credit
from .saved_notes import packed, packed_doubt, unpacked, unpacked_doubt

if TYPE_CHECKING:
    from .vectors import Vectors

FORMAT = TensorFormat("chalklab-vectors", version=2)


def write(vectors: "Vectors", dtype: type) -> bytes:
    tensors: dict[str, np.ndarray] = {"W": np.ascontiguousarray(vectors.matrix, dtype)}
    if vectors.token_ids is not None:
        tensors["token_ids"] = vectors.token_ids.astype(np.int32)
    about = {
        "words": list(vectors.words),
        "metadata": {name: list(column) for name, column in vectors.metadata.items()},
        "notes": [packed(note) for note in vectors.notes],
        "doubts": [packed_doubt(doubt) for doubt in vectors.doubts],
        "credit": asdict(vectors.credit) if vectors.credit else None,
        "description": packed(vectors.description),
        "table_size": vectors.table_size,
        "crc32": zlib.crc32(tensors["W"].data),
    }
    return FORMAT.write(tensors, about)


def read(data: bytes) -> dict[str, Any]:
    """The fields of a `Vectors`."""
    tensors, about = FORMAT.read(data)
    try:
        return _fields(tensors, about)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(_("This file of vectors is damaged. Download it again.")) from error


def _fields(tensors: dict[str, np.ndarray], about: dict[str, Any]) -> dict[str, Any]:
    W, words, metadata = tensors["W"], about["words"], about.get("metadata", {})
    token_ids, table_size = tensors.get("token_ids"), about.get("table_size")
    notes = tuple(unpacked(note) for note in about.get("notes", []))
    doubts = tuple(unpacked_doubt(doubt) for doubt in about.get("doubts", []))
    description = unpacked(about.get("description", ""))
    credit = Credit(**about["credit"]) if about.get("credit") else None

    if W.ndim != 2 or not W.size or ("crc32" in about and about["crc32"] != zlib.crc32(W.data)):
        raise ValueError("W is not as it was saved")
    columns = [words, *metadata.values()]
    if not all(isinstance(column, list) and len(column) == len(W) for column in columns):
        raise ValueError("a column does not match W")
    links = asdict(credit).values() if credit else ()
    if not all(isinstance(text, str) for texts in (*columns, notes, [description], links) for text in texts):
        raise ValueError("a word or a note is not text")
    if token_ids is not None and not (token_ids.shape == (len(W),) and token_ids.max() < table_size):
        raise ValueError("the token ids do not match the table")
    matrix = W.astype(np.float32, copy=False)
    if not np.isfinite([matrix.min(), matrix.max()]).all():
        raise ValueError("W is not finite")
    return {
        "words": words, "matrix": matrix, "metadata": metadata, "notes": notes, "doubts": doubts,
        "credit": credit, "description": description, "token_ids": token_ids, "table_size": table_size,
    }  # fmt: skip
