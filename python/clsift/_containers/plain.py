"""An array without labels, and what every container offers."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, Final, TypeAlias

import numpy as np

from .._arguments import axis_of
from .._arrays import Array, is_lazy
from .._places import place_of


class Default(Enum):
    """The last axis, or for pandas the index. None cannot say that, since it means all values."""

    AXIS = 0

    def __repr__(self) -> str:
        return "<default>"


DEFAULT_AXIS: Final = Default.AXIS
Axis: TypeAlias = int | Default


class Container:
    __slots__ = ("axis", "is_flat", "shape", "values")

    def __init__(self, values: Array, axis: Axis | None) -> None:
        if is_lazy(values) and any(map(math.isnan, values.shape)):
            raise ValueError("the Dask array's shape is unknown; call compute_chunk_sizes()")
        self.shape = tuple(values.shape)
        self.is_flat = axis is None
        if axis is None:
            values = place_of(values).reshaped(values, (math.prod(values.shape),))
        self.values = values
        self.axis = axis_of(-1 if axis is None or axis is DEFAULT_AXIS else axis, self.values.ndim)

    def number_of(self, axis: Any, dim: Any) -> int:
        """Return a further axis, which is named as the first one was."""
        return axis_of(axis, self.values.ndim)

    def check_out(self, out: Array) -> None:
        if out is not None and (type(self) is not Container or is_lazy(self.values)):
            raise TypeError("out doesn't go with a pandas, xarray or Dask input")

    def along(self, result: Array, start: int = 0, *, has_units: bool = True) -> Any:
        """Label a result that has a value for each sample, from `start` on."""
        return result if self.is_flat else self.within(result, {self.axis: start}, has_units)

    def within(self, result: Array, starts: dict[int, int], has_units: bool) -> Any:
        """The same, from a start along each of some axes."""
        return result

    def per_row(self, result: Array, *, has_units: bool = True) -> Any:
        """Label a result that has one value a row."""
        return result[()] if isinstance(result, np.ndarray) and result.ndim == 0 else result

    def stacked(
        self, result: Array, quantiles: Sequence[float], label: Callable[[Array], Any]
    ) -> Any:
        """Label a result whose first axis is for the quantiles; `label` does so for one of them."""
        return result

    def times(self) -> Any:
        """Return the labels along the axis, if there are any."""
        return None

    def reordered(self, result: Array) -> Any:
        """Label rows, such as sorted ones, to which the labels along the axis no longer apply."""
        return result

    def carries_labels(self) -> bool:
        """Tell whether a sort must go through `take`, because it moves labels with their values."""
        return False

    def take(self, order: Array) -> Any:
        raise NotImplementedError

    def aligned(self, name: str, by_row: Any) -> Any:
        """Put an argument that has one value a row into the rows' order, if both have labels."""
        return by_row

    def aligned_table(self, name: str, table: Any) -> Any:
        """The same, for an argument that has several values a row."""
        return table
