"""A short way to the library for a call that is repeated on dense NumPy arrays.

A function's checks take as long as a small array's kernel. So the task of a first call is kept, and
later calls with the same arguments, on arrays of the same type and dimensions, only run it.
"""

from collections.abc import Mapping
from logging import DEBUG
from types import NoneType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy import empty, ndarray

from .. import _contexts, _core
from .._arrays import Array, Dtype, is_wide_integer, readable_dtype
from .._containers import DEFAULT_AXIS
from .._contexts import log
from .._devices import Device
from .._tasks.clip import Clip
from .._tasks.detect import Detect
from .._tasks.doubts import warn_of_nans
from .._tasks.filter import Filter
from .._tasks.sort import Sort
from .._tasks.stats import Stats
from .default_axes import check_default_axes

_Task: TypeAlias = Clip | Detect | Filter | Sort | Stats
_DTYPES = list(map(np.dtype, "?bhilqBHILQefd"))
# The types of what may be in a key, since it cannot change.
CONSTANTS = frozenset(
    [NoneType, bool, int, float, str, Device, *map(type, _DTYPES), *(d.type for d in _DTYPES)]
)


class Outcome(NamedTuple):
    result: Any
    # The task, if it reads no array but `x`, and writes none but the result, which has this role.
    task: _Task | None = None
    role: str = "output"


class Shortcut:
    __slots__ = ("_device", "_dtype", "_last_shapes", "_route", "_task", "_unnamed_window")

    def __init__(self, task: _Task, role: str, x: Array, dtype: Dtype, axis: Any) -> None:
        self._task, self._device, self._dtype = task, task.device, dtype
        # Of an input and its result.
        self._last_shapes = x.shape, task.result_shape(x.shape)
        watches_nan = isinstance(task, Filter | Stats) and task.nan is None
        self._route = _core.Route(task.job(), role, watches_nan)
        # Some shapes refuse a window whose axes are not named.
        window = task.window if isinstance(task, Filter) and axis is DEFAULT_AXIS else ()
        self._unnamed_window = window if x.ndim > len(window) else ()

    def run(self, x: Array, out: Array) -> Array:
        """Return None if the call must take the long way, which also words what is wrong."""
        context = _contexts.current.by_selector.get(self._device)
        if context is None or log.isEnabledFor(DEBUG):
            return None
        last, shape = self._last_shapes
        if x.shape != last:
            if self._unnamed_window:
                check_default_axes(self._unnamed_window, x.shape)
            shape = self._task.result_shape(x.shape)
            self._last_shapes = x.shape, shape
        if out is None:
            result = empty(shape, self._dtype)
        elif type(out) is ndarray and out.shape == shape and out.dtype == self._dtype:
            result = out
        else:
            return None
        ran = self._route.run(context.core, x, result)
        if ran is None:
            return None
        warnings, lost_to_nans = ran
        if warnings != context.warned:
            context.pass_on_warnings()
        if lost_to_nans:
            warn_of_nans(lost_to_nans)
        return result if shape or result is out else result[()]


def runs_as_it_is(task: _Task, x: Array, dtype: Dtype, options: Mapping[str, Any]) -> bool:
    """Tell whether an array needs no converting, flattening or looking through before the task."""
    if readable_dtype("x", dtype) != dtype:
        return False
    if isinstance(task, Detect | Sort):
        return options.get("axis", 0) is not None or x.ndim == 1
    # The library itself looks for large integers only on the host, and only to refuse them.
    is_checked = type(x) is ndarray and (isinstance(task, Clip) or task.takes_differences())
    return is_checked or not is_wide_integer(dtype)


def shortcut_for(outcome: Outcome, x: Array, options: Mapping[str, Any]) -> Shortcut | None:
    task, axis = outcome.task, options.get("axis", DEFAULT_AXIS)
    if task is None or not runs_as_it_is(task, x, x.dtype, options):
        return None
    return Shortcut(task, outcome.role, x, outcome.result.dtype, axis)
