"""A short way to the kernels for a call that is repeated on dense arrays of CuPy or PyTorch.

The plan of a first call is kept, and later calls with the same arguments, on arrays of the same
GPU, type and shape, only launch it.
"""

from collections.abc import Mapping
from logging import DEBUG
from typing import Any

from .. import _contexts
from .._arrays import Array
from .._contexts import log
from .._errors import Error
from .._places import Call, place_of
from .._places.cuda import CudaPlace
from .shortcut import Outcome, runs_as_it_is


class CudaShortcut:
    __slots__ = ("__weakref__", "_dtype", "_kind", "_place", "_role", "_shape")

    def __init__(self, place: CudaPlace, call: Call) -> None:
        self._place = place
        _contexts.current.plans_of_shortcuts[self] = place.plan(call)
        ((self._role, result),) = call.outputs.items()
        self._shape, self._dtype = tuple(result.shape), place.dtype(result)
        self._kind = place.dense_kind(result)

    def run(self, x: Array, out: Array) -> Array:
        """Return None if the call must take the long way, which also words what is wrong."""
        place, plan = self._place, _contexts.current.plans_of_shortcuts.get(self)
        if plan is None or log.isEnabledFor(DEBUG):
            return None
        if out is not None and (type(out) is not type(x) or self._kind != place.dense_kind(out)):
            return None
        result = place.result(out, self._shape, self._dtype)
        place.launch(plan, {"input": place.readable("x", x)}, {self._role: result})
        return result


def cuda_shortcut_for(
    outcome: Outcome, x: Array, options: Mapping[str, Any]
) -> CudaShortcut | None:
    """Return None unless the result is a dense array like `x`, which went to the task as it is."""
    place, result = place_of(x), outcome.result
    assert isinstance(place, CudaPlace)
    if type(result) is not type(x) or place.dense_kind(result) is None:
        return None
    if outcome.task is None or not runs_as_it_is(outcome.task, x, place.dtype(x), options):
        return None
    try:
        return CudaShortcut(place, Call(outcome.task, {"input": x}, {outcome.role: result}))
    except Error:  # The arrays go through the host.
        return None
