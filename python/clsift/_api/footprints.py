"""The task of a window that has several axes, or holes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._arguments import is_sequence, whole
from .._arrays import Array, Shape, is_lazy, without_gaps
from .._containers import DEFAULT_AXIS, Container, as_array, unwrap
from .._core import default_before
from .._places import to_host
from .._tasks.filter import Filter
from .._tasks.statistic import Statistic
from .default_axes import check_default_axes
from .windows import make_filter, with_plain_fill

_ONLY_ALONG_AN_AXIS = ("times", "closed", "ranges", "ratio")
_LISTS = {1: "one value", 2: "a pair", 3: "a triple"}


def has_shape(window: Any) -> bool:
    """Tell whether it is sides or a footprint, and no single length or span."""
    return type(window) is not int and (is_sequence(window) or getattr(window, "ndim", 0) > 0)


def _footprint(window: Any) -> Array | None:
    """Return None for sides. A list of one dimension is a footprint only if it holds bools."""
    if isinstance(window, tuple | list) and not (
        all(map(has_shape, window)) or all(isinstance(each, bool | np.bool_) for each in window)
    ):
        return None
    cells = without_gaps("window", as_array("window", window))
    cells = np.asarray(to_host(cells.compute() if is_lazy(cells) else cells))
    if cells.ndim > 3:
        raise ValueError(f"window has {cells.ndim} dimensions; a footprint has 1 to 3")
    if cells.dtype != bool and cells.ndim == 1:
        return None
    if cells.dtype != bool and not ((cells == 0) | (cells == 1)).all():
        raise TypeError("window holds other values than 0 and 1; a footprint has no weights")
    return cells.astype(bool, copy=False)


def _sides(window: Any) -> Shape:
    if len(window) not in (2, 3):
        raise TypeError(
            f"window is {window!r}; it must be a pair or a triple of whole numbers, or a footprint "
            "of bools"
        )
    return tuple(whole(f"window[{i}]", side) for i, side in enumerate(window))


def _per_axis(name: str, value: Any, unset: Any, count: int) -> tuple[Any, ...]:
    if value is unset or (count == 1 and not is_sequence(value)):
        return (value,) * count
    if not is_sequence(value) or len(value) != count:
        raise TypeError(
            f"{name} is {value!r}; with a window of {count} axes it must be {_LISTS[count]} too"
        )
    return tuple(value)


def _unwrap_along(x: Array, axis: Any, dim: Any, sides: Shape) -> tuple[Container, tuple[int, ...]]:
    count = len(sides)
    axes, dims = _per_axis("axis", axis, DEFAULT_AXIS, count), _per_axis("dim", dim, None, count)
    if any(each is None for each in axes):
        raise TypeError(f"axis is {axis!r}; it must name each axis of the window")
    container = unwrap(x, axes[0], dims[0])
    ndim = len(container.shape)
    if ndim < count:
        raise ValueError(
            f"x has {ndim} dimension{'s' * (ndim != 1)}, but the window has {count}: {sides}"
        )
    if axis is DEFAULT_AXIS and dim is None and count > 1:
        return container, tuple(range(ndim - count, ndim))
    numbers = (container.axis, *map(container.number_of, axes[1:], dims[1:]))
    if len(set(numbers)) < count:
        name, given = ("axis", axis) if dim is None else ("dim", dim)
        raise ValueError(f"{name} is {given!r}, with the same axis twice; they must differ")
    return container, numbers


def filter_by_footprint(
    x: Array, window: Any, statistic: Statistic, options: Mapping[str, Any]
) -> tuple[Container, Filter]:
    cells = _footprint(window)
    sides = _sides(window) if cells is None else cells.shape
    container, axes = _unwrap_along(x, options.get("axis", DEFAULT_AXIS), options.get("dim"), sides)
    if (before := options.get("before")) is not None:
        before = tuple(
            whole("before", each) for each in _per_axis("before", before, None, len(axes))
        )
    task = make_filter(
        with_plain_fill(container, options) if "fill" in options else options,
        statistic=statistic,
        axes=axes,
        window=sides,
        before=before,
        footprint=None if cells is None else cells.tobytes(),
    )
    for name in _ONLY_ALONG_AN_AXIS:
        if options.get(name) is not None and getattr(task, name, None) is not False:
            raise ValueError(f"{name} doesn't go with a window of several axes, or a footprint")
    if statistic.quantiles:
        raise ValueError(
            "q is a sequence; a footprint or a window of several axes takes one quantile at a time"
        )
    if task.trailing:
        if before is not None:
            raise ValueError("before and trailing are both set; choose one")
        before = tuple(default_before(side, True) for side in sides)
        task = task._replace(before=before, edge=task.edge or "shrink")
    if container.has_default_axis and len(container.shape) > len(sides):
        check_default_axes(sides, container.shape)
    return container, task
