"""A short way to the library for dense NumPy arrays.

A function's checks take as long as a small array's kernel. So they run once, on a stand-in, and
later calls with the same arguments reuse the job that came of them.
"""

import logging
from collections.abc import Callable
from functools import lru_cache, wraps
from math import copysign
from types import NoneType
from typing import Any, NamedTuple, cast

from numpy import empty, generic, ndarray

from .. import _contexts, _core
from .._arrays import Array, Dtype, Shape, without
from .._contexts import log
from .._devices import Device
from .._errors import Error
from .._places.rehearsal import NeedsValues, StandIn
from .._tasks.doubts import doubt_nans
from .._tasks.filter import Filter
from .._tasks.stats import Stats
from .default_axes import covers_default_axis
from .names import Function

# Only values that cannot change may be keys.
_CONSTANT = (NoneType, int, float, str, generic, Device)
# Longer than any window. Each axis is longer than the last, so a result's shape names its axes.
_STAND_IN_LENGTH = 1 << 32


class _Shortcut(NamedTuple):
    route: _core.Route
    device: str
    result_dtype: Dtype
    # None if the result has the input's shape.
    dropped_axis: int | None
    # A filter's window along the default one of several axes, which some shapes refuse; else 0.
    window: int
    # The sign of a fill of zero, since the cache takes -0.0 for 0.0; else 0.
    zero_sign: float


@lru_cache(maxsize=128, typed=True)
def _shortcut(
    function: Callable[..., Any], dtype: Dtype, ndim: int, /, *arguments: Any, **options: Any
) -> _Shortcut | None:
    """Return None unless the function is one call of the library, from its array to its result."""
    if not all(isinstance(each, _CONSTANT) for each in (*arguments, *options.values())):
        raise TypeError
    x = StandIn(tuple(range(_STAND_IN_LENGTH, _STAND_IN_LENGTH + ndim)), dtype)
    try:
        result = function(x, *arguments, **options)
    except NeedsValues:
        return None
    [(call, device)] = x.calls
    dropped_axes = {x.shape: None} | {without(x.shape, axis): axis for axis in range(ndim)}
    if result.shape not in dropped_axes:
        return None
    task = call.task
    route = _core.Route(
        task.job(),
        (dtype.kind, dtype.itemsize),
        len(call.inputs),
        (result.dtype.kind, result.dtype.itemsize),
        len(call.outputs),
        call.outputs.index(result),
        isinstance(task, Filter | Stats) and task.nan is None and dtype.kind == "f",
    )
    window = task.window if isinstance(task, Filter) and ndim > 1 and "axis" not in options else 0
    zero_sign = copysign(1, options["fill"]) if options.get("fill") == 0 else 0
    return _Shortcut(route, device, result.dtype, dropped_axes[result.shape], window, zero_sign)


def with_shortcut(function: Function) -> Function:
    """For a function of one array, `x`, with one result, which may go to `out`."""

    # One body, since here each further Python call costs about a microsecond.
    @wraps(function)
    def shortened(x: Array, *arguments: Any, out: Array = None, **options: Any) -> Any:
        try:
            found = type(x) is ndarray and _shortcut(
                function, x.dtype, x.ndim, *arguments, **options
            )
        except (TypeError, ValueError):
            found = None  # An argument is wrong, or is no key. The function itself knows which.
        if found and not log.isEnabledFor(logging.DEBUG):
            route, device, dtype, axis, window, zero_sign = found
            if (window and covers_default_axis(window, x.shape)) or (
                zero_sign and zero_sign != copysign(1, options["fill"])
            ):
                return function(x, *arguments, out=out, **options)
            context = _contexts.current.by_selector.get(device)
            shape = x.shape if axis is None else x.shape[:axis] + x.shape[axis + 1 :]
            result = empty(shape, dtype) if out is None else _if_fitting(out, shape, dtype)
            try:
                warnings = route.run(context.core, x, result) if context else None
            except Error:
                warnings = None  # The function itself may find another device.
            if context and warnings is not None:
                if warnings != context.warned:
                    context.pass_on_warnings()
                    if warnings < 0:
                        doubt_nans(x, result)
                return result if shape or result is out else result[()]
        return function(x, *arguments, out=out, **options)

    return cast(Function, shortened)


def _if_fitting(out: Array, shape: Shape, dtype: Dtype) -> Array:
    return out if type(out) is ndarray and out.shape == shape and out.dtype == dtype else None
