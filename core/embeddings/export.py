"""Write vectors for other tools."""

import io
import re
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..i18n import speaking
from ..machine import in_parallel
from .credit import CREDIT_MARK, Credit
from .vectors import Vectors


def word2vec_text(vectors: Vectors) -> bytes:
    rows = zip(_spaceless(vectors), _number_lines(vectors.matrix, " "), strict=True)
    return _header(vectors) + b"".join(b"%b %b\n" % row for row in rows) + _last_line(vectors)


def word2vec_binary(vectors: Vectors) -> bytes:
    rows = zip(_spaceless(vectors), vectors.matrix.astype("<f4", copy=False), strict=True)
    return (
        _header(vectors)
        + b"".join(b"%b %b\n" % (word, row.tobytes()) for word, row in rows)
        + _last_line(vectors)
    )


def projector_pair(vectors: Vectors) -> bytes:
    """A zip of vectors.tsv and metadata.tsv, with CREDIT.txt if the vectors have one."""
    columns = {**vectors.metadata, "word": vectors.words}
    table = [*([list(columns)] if len(columns) > 1 else []), *zip(*columns.values(), strict=True)]
    labels = "".join("\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in row) + "\n" for row in table)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("vectors.tsv", b"\n".join([*_number_lines(vectors.matrix, "\t"), b""]))
        archive.writestr("metadata.tsv", labels)
        if vectors.credit:
            archive.writestr("CREDIT.txt", _in_english(vectors.credit))
    return buffer.getvalue()


def _header(vectors: Vectors) -> bytes:
    return b"%d %d\n" % vectors.matrix.shape


def _last_line(vectors: Vectors) -> bytes:
    """word2vec's formats have no comments, but their readers stop after the rows that the header counts."""
    return CREDIT_MARK + _in_english(vectors.credit) if vectors.credit else b""


def _in_english(credit: Credit) -> bytes:
    with speaking("en"):  # the same file for everyone
        return " ".join(credit.sentence.split()).encode() + b"\n"


def _spaceless(vectors: Vectors) -> list[bytes]:
    """word2vec's formats end a word at a space, so spaces become underscores."""
    words, taken = [], set(vectors.words)
    for word in vectors.words:
        safe = re.sub(r"[ \t\r\n]|^$", "_", word)
        while safe != word and safe in taken:
            safe += "_"
        taken.add(safe)
        words.append(safe.encode())
    return words


def _number_lines(matrix: np.ndarray, separator: str) -> list[bytes]:
    """Each row in the fewest digits that read back exactly."""

    def lines(block: np.ndarray) -> list[bytes]:
        numbers = pa.array(block.ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(np.arange(0, block.size + 1, block.shape[1]), numbers)
        return pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()

    blocks = np.array_split(matrix, matrix.size // 500_000 + 1)
    return [line for block in in_parallel(lines, blocks) for line in block]
