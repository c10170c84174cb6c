"""The cells of a text file.

Its two ends, where titles and totals stand, are kept as text. Between them Arrow's parser types the
columns of plain numbers itself, block by block; a block that surprises it is kept as text too.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ..encodings import decode, detect
from ..errors import InputError
from ..i18n import _
from ..machine import in_parallel
from ..text import refuse_other_formats
from . import separators
from .grid import Column, Grid, require_size
from .numbers import decimal_mark, plain_numbers
from .options import Account, ReadOptions

TOP, BOTTOM = 100, 12  # lines
BLOCK = 1 << 19
BLANKS = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "?", "-"]
BLANK_SET = pa.array(BLANKS, pa.string())
NOT_TABLES = {
    "JSON": rb'\s*(\[\s*[\[{]|\{\s*")',
    "HTML": rb"(?is)\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(!doctype html|html|table|meta|head|body|style)\b",
    "XML": rb"\s*<\?xml",
    "ARFF": rb"(?i)(\s*%[^\n]*\n)*\s*@relation\b",
}
Block = list[pa.Array]  # its columns, each of strings or of floats


def read_delimited(data: bytes, options: ReadOptions, account: Account) -> Grid:
    """`data` is in UTF-8."""
    lines = [line for line in data[:200_000].decode(errors="ignore").split("\n", 200)[:200] if line.strip()]
    lines = [line.replace("\r", "") for line in lines]
    if not lines:
        raise InputError(_("This file is empty. Choose one with something in it."))
    separator = options.separator or separators.find_separator(lines)
    separators.require_separator(separator)
    width = separators.usual_width(lines[-40:], separator)
    require_size(data.count(b"\n") if len(data) * width > 1e8 else 0, width)
    account.note(separators.described(separator))

    top, *others = pairwise(_cuts(data, max(BLOCK, 10_000 * width)))
    blocks = [_as_text(data[slice(*top)], separator, width)]
    decimal = None
    if others:
        decimal, numeric = _plain_columns(blocks[0], separator, options)
        blocks += in_parallel(
            lambda span: _typed(data[slice(*span)], separator, width, numeric, decimal or "."), others[:-1]
        )
        blocks.append(_as_text(data[slice(*others[-1])], separator, width))
    widest = max(map(len, blocks))
    require_size(sum(len(block[0]) for block in blocks), widest)
    grid = Grid.of([_joined(blocks, place) for place in range(widest)])
    return replace(grid, separator=separator, decimal=decimal)


def in_utf8(data: bytes, encoding: str | None, account: Account) -> tuple[bytes, str]:
    refuse_other_formats(data)
    if not encoding:
        encoding, doubts = detect(data)
        account.doubts += doubts
    if encoding != "utf-8" or not data.isascii() or b"\n" not in data[:100_000]:
        decoded = decode(data, encoding)
        account.notes += decoded.notes
        data = decoded.text.encode(errors="replace")
    for name, start in NOT_TABLES.items():
        if re.match(start, data[:20_000]):
            raise InputError(
                _(
                    "This file is in the {name} format. Save the table as CSV or as an Excel workbook.",
                    name=name,
                )
            )
    return data, encoding


def _cuts(data: bytes, size: int) -> Iterator[int]:
    """Where the top, the blocks and the bottom meet: at line ends outside quotation marks."""
    top, bottom = 0, len(data)
    for _line in range(TOP):
        top = data.find(b"\n", top) + 1 or len(data)
    for _line in range(BOTTOM):
        bottom = max(0, data.rfind(b"\n", 0, bottom))
    yield (cut := 0)
    for wanted in (*range(top, bottom, size), max(top, bottom), len(data)):
        if wanted > cut:
            end = data.find(b"\n", wanted - 1) + 1 or len(data)
            quotes = data.count(b'"', cut, end) if data.find(b'"', cut, end) >= 0 else 0
            while quotes % 2 and end < len(data):
                closing = data.find(b'"', end) + 1 or len(data)
                further = data.find(b"\n", closing) + 1 or len(data)
                quotes, end = quotes + data.count(b'"', end, further), further
            yield (cut := end)


def _plain_columns(top: Block, separator: str, options: ReadOptions) -> tuple[str | None, list[int]]:
    """The decimal mark if the top of the file makes it certain, and the columns of plain numbers."""
    lower = [column[-40:] for column in top]
    mark, doubt = decimal_mark(lower, separator, options.decimal)
    if doubt:
        return None, []
    numeric = [place for place, column in enumerate(lower) if _numbers(column, mark) is not None]
    return mark if numeric else None, numeric


def _numbers(text: pa.Array, mark: str) -> pa.Array | None:
    numbers = plain_numbers(pc.if_else(pc.is_in(text, BLANK_SET), None, text), mark)
    return None if numbers is None or numbers.null_count == len(numbers) else numbers


def _typed(block: bytes, separator: str, width: int, numeric: list[int], mark: str) -> Block:
    plain, delimiter = separators.with_plain_separator(block, separator)
    try:
        return _parse(plain, delimiter, width, numeric, mark)
    except pa.ArrowInvalid:
        columns = _as_text(plain, delimiter, width)
    for place in numeric:
        if place < len(columns) and (numbers := _numbers(columns[place], mark)) is not None:
            columns[place] = numbers
    return columns


def _as_text(block: bytes, separator: str, width: int) -> Block:
    """Rows of another width, such as titles, are parsed apart and put back in their places."""
    block, delimiter = separators.with_plain_separator(block, separator)
    block = re.sub(rb'(?<=%s) +"' % re.escape(delimiter.encode()), b'"', block)  # parsers miss such quotes
    odd_text: dict[int, bytearray] = defaultdict(bytearray)
    odd_places: dict[int, array[int]] = defaultdict(lambda: array("q"))

    def set_aside(row: csv.InvalidRow) -> str:
        odd_text[row.actual_columns] += row.text.encode() + b"\n"
        odd_places[row.actual_columns].append(row.number - 1)
        return "skip"

    try:
        groups = [_parse(block, delimiter, width, [], ".", set_aside)]
        require_size(1, max([width, *odd_text]))
        groups += [_parse(bytes(text), delimiter, cells, [], ".") for cells, text in odd_text.items()]
    except pa.ArrowInvalid as error:
        raise _open_quote() from error
    if block.count(b'"') % 2 and any(
        len(column) and column[-1].as_py().endswith("\n") for group in groups for column in group
    ):
        raise _open_quote()
    if not odd_text:
        return groups[0]
    odd = np.concatenate(list(odd_places.values()))
    usual = np.setdiff1d(np.arange(len(groups[0][0]) + len(odd)), odd)
    order = np.argsort(np.concatenate([usual, odd]))
    return [
        pa.concat_arrays([_part(group, place) for group in groups]).take(order)
        for place in range(max(map(len, groups)))
    ]


def _parse(
    block: bytes, delimiter: str, width: int, numeric: list[int], mark: str, on_odd_row: object = None
) -> Block:
    types = {str(place): pa.string() for place in range(width)}
    types |= {str(place): pa.float64() for place in numeric if place < width}
    table = csv.read_csv(
        pa.BufferReader(block if block.endswith(b"\n") else block + b"\n"),
        csv.ReadOptions(column_names=list(types), use_threads=False, block_size=len(block) + 2),
        csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_row,
        ),
        csv.ConvertOptions(column_types=types, null_values=BLANKS, decimal_point=mark, check_utf8=False),
    )
    return [column.combine_chunks() for column in table.columns]


def _part(block: Block, place: int) -> pa.Array:
    return block[place] if place < len(block) else pa.nulls(len(block[0]), pa.string())


def _joined(blocks: list[Block], place: int) -> Column:
    parts = [_part(block, place) for block in blocks]
    text = Column.of(pa.concat_arrays([part for part in parts if part.type == pa.string()]))
    if len(text.codes) == sum(map(len, parts)):
        return text
    is_text = np.repeat([part.type == pa.string() for part in parts], [len(part) for part in parts])
    codes = np.full(len(is_text), -1, np.int32)
    codes[is_text] = text.codes
    typed = [
        np.full(len(part), np.nan) if part.type == pa.string() else part.to_numpy(zero_copy_only=False)
        for part in parts
    ]
    return Column(text.spellings, codes, np.concatenate(typed))


def _open_quote() -> InputError:
    return InputError(_("A quotation mark in this file opens and never closes. Close it or remove it."))
