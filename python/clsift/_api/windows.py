"""The options of a sliding window, and the task that they make along one axis."""

from collections.abc import Hashable, Mapping
from datetime import timedelta
from typing import Annotated, Any, TypeAlias, TypedDict

import numpy as np

from .._arguments import (
    ClosedName,
    EdgeName,
    NanName,
    flag,
    one_of,
    real,
    text,
    whole,
)
from .._arrays import INT64, Array, is_instance, is_lazy, without_gaps
from .._containers import DEFAULT_AXIS, Axis, Container, as_array, unwrap
from .._devices import DeviceName, checked_device
from .._places import to_host
from .._tasks.filter import Filter, Ranges, checked_fill
from .._tasks.statistic import Statistic
from .._times import has_unit, ranges_in_time, timeline_of
from .default_axes import check_default_axes
from .options import Option, task_maker

# Samples, or a span of time; None beside ranges.
Window: TypeAlias = float | str | timedelta | np.timedelta64 | None
# A number for each axis of a window that has several.
PerAxis: TypeAlias = tuple[int, int] | tuple[int, int, int]


class WindowOptions(TypedDict, total=False):
    """Those of every sliding function."""

    axis: Annotated[Axis | PerAxis, Option(DEFAULT_AXIS)]
    dim: Annotated[Hashable, Option()]
    before: Annotated[int | PerAxis | None, Option()]
    trailing: Annotated[bool, Option(False, flag)]
    min_count: Annotated[int, Option(1, whole)]
    times: Annotated[Array, Option()]
    closed: Annotated[ClosedName | None, Option()]
    ranges: Annotated[Array, Option()]
    out: Annotated[Array, Option()]
    device: Annotated[DeviceName, Option(None, checked_device)]
    variant: Annotated[str, Option("auto", text)]


class BaselineOptions(WindowOptions, total=False):
    """With those that `hampel` fixes."""

    edge: Annotated[EdgeName | None, Option(None, one_of(EdgeName, or_none=True))]
    fill: Annotated[float, Option(0.0, checked_fill)]
    nan: Annotated[NanName | None, Option(None, one_of(NanName, or_none=True))]


class FilterOptions(BaselineOptions, total=False):
    """With those that `outliers` fixes."""

    residual: Annotated[bool, Option(False, flag)]
    ratio: Annotated[bool, Option(False, flag)]
    keep_type: Annotated[bool, Option(False, flag)]


make_filter = task_maker(Filter, FilterOptions)
_checked_closed = one_of(ClosedName, or_none=True)


def with_plain_fill(container: Container, options: Mapping[str, Any]) -> Mapping[str, Any]:
    given = fill = options["fill"]
    if is_instance(given, "astropy.units", "Quantity"):
        fill = without_gaps("fill", container.in_own_unit("fill", given))[()]
    if real("fill", fill) != 0 and options.get("edge") != "constant":
        raise ValueError(f"fill is {given}, but it goes only with edge='constant'")
    return {**options, "fill": fill}


def _given_ranges(container: Container, ranges: Any) -> Ranges:
    bounds = without_gaps("ranges", as_array("ranges", ranges))
    bounds = to_host(bounds.compute() if is_lazy(bounds) else bounds)
    if bounds.ndim != 2 or bounds.shape[1] != 2:
        raise ValueError(f"ranges has the shape {bounds.shape}; it must be (outputs, 2)")
    if bounds.dtype.kind not in "iu":
        raise TypeError(f"ranges has the type {bounds.dtype}; it must hold integers")
    if is_lazy(container.values):
        bounds = bounds.copy()  # The caller may change its own before the graph runs.
    return Ranges(np.require(bounds, INT64, ("C", "A")))


def _in_time(task: Filter, container: Container, span: Any, times: Any, closed: Any) -> Filter:
    if times is None and (times := container.times()) is None:
        raise ValueError(f"window is {span!r}, a span of time, which needs the samples' times")
    closed = _checked_closed("closed", closed) or "right"
    line = timeline_of(times, container.shape[container.axis], container.axis)
    container.check_labels_of_times(times)
    bounds = ranges_in_time(line, span, closed, task.trailing, task.min_count)
    return task._replace(ranges=Ranges(bounds), trailing=False)


def filter_along_axis(
    x: Array, window: Any, statistic: Statistic, options: Mapping[str, Any]
) -> tuple[Container, Filter]:
    if (axis := options.get("axis", DEFAULT_AXIS)) is None:
        raise TypeError("axis is None, but a window slides along one axis")
    container = unwrap(x, axis, options.get("dim"))
    before, times = options.get("before"), options.get("times")
    closed, ranges = options.get("closed"), options.get("ranges")
    is_in_time = ranges is None and (times is not None or has_unit(window))
    if closed is not None and not is_in_time:
        raise ValueError("closed goes only with a window in time")
    if ranges is not None and (window is not None or times is not None):
        raise ValueError("with ranges, window and times must be None")
    task = make_filter(
        with_plain_fill(container, options) if "fill" in options else options,
        statistic=statistic,
        axes=(container.axis,),
        window=(0 if is_in_time or ranges is not None else whole("window", window),),
        before=None if before is None else (whole("before", before),),
        ranges=None if ranges is None else _given_ranges(container, ranges),
    )
    if is_in_time:
        return container, _in_time(task, container, window, times, closed)
    if container.has_default_axis and len(container.shape) > 1:
        check_default_axes(task.window, container.shape)
    return container, task
