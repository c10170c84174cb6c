"""The rows of a vector file, text or binary, as raw tokens and a matrix."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from ... import limits
from ...errors import InputError, quote
from ...i18n import _, ngettext
from ...machine import CORES, in_parallel
from .layout import ROW_NUMBER, SPACE, Layout, pieces, trailing_numbers

BLOCK = 2_000_000  # bytes parsed at a time
LINE = re.compile(rb"\S.*")
NO_WORD = b"_ "  # stands in for the word in a table of bare numbers


def text_rows(data: bytes, end: int, layout: Layout, most: int | None) -> tuple[list[bytes], np.ndarray]:
    start = layout.start
    if most:  # read no further than asked: the rest may be cut short
        end = max((line.end() for line in islice(LINE.finditer(data, start, end), most)), default=start)
    # Sized by what the file can really hold, never by what its header claims.
    room = min(data.count(b"\n", start, end) + 1, (end - start) // max(1, layout.dimensions) + 1)
    matrix = _empty_matrix(room, layout.dimensions)
    tokens: list[bytes] = []
    blocks = _blocks(data, start, end)
    while some := list(islice(blocks, 8 * CORES)):
        # Refusals are worded on this thread, which knows the reader's language.
        try:
            parsed = in_parallel(lambda block: _parse(data[block], layout), some)
        except _BadLine as bad:
            raise _refusal(bad.args[0], layout) from bad
        for words, numbers in parsed:
            matrix[len(tokens) : len(tokens) + len(words)] = numbers
            tokens += words
    if layout.quoted:
        tokens = [_unquoted(token) for token in tokens]
    return tokens, matrix[: len(tokens)]


def binary_rows(data: bytes, layout: Layout, most: int) -> tuple[list[bytes], np.ndarray]:
    """Each record is a token, a space, and little-endian float32 numbers."""
    start, size = layout.start, 4 * layout.dimensions
    matrix = _empty_matrix(min(most, len(data) // (size + 1)), layout.dimensions)
    source, target = memoryview(data), matrix.reshape(-1).view(np.uint8).data
    tokens: list[bytes] = []
    for row in range(len(matrix)):
        space = data.find(b" ", start)
        token = data[start:space].lstrip(b"\n")
        if not token and data.startswith(b"  ", space):  # the token is itself a space
            token, space = b" ", space + 1
        if space < 0 or space + 1 + size > len(data):
            break
        tokens.append(token)
        start = space + 1 + size
        target[row * size : (row + 1) * size] = source[space + 1 : start]
    return tokens, matrix[: len(tokens)]


class _BadLine(Exception):
    """Its argument is the line."""


def _empty_matrix(words: int, dimensions: int) -> np.ndarray:
    if not 1 <= dimensions <= limits.VECTOR_DIMENSIONS:
        raise InputError(
            _(
                "These vectors have {dimensions:,} dimensions. Chalklab reads 1 to {limit:,}.",
                dimensions=dimensions,
                limit=limits.VECTOR_DIMENSIONS,
            )
        )
    if words * dimensions > limits.VECTOR_NUMBERS or words > limits.VECTOR_WORDS:
        raise InputError(
            _(
                "This file is past the limit of {words:,} words or {numbers:,} numbers. "
                "Read only its first words.",
                words=limits.VECTOR_WORDS,
                numbers=limits.VECTOR_NUMBERS,
            )
        )
    return np.empty((words, dimensions), "<f4")


def _blocks(data: bytes, start: int, end: int) -> Iterator[slice]:
    while start < end:
        cut = data.find(b"\n", start + BLOCK, end) + 1 or end
        yield slice(start, cut)
        start = cut


def _parse(block: bytes, layout: Layout) -> tuple[list[bytes], np.ndarray]:
    if layout.numbered:
        block = ROW_NUMBER.sub(b"", block)
    lines = [line.rstrip() for line in block.replace(b"\t", b" ").split(b"\n")]
    if layout.separator != SPACE:
        lines = [_with_spaces(line, layout) for line in lines]
    lines = [line if layout.has_words else NO_WORD + line for line in lines if line]
    if not lines:
        return [], np.empty((0, layout.dimensions))
    try:  # nearly always, the token ends at the first space
        parts = [line.partition(b" ") for line in lines]
        return [part[0] or b" " for part in parts], _numbers([part[2] or b"?" for part in parts], layout)
    except pa.ArrowInvalid:
        words, numbers = zip(*(_split_carefully(line, layout) for line in lines), strict=True)
    try:
        return list(words), _numbers(list(numbers), layout)
    except pa.ArrowInvalid as error:
        short = (line for line in lines if trailing_numbers(pieces(line, SPACE)) < layout.dimensions)
        raise _BadLine(next(short, lines[0])) from error


def _with_spaces(line: bytes, layout: Layout) -> bytes:
    """A line with commas or semicolons between its numbers, as word2vec would write it."""
    cuts = layout.dimensions if layout.has_words and layout.word_is_a_cell else layout.dimensions - 1
    first, *numbers = line.rstrip(layout.separator + b" ").rsplit(layout.separator, cuts)
    if not layout.has_words:
        first = first.strip(b' "')
    if cuts == layout.dimensions and layout.separator in first.strip(layout.separator) and b'"' not in first:
        raise _BadLine(line)
    return b" ".join([first, *(number.strip(b' "') for number in numbers)])


def _numbers(lines: list[bytes], layout: Layout) -> np.ndarray:
    names = [str(i) for i in range(layout.dimensions)]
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


def _split_carefully(line: bytes, layout: Layout) -> tuple[bytes, bytes]:
    """The last pieces are the numbers, and whatever comes before is the token."""
    token, *numbers = line.rsplit(None, layout.dimensions)
    if line.startswith(b" ") and len(numbers) == layout.dimensions - 1:  # the token is itself a space
        token, numbers = b"", line.split()
    extra = token.split()[1:][-1:]
    # "route 66 0.1 0.2" is a token with a space, but "cat 0.3 0.1 0.2" is one number too many.
    spills = bool(trailing_numbers(extra)) and (not extra[0].isdigit() or b"." not in b"".join(numbers))
    if len(numbers) < layout.dimensions or spills or (extra and not layout.has_words):
        raise _BadLine(line)
    plain = b" ".join(numbers).replace(b",", b".").replace(b'"', b"").replace("−".encode(), b"-")
    return token.strip() or b" ", plain


def _unquoted(token: bytes) -> bytes:
    if len(token) > 2 and token.startswith(b'"') and token.endswith(b'"'):
        return token[1:-1].replace(b'""', b'"')
    return token


def _refusal(line: bytes, layout: Layout) -> InputError:
    shown = line if layout.has_words else line.removeprefix(NO_WORD)
    text = quote(shown[:200].decode("utf-8", "replace"), 30)
    count = trailing_numbers(pieces(line, layout.separator)[1:])
    if count == layout.dimensions:
        return InputError(
            _("The line {line} has more than a word and its numbers. Remove the other columns.", line=text)
        )
    return InputError(
        ngettext(
            "The line {line} ends with {count:,} number where {dimensions:,} are expected. "
            "The file is ragged or cut short: mend that line or download it again.",
            "The line {line} ends with {count:,} numbers where {dimensions:,} are expected. "
            "The file is ragged or cut short: mend that line or download it again.",
            count,
            line=text,
            dimensions=layout.dimensions,
        )
    )
