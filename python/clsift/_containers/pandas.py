"""pandas' Series and DataFrame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from .._arrays import Array, Dtype, readable_dtype
from .._tasks.groups import Group
from .contents import Contents, Measure
from .plain import Axis, Label, Several
from .tables import TableContainer, numbers_by_type, of_groups


def _numpy_dtype(name: str, dtype: Any) -> Dtype:
    """Nullable and Arrow types have a NumPy twin, and a sparse type has a subtype."""
    twin = dtype.subtype if isinstance(dtype, pd.SparseDtype) else dtype
    twin = getattr(twin, "numpy_dtype", twin)
    if not isinstance(twin, np.dtype):
        raise TypeError(f"{name} has the type {dtype}; it must hold numbers")
    readable_dtype(name, twin)
    return twin


def _to_numpy(name: str, x: Any, dtype: Any) -> Array:
    """For a Series, or for columns of one type. pandas' own way would round nullable integers."""
    twin = _numpy_dtype(name, dtype)
    if isinstance(dtype, np.dtype) or not (gaps := x.isna().to_numpy(bool)).any():
        return x.to_numpy(twin)
    if twin.kind == "f":
        return x.to_numpy(twin, na_value=np.nan)
    return np.ma.MaskedArray(x.fillna(twin.type(0).item()).to_numpy(twin), gaps)


def of_pandas(x: Any, series_name: str = "the Series") -> Contents:
    """It also takes an Index or an extension array."""
    if not isinstance(x, pd.DataFrame):
        series = x if isinstance(x, pd.Series) else pd.Series(x, copy=False)
        values = _to_numpy(series_name, series, series.dtype)
        return of_groups([Group([0], values[:, None])], series.shape)
    groups = []
    for dtype, numbers in numbers_by_type(x.dtypes.tolist()).items():
        columns = x if len(numbers) == x.shape[1] else x.iloc[:, numbers]
        name = f"the column {x.columns[numbers[:1]].tolist()[0]!r}"
        groups.append(Group(numbers, _to_numpy(name, columns, dtype)))
    return of_groups(groups, x.shape)


class PandasContainer(TableContainer):
    __slots__ = ()

    def __init__(self, x: Any, axis: Axis | Several | None) -> None:
        super().__init__(x, of_pandas(x), axis)

    def _labelled(self, result: Any, axes: list[Any], measure: Measure) -> Any:
        # Shallow copies, so that naming the result's axes doesn't name the input's.
        axes = [labels.copy() for labels in axes]
        if result.ndim == 2:
            labelled = pd.DataFrame(result, *axes, copy=False)
        else:
            name = self._x.name if self._x.ndim == 1 else None
            labelled = pd.Series(result, *axes, name=name, copy=False)
        if measure is not Measure.number:
            labelled.attrs = self._x.attrs
        return labelled

    def within(self, result: Array, starts: dict[int, int], measure: Measure) -> Any:
        axes = list(self._x.axes)
        for axis, start in starts.items():
            if (length := result.shape[axis]) != len(axes[axis]):
                axes[axis] = axes[axis][start : start + length]
        return self._labelled(result, axes, measure)

    def per_row(self, result: Array, measure: Measure = Measure.value) -> Any:
        # A match's rows may be a Dask array or lie on a device, and pandas can label neither.
        if result.ndim == 0 or not isinstance(result, np.ndarray):
            return super().per_row(result)
        return self._labelled(result, [self._x.axes[1 - self.axis]], measure)

    def stacked(self, result: Array, qs: Sequence[float], label: Label, measure: Measure) -> Any:
        levels = pd.Index(qs, name="quantile")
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

    def labels_at(self, index: tuple[Array, ...], times: Any) -> list[tuple[Any, Any]]:
        along = 0 if self.is_flat else self.axis
        own = [
            axis.take(places).to_flat_index()
            for axis, places in zip(self._x.axes, index, strict=True)
        ]
        labels = [("time", own[along] if times is None else times)]
        if self._x.ndim == 2:
            labels.append(("column", own[1 - along]))
        elif self._x.name is not None:
            labels.append(("column", [self._x.name] * len(index[0])))
        return labels

    def check_labels_of_times(self, times: Any) -> None:
        if isinstance(times, pd.Series):
            self._refuse_other_order(times.index)

    def reordered(self, result: Array, measure: Measure = Measure.value) -> Any:
        if self.is_flat:
            return result
        axes = list(self._x.axes)
        for axis in self.axes:
            axes[axis] = pd.RangeIndex(result.shape[axis])
        return self._labelled(result, axes, measure)

    def sorts_by_taking(self) -> bool:
        return self._x.ndim == 1 or bool(self.groups_of_rows())

    def take(self, order: Array) -> Any:
        if self._x.ndim == 1:
            return self._x.take(order)
        columns = (column.array for _, column in self._x.items())
        taken = pd.DataFrame(
            {number: column.take(order[:, number]) for number, column in enumerate(columns)}
        )
        taken.columns, taken.attrs = self._x.columns.copy(), self._x.attrs
        return taken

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
