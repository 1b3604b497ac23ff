"""PyOpenCL's arrays, which the library works on where they lie, on their own queue."""

from contextlib import suppress

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

from .. import _core
from .._arrays import INT64, UINT8, Array, Dtype, Shape, dense_strides
from .._contexts import contexts
from . import backlog
from .gather import enqueue_gather
from .place import Call, Place
from .plans import plan_for, refuse_device


def _layout(x: Array) -> "_core.Layout":
    size = x.dtype.itemsize
    return x.dtype.kind, size, x.shape, tuple(stride // size for stride in x.strides)


def _mem(x: Array) -> "_core.Mem":
    return (x.base_data.int_ptr, x.offset) if x.size > 0 else (0, 0)


def _check_addressable(name: str, x: Array) -> None:
    if x.size > 0 and not isinstance(x.base_data, cl.MemoryObjectHolder):
        raise TypeError(f"{name} lies in shared virtual memory; it must lie in an OpenCL buffer")
    if any(step % x.dtype.itemsize for step in (x.offset, *x.strides)):
        raise ValueError(f"{name} is not aligned to the size of its elements")


class PyopenclPlace(Place):
    def __init__(self, x: Array, device: str) -> None:
        refuse_device(device, "a PyOpenCL array")
        if x.queue is None:
            raise ValueError("the PyOpenCL array has no queue; give it one by with_queue")
        self._queue: Array = x.queue
        self._allocator = x.allocator
        backlog.wait_for_room(self._queue)

    def holds(self, x: Array) -> bool:
        return isinstance(x, cl_array.Array) and x.context == self._queue.context

    def to_host(self, x: Array) -> Array:
        if x.size == 0 or x.flags.forc:
            return x.get(self._queue)
        # PyOpenCL reads only dense arrays, so this reads the gaps too.
        reaches = [(length - 1) * stride for length, stride in zip(x.shape, x.strides, strict=True)]
        behind = -sum(reach for reach in reaches if reach < 0)
        span = np.empty(sum(map(abs, reaches)) + x.dtype.itemsize, UINT8)
        start = x.offset - behind
        cl.enqueue_copy(self._queue, span, x.base_data, src_offset=start, wait_for=x.events)
        return np.ndarray(x.shape, x.dtype, span, behind, x.strides)

    def from_host(self, x: Array) -> Array:
        return cl_array.to_device(self._queue, np.asarray(x, order="C"), self._allocator)

    def converted(self, x: Array, dtype: Dtype) -> Array:
        # PyOpenCL's own conversion takes neither gaps, bool nor float16.
        return self.from_host(self.to_host(x).astype(dtype))

    def shortened(self, x: Array, length: int) -> Array:
        if length == 0:
            return self.empty((0, *x.shape[1:]), x.dtype)
        start = x[:length].copy()
        backlog.keep_until(start.events[-1], self._queue, [x, start])
        return start

    def reshaped(self, x: Array, shape: Shape) -> Array:
        with suppress(ValueError):  # It cannot be done without a copy.
            return x.reshape(shape)
        _check_addressable("x", x)
        dense = self.empty(shape, x.dtype)
        dense.add_event(enqueue_gather(self._queue, x, dense))
        backlog.keep_until(dense.events[-1], self._queue, [x, dense])
        return dense

    def assign(self, target: Array, source: Array) -> None:
        if not target.flags.forc:
            raise ValueError("out has gaps, which PyOpenCL cannot copy into")
        ordered = np.empty(target.shape, target.dtype, "C" if target.flags.c_contiguous else "F")
        ordered[...] = self.to_host(source)
        target.finish()  # `set` does not wait for its events.
        target.set(ordered, self._queue)

    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        steps = dense_strides(shape, None if like is None else like.strides)
        strides = tuple(step * dtype.itemsize for step in steps)
        return cl_array.Array(self._queue, shape, dtype, strides=strides, allocator=self._allocator)

    def readable(self, name: str, x: Array) -> Array:
        _check_addressable(name, x)
        return super().readable(name, x)

    def check_writable(self, out: Array) -> None:
        _check_addressable("out", out)

    def run(self, call: Call) -> int:
        queue = self._queue
        # Planning waits for its queue, so it gets one that holds none of the caller's work.
        context = contexts().on_queue(
            (queue.context.int_ptr, queue.device.int_ptr),
            lambda: cl.CommandQueue(queue.context, queue.device),
        )
        arrays = call.inputs | call.outputs
        for x in arrays.values():
            if x.queue is not None and x.queue != queue:
                x.queue.flush()
        if call.indexes_rows:
            arrays["rows"].finish()
            queue.finish()

        layouts = {role: _layout(x) for role, x in arrays.items()}
        buffers = {role: _mem(x) for role, x in arrays.items()}
        plan = plan_for(context, call, layouts, buffers)
        wait_list = [event.int_ptr for x in arrays.values() for event in x.events]
        own = {"total": self.empty((), INT64)} if call.lists_hits else {}
        if plan.workspace_bytes:
            own["workspace"] = self.empty((plan.workspace_bytes,), UINT8)
        buffers |= {role: _mem(x) for role, x in own.items()}
        used = [*arrays.values(), *own.values()]
        try:
            launch = plan.enqueue(queue.int_ptr, buffers, wait_list)
        except BaseException:
            # Some of its commands may be on the queue already.
            backlog.keep_until(cl.enqueue_marker(queue), queue, used)
            raise
        # With every command's event, reading a result raises if any of them failed.
        events = [cl.Event.from_int_ptr(event) for event in launch.events()]
        backlog.keep_until(events[-1], queue, used)
        # These come after an output's earlier events, which the backlog now keeps.
        for x in call.outputs.values():
            x.events[:] = events
        if not call.lists_hits:
            return 0
        launch.wait()
        backlog.release_ended()
        return int(own["total"].get())
