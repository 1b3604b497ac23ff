"""NumPy's arrays, which the library takes to any device in pieces."""

import logging
from functools import lru_cache

import numpy as np

from .. import _core
from .._arrays import Array, Dtype, Shape, is_masked, readable_dtype
from .._contexts import contexts, log
from .place import Call, Place, Task


def _is_addressable(x: Array) -> bool:
    """The library counts strides in elements."""
    flags = x.flags
    return bool(flags.aligned and (flags.forc or not any(s % x.itemsize for s in x.strides)))


@lru_cache(maxsize=128, typed=True)
def _job_of(task: Task) -> _core.Job:
    return task.job()


class HostPlace(Place):
    __slots__ = ("_device",)

    def __init__(self, device: str) -> None:
        self._device = device

    def holds(self, x: Array) -> bool:
        return isinstance(x, np.ndarray) and not is_masked(x)

    def to_host(self, x: Array) -> Array:
        return x

    def from_host(self, x: Array) -> Array:
        return x

    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        if like is None or like.flags.c_contiguous:
            return np.empty(shape, dtype)
        return np.empty_like(like, dtype, subok=False, shape=shape)

    def readable(self, name: str, x: Array) -> Array:
        dtype = readable_dtype(name, x.dtype)
        return x if dtype is x.dtype and _is_addressable(x) else x.astype(dtype)

    def check_writable(self, out: Array) -> None:
        if not out.flags.writeable:
            raise ValueError("out is read-only")
        if not _is_addressable(out):
            raise ValueError("out is not aligned to the size of its elements")

    def run(self, call: Call) -> int:
        context = contexts().on_device(self._device)
        job = call.task.job() if call.has_ranges else _job_of(call.task)
        report = job.run(context.core, call.inputs, call.outputs)
        context.pass_on_warnings()
        if log.isEnabledFor(logging.DEBUG):
            log.debug(
                "%s on %s: variant %s, kernel %s, %d pieces, %d device bytes",
                type(call.task).__name__.lower(),
                report.device,
                report.variant,
                report.kernel,
                report.pieces,
                report.device_bytes,
            )
        return report.hits
