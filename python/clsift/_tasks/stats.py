"""A statistic of each whole row."""

from typing import NamedTuple

from .. import _core
from .._arguments import NanName
from .._arrays import Array, Dtype, Shape, reduced, working_dtype
from .running import run_statistic
from .statistic import Statistic


class Stats(NamedTuple):
    statistic: Statistic
    axes: tuple[int, ...]
    keepdims: bool
    nan: NanName | None
    variant: str
    device: str

    def takes_differences(self) -> bool:
        return not self.statistic.is_level()

    def result_dtype(self, dtype: Dtype) -> Dtype:
        return working_dtype(dtype)

    def job(self) -> _core.Job:
        return _core.stats_job(self)

    def result_shape(self, shape: Shape) -> Shape:
        return self.statistic.first_axis() + reduced(shape, self.axes, self.keepdims)

    def run(self, x: Array, out: Array = None) -> Array:
        return run_statistic(self, x, out, keeps_order=False)
