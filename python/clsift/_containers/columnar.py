"""What Polars and Arrow share: named columns that may hold nulls, and no index."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import Array, is_masked
from .._tasks.groups import Group
from .contents import Measure
from .plain import Axis, Label, Several
from .tables import TableContainer, numbers_by_type, of_groups


def _side_by_side(columns: list[Array]) -> Array:
    if len(columns) == 1:
        return columns[0][:, None]
    return (np.ma.stack(columns) if any(map(is_masked, columns)) else np.stack(columns)).T


class ColumnarContainer(TableContainer, ABC):
    __slots__ = ("_columns", "_names")

    def __init__(self, x: Any, axis: Axis | Several | None) -> None:
        names = self._names_in(x)
        self._columns = [x] if names is None else self._columns_of(x)
        self._names = names or []
        described = ["the series"] if names is None else [f"the column {n!r}" for n in names]
        arrays = list(map(self._to_numpy, described, self._columns))
        groups = [
            Group(numbers, _side_by_side([arrays[number] for number in numbers]))
            for numbers in numbers_by_type([each.dtype for each in arrays]).values()
        ]
        shape = (len(x),) if names is None else (len(x), len(names))
        super().__init__(x, of_groups(groups, shape), axis)

    @abstractmethod
    def _names_in(self, x: Any) -> list[str] | None:
        """Return None unless `x` is a frame of this library."""

    @abstractmethod
    def _columns_of(self, frame: Any) -> list[Any]: ...

    @abstractmethod
    def _to_numpy(self, described: str, column: Any) -> Array:
        """A null becomes NaN among floats, and is masked among the others."""

    @abstractmethod
    def _taken(self, column: Any, order: Array) -> Any: ...

    @abstractmethod
    def _series(self, values: Any) -> Any:
        """Like `_frame`, it takes NumPy's arrays and the library's own."""

    @abstractmethod
    def _frame(self, names: Sequence[str], columns: Sequence[Any]) -> Any: ...

    def _like_input(self, names: Sequence[str], result: Array) -> Any:
        return self._series(result) if result.ndim == 1 else self._frame(names, list(result.T))

    def has_labels(self) -> bool:
        return len(self.shape) > 1

    def within(self, result: Array, starts: dict[int, int], measure: Measure) -> Any:
        first = starts.get(1, 0)
        return self._like_input(self._names[first : first + result.shape[-1]], result)

    def per_row(self, result: Array, measure: Measure = Measure.value) -> Any:
        # A match's rows may be a Dask array or lie on a device.
        if result.ndim == 0 or not isinstance(result, np.ndarray):
            return super().per_row(result)
        return self._like_input(self._names, result[None] if self.axis == 0 else result)

    def stacked(self, result: Array, qs: Sequence[float], label: Label, measure: Measure) -> Any:
        is_of_whole_columns = result.ndim == len(self.shape) and self.axis == 0
        if result.ndim == 1 or is_of_whole_columns:
            return self._like_input(self._names, result)
        if result.ndim == 2:
            return self._frame([str(q) for q in qs], list(result))
        names = [f"{name}_{q}" for name in self._names_in(label(result[0])) or () for q in qs]
        return self._frame(names, [column for source in result.T for column in source.T])

    def reordered(self, result: Array, measure: Measure = Measure.value) -> Any:
        if self.is_flat:
            return result
        if 1 not in self.axes:
            return self._like_input(self._names, result)
        return self._like_input([f"column_{number}" for number in range(result.shape[1])], result)

    def sorts_by_taking(self) -> bool:
        may_have_nulls = bool(self.contents.groups) or bool(np.isnan(self.values).any())
        return self.runs_down_columns() and may_have_nulls

    def take(self, order: Array) -> Any:
        if order.ndim == 1:
            return self._series(self._taken(self._x, order))
        return self._frame(self._names, list(map(self._taken, self._columns, order.T)))

    def aligned(self, name: str, by_row: Any) -> Any:
        """A frame of one line, as `per_row` makes it, goes by its names."""
        names = self._names_in(by_row)
        if names is None or self.values.ndim == 1 or self.axis != 0:
            return by_row
        has_each_once = names == self._names or (
            len(set(names)) == len(names) and set(self._names) <= set(names)
        )
        if len(by_row) != 1 or not has_each_once:
            raise ValueError(f"{name} must have one line, and each column's name once")
        ordered = by_row if names == self._names else by_row.select(self._names)
        return type(self)(ordered, 0).contents.exact_values(name)[0]
