"""A statistic of each whole row."""

from typing import NamedTuple

from .. import _core
from .._arguments import NanName
from .._arrays import Array, Shape, without
from .running import run_statistic
from .statistic import Statistic


class Stats(NamedTuple):
    statistic: Statistic
    axis: int
    nan: NanName | None
    variant: str
    device: str

    @property
    def residual(self) -> bool:
        return False

    def job(self) -> _core.Job:
        return _core.stats_job(self)

    def result_shape(self, shape: Shape) -> Shape:
        return self.statistic.first_axis() + without(shape, self.axis)

    def run(self, x: Array, out: Array = None) -> Array:
        return run_statistic(self, x, out, keeps_order=False)
