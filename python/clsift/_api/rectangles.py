"""The sliding functions, for a window that is a pair."""

from typing import Any

import numpy as np

from .._arguments import choice, flag, pair, text, whole
from .._arrays import Array, is_lazy
from .._containers import DEFAULT_AXIS, Container, unwrap
from .._core import Edge
from .._devices import selector_of
from .._tasks.filter2d import Filter2d
from .._tasks.running import takes_differences
from .._tasks.statistic import Statistic, nan_rule
from .default_axes import check_default_axes
from .windows import WindowArguments, checked_fill, measure_of


def is_rectangle(window: Any) -> bool:
    return isinstance(window, tuple | list) or (isinstance(window, np.ndarray) and window.ndim > 0)


def _two(name: str, value: Any, unset: Any) -> tuple[Any, Any]:
    if value is unset:
        return unset, unset
    if not is_rectangle(value) or len(value) != 2:
        raise TypeError(f"{name} is {value!r}; with a pair as window it must be a pair too")
    return value[0], value[1]


def _unwrap_images(x: Array, axis: Any, dim: Any) -> tuple[Container, tuple[int, int]]:
    axes, dims = _two("axis", axis, DEFAULT_AXIS), _two("dim", dim, None)
    if any(each is None for each in axes):
        raise TypeError(f"axis is {axis!r}; it must name two axes")
    container = unwrap(x, axes[0], dims[0])
    ndim = len(container.shape)
    if ndim < 2:
        raise ValueError(f"x has {ndim} dimension; a pair as window needs at least two")
    if axis is DEFAULT_AXIS and dim is None:
        return container, (ndim - 2, ndim - 1)
    second = container.number_of(axes[1], dims[1])
    if second == container.axis:
        name, given = ("axis", axis) if dim is None else ("dim", dim)
        raise ValueError(f"{name} is {given!r}, which is the same axis twice; they must differ")
    return container, (container.axis, second)


def _checked_task(
    container: Container,
    window: tuple[int, int],
    statistic: Statistic,
    axes: tuple[int, int],
    given: WindowArguments,
) -> Filter2d:
    """The library checks the numbers' ranges, and the statistic."""
    unfit = [name for name in ("times", "closed", "ranges") if getattr(given, name) is not None]
    if unfit or flag("ratio", given.ratio):
        raise ValueError(f"{(*unfit, 'ratio')[0]} doesn't go with a pair as window")
    if statistic.quantiles:
        raise ValueError("q is a sequence; a pair as window takes one quantile at a time")
    height, width = window
    is_trailing = flag("trailing", given.trailing)
    before = (height - 1, width - 1) if is_trailing else (height // 2, width // 2)
    if is_trailing and given.before is not None:
        raise ValueError("before and trailing are both set; choose one")
    usual_edge = Edge.shrink if is_trailing else Edge.reflect
    return Filter2d(
        window,
        statistic,
        axes,
        before if given.before is None else pair("before", given.before),
        usual_edge if given.edge is None else choice("edge", given.edge, Edge),
        checked_fill(container, given),
        nan_rule(given.nan),
        whole("min_count", given.min_count),
        flag("residual", given.residual),
        text("variant", given.variant),
        selector_of(given.device),
    )


def slide_rectangle(
    x: Array,
    window: Any,
    statistic: Statistic,
    axis: Any,
    dim: Any,
    out: Array,
    given: WindowArguments,
) -> Array:
    sides = pair("window", window)
    container, axes = _unwrap_images(x, axis, dim)
    task = _checked_task(container, sides, statistic, axes, given)
    if container.has_default_axis:
        check_default_axes(task.window, container.shape)
    measure = measure_of(statistic, task.residual)
    container.check_out(out, measure)
    container.check_rounding(takes_differences(task))
    if is_lazy(container.values):
        from .._lazy.sliding import slide

        result = slide(task, container.values)
    else:
        result = task.run(container.values, out)
    starts = task.before if task.edge is Edge.valid else (0, 0)
    return container.within(result, dict(zip(axes, starts, strict=True)), measure)
