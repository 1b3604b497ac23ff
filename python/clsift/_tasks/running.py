"""The steps that every statistic takes on an array."""

from typing import Any, Protocol, Self

from .._arguments import NanName
from .._arrays import Array, Shape, is_masked, working_dtype
from .._places import place_of
from .._places.place import Call, Task
from . import masks
from .doubts import doubt_nans
from .rounding import readable_noting_rounding
from .statistic import Statistic


class StatisticTask(Task, Protocol):
    @property
    def statistic(self) -> Statistic: ...
    @property
    def residual(self) -> bool: ...
    @property
    def nan(self) -> NanName | None: ...
    @property
    def device(self) -> str: ...
    def _replace(self, *, nan: Any) -> Self: ...
    def result_shape(self, shape: Shape) -> Shape: ...
    def run(self, x: Array) -> Array: ...


def takes_differences(task: StatisticTask) -> bool:
    return task.residual or not task.statistic.is_level()


def run_statistic(
    task: StatisticTask,
    x: Array,
    out: Array,
    *,
    keeps_order: bool,
    ranges: Array = None,
    min_count: int = 1,
) -> Array:
    """With `keeps_order`, a new result lies in memory as `x` does."""
    if is_masked(x):
        masks.refuse_out(out)
        plain = masks.with_nan(x, takes_differences(task))
        return masks.mask_nan(task._replace(nan=task.nan or "omit").run(plain))
    place = place_of(x, task.device)
    x = readable_noting_rounding(place, x, takes_differences(task))
    shape = task.result_shape(tuple(x.shape))
    out = place.result(out, shape, working_dtype(place.dtype(x)), x if keeps_order else None)
    place.run(Call(task, {"input": x}, {"output": out}, has_ranges=ranges is not None))
    if task.nan is None:
        doubt_nans(x, out, ranges, min_count)
    return out
