"""Arrow's Array, ChunkedArray, Table and RecordBatch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from .._arrays import Array
from .columnar import ColumnarContainer


def _numpy_of(column: Any) -> Array:
    return column.to_numpy(zero_copy_only=False)


class ArrowContainer(ColumnarContainer):
    __slots__ = ()

    def _names_in(self, x: Any) -> list[str] | None:
        return list(x.column_names) if isinstance(x, pa.Table | pa.RecordBatch) else None

    def _columns_of(self, frame: Any) -> list[Any]:
        return list(frame.columns)

    def _to_numpy(self, described: str, column: Any) -> Array:
        if pa.types.is_null(column.type):
            return np.full(len(column), np.nan)
        if pa.types.is_floating(column.type):
            return _numpy_of(column)
        if not pa.types.is_integer(column.type) and not pa.types.is_boolean(column.type):
            raise TypeError(
                f"{described} has the type {column.type}; it must hold bools, integers or floats"
            )
        if not column.null_count:
            return _numpy_of(column)
        filled = column.fill_null(pa.scalar(0).cast(column.type))
        return np.ma.MaskedArray(_numpy_of(filled), _numpy_of(column.is_null()))

    def _taken(self, column: Any, order: Array) -> Any:
        return column.take(order)

    def _series(self, values: Any) -> Any:
        if not isinstance(values, np.ndarray):
            return values
        is_chunked = isinstance(self._x, pa.ChunkedArray | pa.Table)
        return pa.chunked_array([values]) if is_chunked else pa.array(values)

    def _frame(self, names: Sequence[str], columns: Sequence[Any]) -> Any:
        kind = pa.RecordBatch if isinstance(self._x, pa.RecordBatch) else pa.Table
        return kind.from_arrays(list(columns), list(names))
