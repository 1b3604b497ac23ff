"""A statistic of a sliding window."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._arguments import EdgeName, NanName, real
from .._arrays import Array, Shape, replaced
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
    variant: str
    device: str
    ranges: Ranges | None = None

    def job(self) -> _core.Job:
        return _core.filter_job(self)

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

    def checked_shape(self, shape: Shape) -> Shape:
        """Check the options without starting OpenCL, and return the result's shape."""
        return tuple(_core.filtered_shape(self, shape))

    def result_shape(self, shape: Shape) -> Shape:
        """As `checked_shape`, but only the edge `valid` pays for the check."""
        if self.edge == "valid":
            return self.checked_shape(shape)
        if self.ranges:
            shape = replaced(shape, self.axes[0], len(self.ranges.bounds))
        return self.statistic.first_axis() + shape

    def run(self, x: Array, out: Array = None) -> Array:
        keeps_order, bounds = not self.statistic.quantiles, self.ranges and self.ranges.bounds
        return run_statistic(self, x, out, keeps_order, bounds, self.min_count)
