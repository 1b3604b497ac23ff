"""pandas' Series and DataFrame."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .._arrays import FLOAT64, Array, Dtype, readable_dtype, warn_of_rounding
from .plain import DEFAULT_AXIS, Axis, Container

_AXIS_NAMES: dict[object, int] = {DEFAULT_AXIS: 0, "index": 0, "columns": 1}


def _numbered(axis: Any) -> Any:
    if not isinstance(axis, str) and axis is not DEFAULT_AXIS:
        return axis
    if axis not in _AXIS_NAMES:
        raise ValueError(f"axis is {axis!r}; it must be a number, 'index' or 'columns'")
    return _AXIS_NAMES[axis]


def _numpy_dtype(name: str, dtype: Any) -> Dtype:
    """Nullable and Arrow types have a NumPy twin, and a sparse type has a subtype."""
    twin = dtype.subtype if isinstance(dtype, pd.SparseDtype) else dtype
    twin = getattr(twin, "numpy_dtype", twin)
    if not isinstance(twin, np.dtype):
        raise TypeError(f"{name} has the type {dtype}; it must hold numbers")
    readable_dtype(name, twin)
    return twin


def _values(x: Any, series_name: str = "the Series") -> Array:
    """Return one array of a type common to all columns, with NaN for a missing value."""
    is_series = isinstance(x, pd.Series)
    if is_series:
        dtypes = {x.dtype: _numpy_dtype(series_name, x.dtype)}
    else:
        # One column of each type stands for the others.
        columns = dict(zip(x.dtypes.tolist(), x.columns.tolist(), strict=True)).items()
        dtypes = {dtype: _numpy_dtype(f"the column {name!r}", dtype) for dtype, name in columns}
    common = np.result_type(*dtypes.values()) if dtypes else FLOAT64
    is_nullable = not all(isinstance(dtype, np.dtype) for dtype in dtypes)
    has_gaps = is_nullable and x.isna().to_numpy().any()
    if has_gaps and common.kind != "f":
        common = FLOAT64
    if common.kind == "f" and any(dtype.kind in "iu" for dtype in dtypes.values()):
        for column in [x] if is_series else (column for _, column in x.items()):
            warn_of_rounding(column.dropna().to_numpy(dtypes[column.dtype]))
    return x.to_numpy(common, na_value=np.nan) if has_gaps else x.to_numpy(common)


def values_of_array(name: str, x: Any) -> Array:
    """For an Index or an extension array."""
    return _values(pd.Series(x, copy=False), name)


class PandasContainer(Container):
    __slots__ = ("_x",)

    def __init__(self, x: Any, axis: Axis | None) -> None:
        self._x = x
        super().__init__(_values(x), _numbered(axis))

    def number_of(self, axis: Any, dim: Any) -> int:
        return super().number_of(_numbered(axis), dim)

    def _labelled(self, result: Array, axes: list[Any], has_units: bool) -> Any:
        # Shallow copies, so that naming the result's axes doesn't name the input's.
        axes = [labels.copy() for labels in axes]
        if result.ndim == 2:
            labelled = pd.DataFrame(result, *axes, copy=False)
        else:
            name = self._x.name if self._x.ndim == 1 else None
            labelled = pd.Series(result, *axes, name=name, copy=False)
        if has_units:
            labelled.attrs = self._x.attrs
        return labelled

    def within(self, result: Array, starts: dict[int, int], has_units: bool) -> Any:
        axes = list(self._x.axes)
        for axis, start in starts.items():
            if (length := result.shape[axis]) != len(axes[axis]):
                axes[axis] = axes[axis][start : start + length]
        return self._labelled(result, axes, has_units)

    def per_row(self, result: Array, *, has_units: bool = True) -> Any:
        # A match's rows may be a Dask array or lie on a device, and pandas can label neither.
        if result.ndim == 0 or not isinstance(result, np.ndarray):
            return super().per_row(result)
        return self._labelled(result, [self._x.axes[1 - self.axis]], has_units)

    def stacked(
        self, result: Array, quantiles: Sequence[float], label: Callable[[Array], Any]
    ) -> Any:
        levels = pd.Index(quantiles, name="quantile")
        if result.ndim == 1:
            return pd.Series(result, levels, name=self._x.name if self._x.ndim == 1 else None)
        like = label(result[0])
        columns = levels
        if like.ndim == 2:
            sources = like.columns.repeat(len(levels))
            columns = pd.MultiIndex.from_arrays(
                [
                    *map(sources.get_level_values, range(sources.nlevels)),
                    levels[np.tile(np.arange(len(levels)), like.shape[1])],
                ]
            )
        values = np.moveaxis(result, 0, -1).reshape(len(like), len(columns))
        labelled = pd.DataFrame(values, like.index, columns, copy=False)
        labelled.attrs = like.attrs
        return labelled

    def times(self) -> Any:
        return self._x.axes[self.axis]

    def reordered(self, result: Array) -> Any:
        if self.is_flat:
            return result
        axes = list(self._x.axes)
        axes[self.axis] = pd.RangeIndex(result.shape[self.axis])
        return self._labelled(result, axes, has_units=True)

    def carries_labels(self) -> bool:
        return bool(self._x.ndim == 1)

    def take(self, order: Array) -> Any:
        return self._x.take(order)

    def aligned(self, name: str, by_row: Any) -> Any:
        if not isinstance(by_row, pd.Series) or self.values.ndim == 1:
            return by_row
        by_row = self._in_order_of_rows(name, by_row)
        if by_row.hasnans:
            raise ValueError(f"{name} has missing values, NA or NaN; fill them first")
        return by_row

    def aligned_table(self, name: str, table: Any) -> Any:
        if not isinstance(table, pd.DataFrame) or self.values.ndim == 1:
            return table
        return self._in_order_of_rows(name, table)

    def _in_order_of_rows(self, name: str, by_row: Any) -> Any:
        rows = self._x.axes[1 - self.axis]
        if by_row.index.equals(rows):
            return by_row
        if not by_row.index.is_unique or not rows.isin(by_row.index).all():
            raise ValueError(f"{name} must have each row's label once; or pass its to_numpy()")
        return by_row.reindex(rows)
