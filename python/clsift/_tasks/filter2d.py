"""A rank of a rectangular window."""

from typing import NamedTuple

from .. import _core
from .._arrays import Array, Shape, replaced
from .._core import Edge, NanRule
from .filter import Reach
from .running import run_statistic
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

    def result_shape(self, shape: Shape) -> Shape:
        return self.checked_shape(shape)

    def run(self, x: Array, out: Array = None) -> Array:
        return run_statistic(self, x, out, keeps_order=True)
