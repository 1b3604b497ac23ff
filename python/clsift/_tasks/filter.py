"""A statistic of a sliding window."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._arguments import EdgeName, NanName, real
from .._arrays import (
    BOOL,
    FLOAT32,
    Array,
    Dtype,
    Shape,
    is_masked,
    is_wide_integer,
    replaced,
    working_dtype,
)
from .._places import HostPlace, place_of
from .rounding import readable_noting_rounding
from .running import run_statistic
from .statistic import Statistic


@dataclass(frozen=True, eq=False)
class Ranges:
    """Dense int64 of shape (outputs, 2), in a form that a task can hold."""

    bounds: Array

    def __setstate__(self, state: dict[str, Array]) -> None:
        """A cluster unpickles an array where it lies in the message, at any address."""
        vars(self).update(state, bounds=np.require(state["bounds"], requirements=("C", "A")))


class _NegativeZero(float):
    """It differs from 0.0, so that a task with this fill doesn't get the other's plan."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NegativeZero)

    __hash__ = float.__hash__


def checked_fill(name: str, fill: Any) -> float:
    number = real(name, fill)
    return _NegativeZero(number) if number == 0 and math.copysign(1, number) < 0 else number


class AxisWindow(NamedTuple):
    """A window along one axis."""

    axis: int
    window: int
    before: int

    @property
    def after(self) -> int:
        return self.window - 1 - self.before


class Filter(NamedTuple):
    statistic: Statistic
    # These three have an entry for each axis of the window.
    axes: tuple[int, ...]
    window: tuple[int, ...]
    before: tuple[int, ...] | None
    trailing: bool
    edge: EdgeName | None
    fill: float
    nan: NanName | None
    min_count: int
    residual: bool
    ratio: bool
    keep_type: bool
    variant: str
    device: str
    ranges: Ranges | None = None
    # A byte for each cell of the window, in C order, unless it is given by its sides.
    footprint: bytes | None = None

    def job(self) -> _core.Job:
        return _core.filter_job(self)

    def takes_differences(self) -> bool:
        """Tell whether integers past 2^53 are refused, rather than rounded."""
        return self.residual or self.keep_type or not self.statistic.is_level()

    def reads_own_samples(self) -> bool:
        return self.residual or self.ratio or self.statistic.kind == "own_rank"

    def axis_windows(self) -> list[AxisWindow]:
        before = self.before or [_core.default_before(side, self.trailing) for side in self.window]
        return list(map(AxisWindow, self.axes, self.window, before))

    def first_samples(self) -> dict[int, int]:
        """Return, for each axis of the window, the sample that the first output belongs to."""
        if self.edge != "valid":
            return dict.fromkeys(self.axes, 0)
        return {along.axis: along.before for along in self.axis_windows()}

    def checked_shape(self, shape: Shape, dtype: Dtype = FLOAT32) -> Shape:
        """Check the options without starting OpenCL, and return the result's shape."""
        return tuple(_core.filtered_shape(self, shape, dtype.kind, dtype.itemsize))

    def result_shape(self, shape: Shape) -> Shape:
        """As `checked_shape`, but only the edge `valid` pays for the check."""
        if self.edge == "valid":
            return self.checked_shape(shape)
        if self.ranges:
            shape = replaced(shape, self.axes[0], len(self.ranges.bounds))
        return self.statistic.first_axis() + shape

    def result_dtype(self, dtype: Dtype) -> Dtype:
        """For an input that the library can read."""
        return dtype if self.keep_type else working_dtype(dtype)

    def check_kept_type(self, dtype: Dtype, has_gaps: bool) -> None:
        """Refuse what the library cannot see, since it gets other values."""
        if dtype.char == "e":
            raise TypeError("keep_type is set for float16, but the result can only be float32")
        if has_gaps and dtype.kind != "f":
            raise ValueError(
                "keep_type is set, but x may have masked or missing values, so a window may hold "
                "none; fill them first"
            )
        if dtype == BOOL and self.fill not in (0, 1):
            raise ValueError(f"keep_type is set, but fill is {self.fill}, which is no bool")

    def _run_in_float64(self, x: Array, out: Array) -> Array:
        """A plan keeps no type of 64 bits, since it cannot look for integers past 2^53."""
        place = place_of(x, self.device)
        dtype = place.dtype(x)
        shape = self.checked_shape(tuple(x.shape), dtype)
        checked = None if out is None else place.result(out, shape, dtype)
        floats = self._replace(keep_type=False).run(readable_noting_rounding(place, x))
        if checked is None:
            return place.converted(floats, dtype)
        place.assign(checked, place.converted(floats, dtype))
        return checked

    def run(self, x: Array, out: Array = None) -> Array:
        if self.keep_type and not is_masked(x):
            place = place_of(x, self.device)
            if is_wide_integer(place.dtype(x)) and not isinstance(place, HostPlace):
                return self._run_in_float64(x, out)
        keeps_order, bounds = not self.statistic.quantiles, self.ranges and self.ranges.bounds
        return run_statistic(self, x, out, keeps_order, bounds, self.min_count)
