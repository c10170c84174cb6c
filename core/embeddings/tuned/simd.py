"""A row of a matrix as one value, held in the processor's vector registers.

numba's own loops spend more time starting and ending than working on rows this short. Here the
width is part of the type, so `a + g * b` and `dot(a, b)` compile to straight runs of instructions.
"""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .inputs import LANES

INT32 = ir.IntType(32)
VECTOR = ir.VectorType(ir.FloatType(), LANES)
FAST = ("fast",)


class Row(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Row({width})")

    @classmethod
    def of(cls, rows: Any) -> "Row":
        return cls(rows.dtype.size // 4)

    @property
    def vectors(self) -> Any:
        return ir.ArrayType(VECTOR, self.width // LANES)


@register_model(Row)
class RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, row.vectors)


def _address(context: Any, builder: Any, kind: Any, rows: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, rows).data
    return builder.bitcast(builder.gep(data, [index]), Row.of(kind).vectors.as_pointer())


def _lanes(builder: Any, vector: Any, lanes: range | list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT32, len(lanes))(list(lanes)))


def _parts(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, k) for k in range(row.type.count)]


@intrinsic
def load(typing: Any, rows: Any, i: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, rows, *args), align=64)

    return Row.of(rows)(rows, types.intp), generate


@intrinsic
def store(typing: Any, rows: Any, i: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, rows, *args[:2]), align=64)

    return types.void(rows, types.intp, row), generate


@intrinsic
def zero_row(typing: Any, rows: Any) -> Any:
    return Row.of(rows)(rows), lambda *_: Row.of(rows).vectors(None)


@intrinsic
def prefetch(typing: Any, rows: Any, i: Any) -> Any:
    """Start bringing a row from memory, to be written soon."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        start = builder.bitcast(_address(context, builder, rows, *args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, rows.dtype.size, 64):
            builder.call(fetch, [builder.gep(start, [INT32(offset)]), INT32(1), INT32(3), INT32(1)])

    return types.void(rows, types.intp), generate


@intrinsic
def dot(typing: Any, a: Any, b: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = VECTOR(None)
        for left, right in zip(*(_parts(builder, row) for row in args), strict=True):
            total = builder.fadd(total, builder.fmul(left, right, flags=FAST), flags=FAST)
        for half in (8, 4, 2, 1):
            total = builder.fadd(
                _lanes(builder, total, range(half)), _lanes(builder, total, range(half, 2 * half))
            )
        return builder.extract_element(total, INT32(0))

    return types.float32(a, b), generate


@type_callable(operator.add)
@type_callable(operator.mul)
def _type_of_arithmetic(context: Any) -> Any:
    return lambda a, b: b if isinstance(b, Row) else None


@lower_builtin(operator.add, Row, Row)
def _add(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pairs = zip(*(_parts(builder, row) for row in args), strict=True)
    return cgutils.pack_array(builder, [builder.fadd(a, b, flags=FAST) for a, b in pairs])


@lower_builtin(operator.mul, types.Float, Row)
def _scale(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    scale = context.cast(builder, args[0], signature.args[0], types.float32)
    scales = _lanes(builder, builder.insert_element(VECTOR(None), scale, INT32(0)), [0] * LANES)
    return cgutils.pack_array(
        builder, [builder.fmul(scales, a, flags=FAST) for a in _parts(builder, args[1])]
    )
