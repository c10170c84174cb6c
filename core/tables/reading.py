"""A file in, a typed frame and an account of every guess out."""

import io
from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from .. import limits
from ..archives import unpack_one
from ..errors import InputError, require_choice
from ..machine import in_parallel
from . import cells, grid, layout


@dataclass(frozen=True)
class ReadOptions:
    """Each overrules a guess. None leaves it to Chalklab."""

    sheet: str | None = None
    header: int | None = None  # which non-empty row names the columns, from 1; 0 for none
    separator: str | None = None  # one character, or "spaces"
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    missing: str | None = None  # one more spelling of "no value", such as -200
    day_first: bool | None = None  # for dates like 01/02/2024


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    encoding: str | None = None  # of a text file


def read_table(data: bytes, name: str, **options: Any) -> Table:
    """Read CSV, TSV, space-aligned text, a workbook or Parquet, recognised by content.

    `name` is only used in messages. The keywords are those of `ReadOptions`.
    """
    chosen = ReadOptions(**options)
    if chosen.decimal is not None:
        require_choice("the decimal mark", chosen.decimal, (".", ","))
    if len(data) > limits.TEXT_BYTES or not grid.is_workbook(data):
        data = unpack_one(data, limits.TEXT_BYTES)

    if data.startswith(b"PAR1"):
        found = _read_parquet(data)
        names, columns = layout.distinct_names(found.names), found.columns
    else:
        if grid.is_workbook(data):
            found = grid.from_workbook(data, chosen.sheet)
        else:
            found = grid.from_text(data, chosen.encoding, chosen.separator)
        names, columns = layout.find_table(found, chosen.header)

    decimal = chosen.decimal or cells.decimal_mark(columns, found.separator)
    spelling = cells.Spelling(decimal, chosen.decimal is not None, chosen.missing, chosen.day_first)
    read = in_parallel(lambda pair: cells.read_column(*pair, spelling), zip(names, columns, strict=True))
    frame = pd.DataFrame({name: values for name, (values, _) in zip(names, read, strict=True)}, copy=False)
    notes = found.notes + ["Commas are decimal marks."] * (decimal == ",")
    notes += [note for _, column_notes in read for note in column_notes]

    if len(frame) < 2:
        count = "only one row" if len(frame) else "no rows"
        raise InputError(f"{name} has {count} of data. A fit needs at least two.")
    if not any(pd.api.types.is_float_dtype(kind) for kind in frame.dtypes):
        raise InputError(
            f"{name} has no column of numbers, so there is nothing to predict. "
            "Check the separator and the decimal mark."
        )
    return Table(frame, tuple(notes), found.encoding)


def _read_parquet(data: bytes) -> grid.Grid:
    try:
        file = pq.ParquetFile(io.BytesIO(data), read_dictionary=pq.read_schema(io.BytesIO(data)).names)
        about = file.metadata
        grid.require_size(about.num_rows, about.num_columns)
        unpacked = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        if unpacked > limits.FILE_BYTES:
            raise InputError("This Parquet file unpacks to more than 1,000 MB. Upload a part of it.")
        table = file.read()
        table.validate(full=True)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from error
    flat = [i for i, field in enumerate(table.schema) if cells.is_readable(field.type)]
    notes = ["Left out the columns that hold lists or raw bytes."] * (len(flat) < table.num_columns)
    columns = [table.column(i).combine_chunks() for i in flat]
    return grid.Grid(columns, notes, names=[table.column_names[i] for i in flat])
