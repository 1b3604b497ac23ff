"""pandas' Series and DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from .._arrays import FLOAT64, Array, Dtype, readable_dtype, warn_of_rounding
from .plain import DEFAULT_AXIS, Axis, Container

_AXIS_NAMES: dict[object, int] = {DEFAULT_AXIS: 0, "index": 0, "columns": 1}


def _numpy_dtype(name: str, dtype: Any) -> Dtype:
    """Nullable and Arrow types have a NumPy twin, and a sparse type has a subtype."""
    twin = dtype.subtype if isinstance(dtype, pd.SparseDtype) else dtype
    twin = getattr(twin, "numpy_dtype", twin)
    if not isinstance(twin, np.dtype):
        raise TypeError(f"{name} has the type {dtype}; it must hold numbers")
    readable_dtype(name, twin)
    return twin


def _values(x: Any) -> Array:
    """Return one array of a type common to all columns, with NaN for a missing value."""
    is_series = isinstance(x, pd.Series)
    given = [x.dtype] if is_series else x.dtypes.tolist()
    # One column of each type stands for the others.
    names = dict(zip(given, [x.name] if is_series else x.columns.tolist(), strict=True))
    dtypes = {dtype: _numpy_dtype(f"the column {name!r}", dtype) for dtype, name in names.items()}
    common = np.result_type(*dtypes.values()) if dtypes else FLOAT64
    is_nullable = not all(isinstance(dtype, np.dtype) for dtype in dtypes)
    has_gaps = is_nullable and x.isna().to_numpy().any()
    if has_gaps and common.kind != "f":
        common = FLOAT64
    if common.kind == "f" and any(dtype.kind in "iu" for dtype in dtypes.values()):
        for column in [x] if is_series else (column for _, column in x.items()):
            warn_of_rounding(column.dropna().to_numpy(dtypes[column.dtype]))
    return x.to_numpy(common, na_value=np.nan) if has_gaps else x.to_numpy(common)


class PandasContainer(Container):
    __slots__ = ("_x",)

    def __init__(self, x: Any, axis: Axis | None) -> None:
        self._x = x
        is_named = isinstance(axis, str) or axis is DEFAULT_AXIS
        super().__init__(_values(x), _AXIS_NAMES.get(axis, axis) if is_named else axis)

    def _labelled(self, result: Array, axes: list[Any]) -> Any:
        if self._x.ndim == 1:
            return pd.Series(result, *axes, name=self._x.name, copy=False)
        return pd.DataFrame(result, *axes, copy=False)

    def along(self, result: Array, start: int = 0, *, has_units: bool = True) -> Any:
        if self.is_flat:
            return result
        axes = list(self._x.axes)
        if (length := result.shape[self.axis]) != len(axes[self.axis]):
            axes[self.axis] = axes[self.axis][start : start + length]
        return self._labelled(result, axes)

    def per_row(self, result: Array, *, has_units: bool = True) -> Any:
        # A match's rows may be a Dask array or lie on a device, and pandas can label neither.
        if result.ndim == 0 or not isinstance(result, np.ndarray):
            return super().per_row(result)
        return pd.Series(result, self._x.axes[1 - self.axis], copy=False)

    def reordered(self, result: Array) -> Any:
        if self.is_flat:
            return result
        axes = list(self._x.axes)
        axes[self.axis] = pd.RangeIndex(result.shape[self.axis])
        return self._labelled(result, axes)

    def carries_labels(self) -> bool:
        return bool(self._x.ndim == 1)

    def take(self, order: Array) -> Any:
        return self._x.take(order)

    def aligned(self, name: str, by_row: Any) -> Any:
        if not isinstance(by_row, pd.Series) or self.values.ndim == 1:
            return by_row
        rows = self._x.axes[1 - self.axis]
        if by_row.index.equals(rows):
            return by_row
        if not by_row.index.is_unique or not rows.isin(by_row.index).all():
            raise ValueError(f"{name} must have each row's label once; or pass its to_numpy()")
        return by_row.reindex(rows)
