"""A statistic of a sliding window."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Array, Shape, replaced
from .._core import Edge, NanRule
from .running import run_statistic
from .statistic import Statistic

_PROPAGATE = NanRule.propagate
_VALID = Edge.valid


@dataclass(frozen=True, eq=False)
class Ranges:
    """Dense int64 of shape (outputs, 2), in a form that a task can hold."""

    bounds: Array

    def __setstate__(self, state: dict[str, Array]) -> None:
        """A cluster unpickles an array where it lies in the message, at any address."""
        vars(self).update(state, bounds=np.require(state["bounds"], requirements=("C", "A")))

    def share_shorter_than(self, samples: int) -> float:
        return float(np.mean(self.bounds[:, 1] - self.bounds[:, 0] < samples))


class Reach(NamedTuple):
    """A window along one axis."""

    axis: int
    window: int
    before: int

    @property
    def after(self) -> int:
        return self.window - 1 - self.before


class Filter(NamedTuple):
    window: int
    statistic: Statistic
    axis: int
    before: int | None
    trailing: bool
    edge: Edge | None
    fill: float
    nan: NanRule | None
    min_count: int
    residual: bool
    variant: str
    device: str
    ratio: bool = False
    ranges: Ranges | None = None

    def options(self) -> _core.FilterOptions:
        return _core.filter_options(
            self.window,
            self.statistic,
            self.axis,
            self.before,
            self.trailing,
            self.edge,
            self.fill,
            self.nan or _PROPAGATE,
            self.min_count,
            self.residual,
            self.variant,
            self.ratio,
            self.ranges.bounds if self.ranges else None,
        )

    def job(self) -> _core.Job:
        return _core.filter_job(self.options())

    def samples_before(self) -> int:
        """Return how many samples of its window come before an output's own."""
        if self.before is not None:
            return self.before
        return self.window - 1 if self.trailing else self.window // 2

    def reaches(self) -> list[Reach]:
        return [Reach(self.axis, self.window, self.samples_before())]

    def first_sample(self) -> int:
        """Return the sample that the first output belongs to."""
        return self.samples_before() if self.edge is _VALID else 0

    def checked_shape(self, shape: Shape) -> Shape:
        """Check the options without starting OpenCL, and return the result's shape."""
        length = self.options().filtered_length(shape[self.axis])
        return self.statistic.first_axis() + replaced(shape, self.axis, length)

    def result_shape(self, shape: Shape) -> Shape:
        """As `checked_shape`, but only the edge `valid` pays for the check."""
        if self.edge is _VALID:
            return self.checked_shape(shape)
        if self.ranges:
            shape = replaced(shape, self.axis, len(self.ranges.bounds))
        return self.statistic.first_axis() + shape

    def run(self, x: Array, out: Array = None) -> Array:
        keeps_order = not self.statistic.first_axis()
        if self.ranges is None:
            return run_statistic(self, x, out, keeps_order=keeps_order)
        blank_share = partial(self.ranges.share_shorter_than, max(self.min_count, 1))
        return run_statistic(
            self, x, out, keeps_order=keeps_order, is_planned_once=True, blank_share=blank_share
        )
