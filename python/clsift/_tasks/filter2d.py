"""A rank of a rectangular window."""

from typing import NamedTuple

from .. import _core
from .._arrays import Array, Shape, is_masked, replaced, working_dtype
from .._core import Edge, NanRule
from .._places import place_of
from .._places.place import Call
from . import masks
from .doubts import doubt_nans
from .filter import Reach
from .rounding import readable_noting_rounding
from .statistic import Statistic


class Filter2d(NamedTuple):
    window: tuple[int, int]
    statistic: Statistic
    axes: tuple[int, int]
    before: tuple[int, int]
    edge: Edge
    fill: float
    nan: NanRule | None
    min_count: int
    residual: bool
    variant: str
    device: str

    def options(self) -> _core.Filter2dOptions:
        return _core.filter2d_options(
            self.window,
            self.statistic,
            self.axes,
            self.before,
            self.edge,
            self.fill,
            self.nan or NanRule.propagate,
            self.min_count,
            self.residual,
            self.variant,
        )

    def job(self) -> _core.Job:
        return _core.filter2d_job(self.options())

    def reaches(self) -> list[Reach]:
        return list(map(Reach, self.axes, self.window, self.before))

    def checked_shape(self, shape: Shape) -> Shape:
        """Check the options without starting OpenCL, and return the result's shape."""
        down, across = self.axes
        height, width = self.options().filtered_size(shape[down], shape[across])
        return replaced(replaced(shape, down, height), across, width)

    def run(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            on_values = self._replace(nan=self.nan or NanRule.omit)
            return masks.mask_nan(on_values.run(masks.with_nan(x)))
        place = place_of(x, self.device)
        x = readable_noting_rounding(place, x)
        shape = self.checked_shape(tuple(x.shape))
        out = place.result(out, shape, working_dtype(place.dtype(x)), x)
        place.run(Call(self, (x,), (out,)))
        if self.nan is None:
            doubt_nans(x, out)
        return out
