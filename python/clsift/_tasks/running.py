"""The steps that every statistic takes on an array."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .._arrays import Array, is_masked
from .._core import share_lost_to_nans
from .._places import Call, place_of
from . import masks
from .doubts import warn_of_nans
from .rounding import readable_noting_rounding

if TYPE_CHECKING:
    from .filter import Filter
    from .stats import Stats

StatisticTask: TypeAlias = "Filter | Stats"


def run_statistic(
    task: StatisticTask,
    x: Array,
    out: Array,
    keeps_order: bool,
    ranges: Array = None,
    min_count: int = 1,
) -> Array:
    """With `keeps_order`, a new result lies in memory as `x` does."""
    if is_masked(x):
        masks.refuse_out(out)
        plain = masks.with_nan(x, task.takes_differences())
        return masks.mask_nan(task._replace(nan=task.nan or "omit").run(plain))
    place = place_of(x, task.device)
    x = readable_noting_rounding(place, x, task.takes_differences())
    shape = task.result_shape(tuple(x.shape))
    out = place.result(out, shape, task.result_dtype(place.dtype(x)), x if keeps_order else None)
    place.run(Call(task, {"input": x}, {"output": out}, has_ranges=ranges is not None))
    # Only NumPy's arrays are looked at, since a device's would have to be waited for.
    if task.nan is None and type(x) is np.ndarray:
        warn_of_nans(share_lost_to_nans(x, out, ranges, min_count))
    return out
