"""An argument's values, and what they mean beyond their numbers."""

from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._arrays import Array, is_lazy, is_masked, large_integer
from .._tasks.groups import Group
from .._tasks.statistic import Statistic

if TYPE_CHECKING:
    from .astropy import Unit


class Measure(Enum):
    """What a result's numbers are, which decides their unit."""

    value = auto()
    # Of two values. That of two AB magnitudes is in plain magnitudes.
    difference = auto()
    # A position, a count, a flag or a ratio.
    number = auto()


def measure_of(statistic: Statistic, is_residual: bool = False) -> Measure:
    """A sample less its MAD is still a value, like a sample less any other difference."""
    if statistic.kind == "own_rank":
        return Measure.number
    return Measure.value if statistic.is_level() != is_residual else Measure.difference


class Contents(NamedTuple):
    # An array that the tasks take. Its mask, if it has one, is NumPy's.
    values: Array
    unit: "Unit | None" = None
    # None stands for NumPy's default.
    fill_value: Any = None
    # An integer past 2^53 that is a float in `values`, as `large_integer` picks it.
    converted_integer: int | None = None
    # A table's columns in their own types, if `values` has another.
    groups: tuple[Group, ...] = ()

    def in_unit(self, name: str, unit: "Unit | None") -> "Contents":
        """Plain numbers are taken to be in that unit already."""
        if self.unit is None or (unit is not None and unit.unit == self.unit.unit):
            return self
        convert = self.unit.converter(name, unit)
        if is_lazy(self.values):
            return self._replace(values=_in_each_block(convert, self.values), unit=unit)
        integer = self.converted_integer or large_integer(self.values)
        return self._replace(values=convert(self.values), unit=unit, converted_integer=integer)

    def exact_values(self, name: str) -> Array:
        """Return the values, for work that must not round them."""
        integer = self.converted_integer
        if integer is not None and float(integer) != integer:
            raise ValueError(
                f"{name} holds {integer}, an integer past 2^53, among values that need float64, "
                "which would round it; give all the values one type"
            )
        return self.values

    def dressed(self, result: Array, measure: Measure) -> Array:
        """Give a result the unit and the fill value."""
        if self.unit is None and self.fill_value is None:
            return result
        dress = partial(_dressed, self.unit, self.fill_value, measure)
        return _in_each_block(dress, result) if is_lazy(result) else dress(result)


def _in_each_block(function: Any, x: Array) -> Array:
    return x.map_blocks(function, meta=function(x._meta))


def _dressed(unit: "Unit | None", fill_value: Any, measure: Measure, result: Array) -> Array:
    if fill_value is not None and is_masked(result) and result is not np.ma.masked:
        result = np.ma.MaskedArray(result, fill_value=fill_value)
    return result if unit is None else unit.put_on(result, measure)


def own_fill_value(x: Array) -> Any:
    """A default doesn't carry over, since that of bools or integers is a likely result."""
    # Merely reading an unset `fill_value` would set it on the caller's array.
    if x._fill_value is None or x.dtype.kind not in "biuf":
        return None
    return None if x.fill_value == np.ma.default_fill_value(x) else x.fill_value
