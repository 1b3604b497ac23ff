"""From the arguments that describe a sliding window to a task."""

import math
from typing import Any, NamedTuple

import numpy as np

from .._arguments import choice, flag, real, text, whole
from .._arrays import INT64, is_instance, is_lazy, without_gaps
from .._containers import Container, Measure, as_array
from .._core import Closed, Edge, StatisticKind
from .._devices import selector_of
from .._places import to_host
from .._tasks.filter import Filter, Ranges
from .._tasks.statistic import Statistic, nan_rule
from .._times import has_unit, ranges_in_time, timeline_of
from .default_axes import check_default_axis


class WindowArguments(NamedTuple):
    """As the caller gave them."""

    before: Any
    trailing: Any
    edge: Any
    fill: Any
    nan: Any
    min_count: Any
    residual: Any
    ratio: Any
    times: Any
    closed: Any
    ranges: Any
    variant: Any
    device: Any


def _given_ranges(container: Container, window: Any, given: WindowArguments) -> Ranges:
    if window is not None or given.times is not None:
        raise ValueError("with ranges, window and times must be None")
    bounds = without_gaps("ranges", as_array("ranges", given.ranges))
    bounds = to_host(bounds.compute() if is_lazy(bounds) else bounds)
    if bounds.ndim != 2 or bounds.shape[1] != 2:
        raise ValueError(f"ranges has the shape {bounds.shape}; it must be (outputs, 2)")
    if bounds.dtype.kind not in "iu":
        raise TypeError(f"ranges has the type {bounds.dtype}; it must hold integers")
    if is_lazy(container.values):
        bounds = bounds.copy()  # The caller may change its own before the graph runs.
    return Ranges(np.require(bounds, INT64, ("C", "A")))


def _ranges_in_time(container: Container, span: Any, given: WindowArguments) -> Ranges:
    times = container.times() if given.times is None else given.times
    if times is None:
        raise ValueError(f"window is {span!r}, a span of time, which needs the samples' times")
    closed = Closed.right if given.closed is None else choice("closed", given.closed, Closed)
    line = timeline_of(times, container.shape[container.axis], container.axis)
    container.check_labels_of_times(times)
    trailing, min_count = flag("trailing", given.trailing), whole("min_count", given.min_count)
    return Ranges(ranges_in_time(line, span, closed, trailing, min_count))


class _NegativeZero(float):
    """It differs from 0.0, so that a task with this fill doesn't get the other's plan."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NegativeZero)

    __hash__ = float.__hash__


def checked_fill(container: Container, given: WindowArguments) -> float:
    fill = given.fill
    if type(fill) is not float and is_instance(fill, "astropy.units", "Quantity"):
        fill = without_gaps("fill", container.in_own_unit("fill", fill))[()]
    if (number := real("fill", fill)) != 0 and given.edge != "constant":
        raise ValueError(f"fill is {given.fill}, but it goes only with edge='constant'")
    return _NegativeZero(number) if number == 0 and math.copysign(1, number) < 0 else number


def measure_of(statistic: Statistic, is_residual: bool = False) -> Measure:
    """A sample less its MAD is still a value, like a sample less any other difference."""
    is_spread = statistic.kind is StatisticKind.mad
    return Measure.value if is_spread == is_residual else Measure.difference


def checked_filter(
    container: Container, window: Any, statistic: Statistic, given: WindowArguments
) -> Filter:
    """The library checks the numbers' ranges."""
    fill = checked_fill(container, given)
    is_in_time = given.ranges is None and (given.times is not None or has_unit(window))
    if given.closed is not None and not is_in_time:
        raise ValueError("closed goes only with a window in time")
    ranges = None
    if is_in_time:
        ranges = _ranges_in_time(container, window, given)
    elif given.ranges is not None:
        ranges = _given_ranges(container, window, given)
    task = Filter(
        0 if ranges else whole("window", window),
        statistic,
        container.axis,
        None if given.before is None else whole("before", given.before),
        flag("trailing", given.trailing) and not is_in_time,
        None if given.edge is None else choice("edge", given.edge, Edge),
        fill,
        nan_rule(given.nan),
        whole("min_count", given.min_count),
        flag("residual", given.residual),
        text("variant", given.variant),
        selector_of(given.device),
        flag("ratio", given.ratio),
        ranges,
    )
    if container.has_default_axis:
        check_default_axis(task.window, container.shape)
    return task
