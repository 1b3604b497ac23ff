"""A statistic of a sliding window."""

from typing import Any, NamedTuple

from .. import _core
from .._arguments import choice, flag, real, text, whole
from .._arrays import Array, Shape, is_masked, replaced, working_dtype
from .._core import Edge, NanRule
from .._devices import selector_of
from .._places import place_of
from .._places.place import Call
from . import masks
from .rounding import readable_noting_rounding
from .statistic import Statistic, nan_rule

_PROPAGATE = NanRule.propagate
_VALID = Edge.valid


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
        )

    def job(self) -> _core.Job:
        return _core.filter_job(self.options())

    def samples_before(self) -> int:
        """Return how many samples of its window come before an output's own."""
        if self.before is not None:
            return self.before
        return self.window - 1 if self.trailing else self.window // 2

    def first_sample(self) -> int:
        """Return the sample that the first output belongs to."""
        return self.samples_before() if self.edge is _VALID else 0

    def checked_shape(self, shape: Shape) -> Shape:
        """Check the options without starting OpenCL, and return the result's shape."""
        return replaced(shape, self.axis, self.options().filtered_length(shape[self.axis]))

    def for_masks(self) -> "Filter":
        return self._replace(nan=self.nan or NanRule.omit)

    def run(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            return masks.mask_nan(self.for_masks().run(masks.with_nan(x)))
        place = place_of(x, self.device)
        x = readable_noting_rounding(place, x)
        shape = self.checked_shape(x.shape) if self.edge is _VALID else x.shape
        out = place.result(out, shape, working_dtype(place.dtype(x)), x)
        place.run(Call(self, (x,), (out,)))
        return out


def checked_filter(
    window: Any,
    statistic: Statistic,
    axis: int,
    before: Any,
    trailing: Any,
    edge: Any,
    fill: Any,
    nan: Any,
    min_count: Any,
    residual: Any,
    variant: Any,
    device: Any,
) -> Filter:
    """Make a filter of a caller's arguments. The library checks their ranges."""
    if real("fill", fill) != 0 and edge != "constant":
        raise ValueError(f"fill is {fill}, but it goes only with edge='constant'")
    return Filter(
        whole("window", window),
        statistic,
        axis,
        None if before is None else whole("before", before),
        flag("trailing", trailing),
        None if edge is None else choice("edge", edge, Edge),
        float(fill),
        nan_rule(nan),
        whole("min_count", min_count),
        flag("residual", residual),
        text("variant", variant),
        selector_of(device),
    )
