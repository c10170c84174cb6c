"""The rows of a vector file, text or binary, as raw tokens and a matrix."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.csv

from .. import limits
from ..errors import InputError, quote
from ..machine import CORES, in_parallel

BLOCK = 2_000_000  # bytes parsed at a time
NUMBER = re.compile(rb"(?i)[-+]?((\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf)")
LINE = re.compile(rb"\S.*")


def is_text(data: bytes, start: int) -> bool:
    lines = data[start : start + 200_000].strip().split(b"\n", 3)[:3]
    return not any(lines) or any(
        _trailing_numbers(line.split()[1:][-2:]) and b"\0" not in line for line in lines
    )


def numbers_per_line(data: bytes) -> int:
    """The dimension of a file with no header: how many numbers most lines end with."""
    counts = Counter(_trailing_numbers(line.split()[1:]) for line in _first_lines(data))
    dimensions = max(counts, key=lambda count: counts[count], default=0)
    if not dimensions:
        raise InputError(
            "This is not a file of vectors: each line should be a word and its numbers, with spaces "
            "between. The Projector's metadata file needs its vectors file beside it."
        )
    return dimensions


def bare_numbers_per_line(data: bytes) -> int:
    """The dimension if this is the Projector's table of numbers and tabs, or else 0."""
    lines = _first_lines(data)
    cells = [line.split() for line in lines]
    bare = lines and b"\t" in lines[0] and all(_trailing_numbers(row) == len(row) for row in cells[:5])
    return len(cells[0]) if bare else 0


def text_rows(
    data: bytes, start: int, dimensions: int, most: int | None, has_words: bool = True
) -> tuple[list[bytes], np.ndarray]:
    start += 3 * data.startswith(codecs.BOM_UTF8, start)
    end = len(data)
    if most:  # read no further than asked: the rest may be cut short
        end = max((line.end() for line in islice(LINE.finditer(data, start), most)), default=start)
    # Sized by what the file can really hold, never by what its header claims.
    room = min(data.count(b"\n", start, end) + 1, (end - start) // max(1, dimensions) + 1)
    matrix = _empty_matrix(room, dimensions)
    tokens: list[bytes] = []
    blocks = _blocks(data, start, end)
    while some := list(islice(blocks, 8 * CORES)):
        for words, numbers in in_parallel(lambda block: _parse(data[block], dimensions, has_words), some):
            matrix[len(tokens) : len(tokens) + len(words)] = numbers
            tokens += words
    return tokens, matrix[: len(tokens)]


def binary_rows(data: bytes, start: int, dimensions: int, most: int) -> tuple[list[bytes], np.ndarray]:
    """Each record is a token, a space, and little-endian float32 numbers."""
    size = 4 * dimensions
    matrix = _empty_matrix(min(most, len(data) // (size + 1)), dimensions)
    source, target = memoryview(data), matrix.reshape(-1).view(np.uint8).data
    tokens: list[bytes] = []
    for row in range(len(matrix)):
        space = data.find(b" ", start)
        if space < 0 or space + 1 + size > len(data):
            break
        tokens.append(data[start:space].lstrip(b"\n"))
        start = space + 1 + size
        target[row * size : (row + 1) * size] = source[space + 1 : start]
    return tokens, matrix[: len(tokens)]


def _empty_matrix(words: int, dimensions: int) -> np.ndarray:
    if not 1 <= dimensions <= limits.VECTOR_DIMENSIONS:
        raise InputError(
            f"These vectors have {dimensions:,} dimensions. Chalklab reads 1 to {limits.VECTOR_DIMENSIONS:,}."
        )
    if words * dimensions > limits.VECTOR_NUMBERS or words > limits.VECTOR_WORDS:
        raise InputError(
            f"This file is past the limit of {limits.VECTOR_WORDS:,} words or "
            f"{limits.VECTOR_NUMBERS:,} numbers. Read only its first words."
        )
    return np.empty((words, dimensions), "<f4")


def _first_lines(data: bytes) -> list[bytes]:
    lines = data[:1_000_000].removeprefix(codecs.BOM_UTF8).split(b"\n", 50)[:50]
    return [line for line in lines if line.strip()]


def _trailing_numbers(pieces: list[bytes]) -> int:
    return sum(1 for _ in takewhile(NUMBER.fullmatch, reversed(pieces[-limits.VECTOR_DIMENSIONS - 1 :])))


def _blocks(data: bytes, start: int, end: int) -> Iterator[slice]:
    while start < end:
        cut = data.find(b"\n", start + BLOCK, end) + 1 or end
        yield slice(start, cut)
        start = cut


def _parse(block: bytes, dimensions: int, has_words: bool) -> tuple[list[bytes], np.ndarray]:
    # Split as bytes: Python's str would also split at U+00A0 and U+0085, which tokens may hold.
    lines = [line.rstrip() for line in block.replace(b"\t", b" ").split(b"\n")]
    lines = [line if has_words else b"_ " + line for line in lines if line]
    if not lines:
        return [], np.empty((0, dimensions))
    try:  # nearly always, the token ends at the first space
        parts = [line.partition(b" ") for line in lines]
        return [part[0] for part in parts], _numbers([part[2] or b"?" for part in parts], dimensions)
    except pa.ArrowInvalid:
        words, numbers = zip(*(_split_carefully(line, dimensions, has_words) for line in lines), strict=True)
    try:
        return list(words), _numbers(list(numbers), dimensions)
    except pa.ArrowInvalid as error:
        line = next((line for line in lines if _trailing_numbers(line.split()) < dimensions), lines[0])
        raise _ragged(line, dimensions, has_words) from error


def _numbers(lines: list[bytes], dimensions: int) -> np.ndarray:
    names = [str(i) for i in range(dimensions)]
    text = b"\n".join([*lines, b""])
    table = pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
        pyarrow.csv.ParseOptions(delimiter=" ", quote_char=False),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.float32()), null_values=[]),
    )
    if table.num_rows != len(lines):
        raise pa.ArrowInvalid("a stray carriage return split a line")
    return np.asarray(table.combine_chunks().to_batches()[0].to_tensor())


def _split_carefully(line: bytes, dimensions: int, has_words: bool) -> tuple[bytes, bytes]:
    """The last `dimensions` pieces are the numbers, and whatever comes before is the token."""
    token, *numbers = line.rsplit(None, dimensions)
    extra = token.split()[1:][-1:]
    # "route 66 0.1 0.2" is a token with a space, but "cat 0.3 0.1 0.2" is one number too many.
    spills = bool(_trailing_numbers(extra)) and (not extra[0].isdigit() or b"." not in b"".join(numbers))
    if len(numbers) < dimensions or spills or (extra and not has_words):
        raise _ragged(line, dimensions, has_words)
    return token.strip(), b" ".join(numbers).replace(b",", b".")


def _ragged(line: bytes, dimensions: int, has_words: bool) -> InputError:
    shown = quote(line[0 if has_words else 2 : 200].decode("utf-8", "replace"), 30)
    return InputError(
        f"The line {shown} ends with {_trailing_numbers(line.split()[1:])} numbers where the others have "
        f"{dimensions}. The file is ragged or cut short: mend that line or download it again."
    )
