"""The columns of a Parquet file, with the types that they have there."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .. import limits
from ..errors import InputError, quote_some
from ..i18n import _
from .grid import Column, Grid, Kind, require_size
from .options import Account

PARQUET = b"PAR1"
IN_A_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def read_parquet(data: bytes, account: Account) -> Grid:
    try:
        schema = pq.read_schema(io.BytesIO(data))
        flat = [field.name for field in schema if _is_flat(field.type)]
        file = pq.ParquetFile(io.BytesIO(data), read_dictionary=flat)
        about = file.metadata
        require_size(about.num_rows, len(flat))
        if sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)) > limits.FILE_BYTES:
            raise InputError(_("This Parquet file unpacks to more than 1,000 MB. Upload a part of it."))
        table = file.read(columns=list(dict.fromkeys(flat)))
        table.validate(full=True)
        columns = [_column(column.combine_chunks()) for column in table.columns]
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise InputError(_("This Parquet file is damaged or cut short. Save it again.")) from error
    if nested := [name for name in schema.names if name not in flat]:
        account.note(
            _("Columns that hold lists or raw bytes were left out: {names}.", names=quote_some(nested))
        )
    if not columns:
        return Grid.of([])
    return Grid(columns, np.zeros(table.num_rows, bool), names=table.column_names)


def _is_flat(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    is_text = kind in (pa.string(), pa.large_string(), pa.string_view())
    return is_text or pa.types.is_primitive(kind) or pa.types.is_decimal(kind)


def _column(values: pa.Array) -> Column:
    if pa.types.is_dictionary(values.type):
        return Column.of(values)
    if pa.types.is_timestamp(values.type) or pa.types.is_date(values.type):
        if getattr(values.type, "tz", None):
            values = values.cast(pa.timestamp(values.type.unit))
        return _typed(values.cast(pa.timestamp("ms"), safe=False).cast(pa.int64()), "date")
    if pa.types.is_duration(values.type) or pa.types.is_time(values.type):
        ticks = values.view(pa.int32() if values.type.bit_width == 32 else pa.int64())
        return _typed(
            pc.divide(ticks.cast(pa.float64(), safe=False), IN_A_SECOND[values.type.unit]), "duration"
        )
    if (
        pa.types.is_integer(values.type)
        or pa.types.is_floating(values.type)
        or pa.types.is_decimal(values.type)
    ):
        return _typed(values, "number")
    return Column.of(values.cast(pa.string()))


def _typed(values: pa.Array, kind: Kind) -> Column:
    numbers = values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return Column(pa.array([], pa.string()), np.broadcast_to(np.int32(-1), len(values)), numbers, kind)
