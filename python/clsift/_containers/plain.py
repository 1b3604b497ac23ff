"""An array without labels, and what every container offers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Final, TypeAlias

import numpy as np

from .._arguments import axes_of, axis_of
from .._arrays import Array, check_large_integer, is_lazy, is_masked
from .._places import place_of
from .._tasks.groups import Group
from .contents import Contents, Measure
from .reading import contents_of


class Default(Enum):
    """The last axis, or down a table's columns. It is not None, which means all values."""

    AXIS = 0

    def __repr__(self) -> str:
        return "<default>"


@dataclass(frozen=True)
class Several:
    """The axes or dimensions of a row that has any number of them. None stands for all."""

    given: tuple[Any, ...] | None

    def mapped(self, function: Callable[[Any], Any]) -> "Several":
        return self if self.given is None else Several(tuple(map(function, self.given)))


DEFAULT_AXIS: Final = Default.AXIS
Axis: TypeAlias = int | Default
Label: TypeAlias = Callable[[Array], Any]


def _named(unit: Any) -> str:
    return "no unit" if unit is None else f"the unit '{unit}'"


class Container:
    __slots__ = ("axes", "axis", "contents", "has_default_axis", "is_flat", "shape", "values")

    def __init__(self, contents: Contents, axis: Axis | Several | None) -> None:
        self.contents = contents
        self.has_default_axis = axis is DEFAULT_AXIS
        values = contents.values
        if is_lazy(values) and any(map(math.isnan, values.shape)):
            raise ValueError("the Dask array's shape is unknown; call compute_chunk_sizes()")
        self.shape = tuple(values.shape)
        self.is_flat = axis is None
        if axis is None:
            values = place_of(values).reshaped(values, (math.prod(values.shape),))
        self.values = values
        # A row runs along all of `axes`, which are those of `shape`.
        if isinstance(axis, Several):
            every = tuple(range(values.ndim))
            self.axes = every if axis.given is None else axes_of(axis.given, values.ndim)
            self.axis = min(self.axes, default=0)
        else:
            self.axis = axis_of(-1 if axis is None or axis is DEFAULT_AXIS else axis, values.ndim)
            self.axes = tuple(range(len(self.shape))) if self.is_flat else (self.axis,)

    def number_of(self, axis: Any, dim: Any) -> int:
        """Return a further axis, which is named as the first one was."""
        return axis_of(axis, self.values.ndim)

    def has_labels(self) -> bool:
        return type(self) is not Container

    def runs_down_columns(self) -> bool:
        return len(self.shape) == 1 or (self.axis == 0 and not self.is_flat)

    def groups_of_rows(self) -> tuple[Group, ...]:
        """Return the rows in their own types, if they are columns and `values` has another type."""
        return self.contents.groups if self.contents.groups and self.runs_down_columns() else ()

    def exact_values(self, name: str = "x") -> Array:
        """Return `values`, for a search or a sort."""
        self.contents.exact_values(name)
        return self.values

    def check_rounding(self, takes_differences: bool) -> None:
        """For a statistic. Its task sees only the integers that are not floats yet."""
        check_large_integer(self.contents.converted_integer, takes_differences)

    def in_own_unit(self, name: str, argument: Any) -> Array:
        """Return an argument that stands for values, such as a threshold, as an array."""
        return contents_of(name, argument).in_unit(name, self.contents.unit).exact_values(name)

    def check_out(self, out: Array, measure: Measure) -> None:
        if out is None:
            return
        if type(self) is not Container or is_lazy(self.values) or self.contents.groups:
            raise TypeError("out doesn't go with a series, a table, or an xarray or Dask input")
        given = contents_of("out", out) if isinstance(out, np.ndarray) else Contents(out)
        if is_masked(given.values):
            raise TypeError("out must be without a mask, which would not fit the result")
        unit = given.unit and given.unit.unit
        wanted = self.contents.unit and self.contents.unit.of(measure)
        if (unit is None) != (wanted is None) or unit != wanted:
            raise TypeError(f"out has {_named(unit)}, but the result has {_named(wanted)}")

    def along(self, result: Array, start: int = 0, measure: Measure = Measure.value) -> Any:
        """Label a result that has a value for each sample, from `start` on."""
        if self.is_flat:
            return self.contents.dressed(result, measure)
        return self.within(result, {self.axis: start}, measure)

    def within(self, result: Array, starts: dict[int, int], measure: Measure) -> Any:
        """The same, from a start along each of some axes."""
        return self.contents.dressed(result, measure)

    def per_row(self, result: Array, measure: Measure = Measure.value) -> Any:
        """Label a result that has one value a row."""
        is_single = isinstance(result, np.ndarray) and result.ndim == 0
        return self.contents.dressed(result[()] if is_single else result, measure)

    def reduced(self, result: Array, measure: Measure, keepdims: bool) -> Any:
        """The same, for rows along any number of axes, which the result may keep."""
        if self.shape and not self.axes:
            return self.within(result, {}, measure)
        return (self.reordered if self.shape and keepdims else self.per_row)(result, measure)

    def stacked(self, result: Array, qs: Sequence[float], label: Label, measure: Measure) -> Any:
        """Label a result whose first axis is for the quantiles `qs`; `label` does so for one."""
        return self.contents.dressed(result, measure)

    def times(self) -> Any:
        """Return the labels along the axis, if there are any."""
        return None

    def labels_at(self, index: tuple[Array, ...], times: Any) -> list[tuple[Any, Any]]:
        """For pandas and xarray: return named columns, with a line for each of these values.

        `times` is None, or has a line for each too.
        """
        raise NotImplementedError

    def check_labels_of_times(self, times: Any) -> None:
        """Times go with the samples by position, so their labels must not say otherwise."""

    def _refuse_other_order(self, labels: Any) -> None:
        """For the pandas Index that the times carry, if they have one."""
        own = self.times()
        if own is None or labels is None or own.equals(labels):
            return
        if own.nlevels == labels.nlevels and own.isin(labels).all():
            raise ValueError(
                "times has the labels of x in another order; put both in one order, "
                "or pass times.to_numpy() to pair them by position"
            )

    def reordered(self, result: Array, measure: Measure = Measure.value) -> Any:
        """Label rows, such as sorted ones, to which the labels along the axis no longer apply."""
        return self.contents.dressed(result, measure)

    def sorts_by_taking(self) -> bool:
        """Tell whether a sort must go through `take`, which keeps labels, nulls and types."""
        return False

    def take(self, order: Array) -> Any:
        raise NotImplementedError

    def aligned(self, name: str, by_row: Any) -> Any:
        """Put an argument that has one value a row into the rows' order, if both have labels."""
        return by_row

    def aligned_table(self, name: str, table: Any) -> Any:
        """The same, for an argument that has several values a row."""
        return table
