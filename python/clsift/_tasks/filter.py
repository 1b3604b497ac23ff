"""A statistic of a sliding window."""

from dataclasses import dataclass
from typing import NamedTuple

from .. import _core
from .._arrays import Array, Shape, is_masked, replaced, working_dtype
from .._core import Edge, NanRule
from .._places import place_of
from .._places.place import Call
from . import masks
from .doubts import doubt_nans
from .rounding import readable_noting_rounding
from .statistic import Statistic

_PROPAGATE = NanRule.propagate
_VALID = Edge.valid


@dataclass(frozen=True, eq=False)
class Ranges:
    """Dense int64 of shape (outputs, 2), in a form that a task can hold."""

    bounds: Array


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

    def for_masks(self) -> "Filter":
        return self._replace(nan=self.nan or NanRule.omit)

    def run(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            return masks.mask_nan(self.for_masks().run(masks.with_nan(x)))
        place = place_of(x, self.device)
        x = readable_noting_rounding(place, x)
        shape = tuple(x.shape)
        if self.edge is _VALID:
            shape = self.checked_shape(shape)[-x.ndim :]
        elif self.ranges:
            shape = replaced(shape, self.axis, len(self.ranges.bounds))
        planes = self.statistic.first_axis()
        out = place.result(
            out, planes + shape, working_dtype(place.dtype(x)), None if planes else x
        )
        place.run(Call(self, (x,), (out,), is_planned_once=self.ranges is not None))
        if self.nan is None:
            doubt_nans(x, out)
        return out
