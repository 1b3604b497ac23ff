"""Polars' Series and DataFrame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from .._arrays import Array
from .columnar import ColumnarContainer

_INTEGERS = (pl.Int8, pl.Int16, pl.Int32, pl.Int64, pl.UInt8, pl.UInt16, pl.UInt32, pl.UInt64)


class PolarsContainer(ColumnarContainer):
    __slots__ = ()

    def _names_in(self, x: Any) -> list[str] | None:
        return list(x.columns) if isinstance(x, pl.DataFrame) else None

    def _columns_of(self, frame: Any) -> list[Any]:
        return list(frame.get_columns())

    def _to_numpy(self, described: str, column: Any) -> Array:
        if column.dtype == pl.Null:
            return np.full(len(column), np.nan)
        if column.dtype.is_float():
            return column.to_numpy()
        if column.dtype not in (*_INTEGERS, pl.Boolean):
            raise TypeError(
                f"{described} has the type {column.dtype}; "
                "it must hold bools, integers or floats of up to 64 bits"
            )
        if not column.null_count():
            return column.to_numpy()
        filled = column.fill_null(strategy="zero")
        return np.ma.MaskedArray(filled.to_numpy(), column.is_null().to_numpy())

    def _taken(self, column: Any, order: Array) -> Any:
        return column.gather(order)

    def _series(self, values: Any) -> Any:
        return pl.Series(self._x.name if isinstance(self._x, pl.Series) else "", values)

    def _frame(self, names: Sequence[str], columns: Sequence[Any]) -> Any:
        if len(set(names)) < len(names):
            raise ValueError("q holds a quantile twice, but a Polars frame's names must differ")
        return pl.DataFrame(dict(zip(names, columns, strict=True)))
