"""Arrays on a CUDA device. OpenCL cannot address them, so they pass through shared memory.

The framework does the copies, on the caller's current stream. The host waits between its part and
OpenCL's, since neither can wait for the other.
"""

import math
from abc import abstractmethod
from typing import NamedTuple

from .. import _core
from .._arrays import INT64, Array, Dtype, Shape, dense_strides
from .._contexts import Context
from .._errors import Error, warn
from .host import HostPlace
from .place import Call, Place
from .plans import plan_for
from .shared_memory import Block, Pool, shared_memory_of


class _Twin(NamedTuple):
    """An array's stand-in in shared memory."""

    view: Array
    layout: "_core.Layout"
    mem: "_core.Mem"


class CudaPlace(Place):
    @abstractmethod
    def ordinal(self) -> int:
        """Return CUDA's number for the device, or raise an `Error` if it isn't CUDA's."""

    @abstractmethod
    def strides(self, x: Array) -> Shape: ...

    @abstractmethod
    def from_dlpack(self, memory: object) -> Array: ...

    @abstractmethod
    def view(self, memory: Array, dtype: Dtype, shape: Shape, strides: Shape) -> Array:
        """View the start of an array of bytes. The strides are dense, and in elements."""

    @abstractmethod
    def wait_for_stream(self) -> None: ...

    @abstractmethod
    def release_idle_memory(self) -> None: ...

    def run(self, call: Call) -> int:
        try:
            context, pool = shared_memory_of(self.ordinal())
        except Error as error:
            warn(f"the arrays go through the host's memory, which is slow, because {error}")
            return self._run_on_host(call)
        blocks: list[Block] = []
        hits = self._run_shared(call, context, pool, blocks)
        # After a failure they are dropped instead, since a copy may still be using them.
        pool.put_back(blocks)
        return hits

    def _run_on_host(self, call: Call) -> int:
        inputs = {role: self.to_host(x) for role, x in call.inputs.items()}
        outputs = {role: self.to_host(x) for role, x in call.outputs.items()}
        hits = HostPlace("").run(call._replace(inputs=inputs, outputs=outputs))
        for role, target in call.outputs.items():
            target[...] = self.from_host(outputs[role])
        return hits

    def _run_shared(self, call: Call, context: Context, pool: Pool, blocks: list[Block]) -> int:
        def take(size: int) -> Block:
            try:
                blocks.append(pool.take(size))
            except MemoryError:
                pool.clear()
                self.release_idle_memory()
                blocks.append(pool.take(size))
            return blocks[-1]

        def twin(dtype: Dtype, shape: Shape, strides: Shape) -> _Twin:
            block = take(math.prod(shape) * dtype.itemsize)
            if type(self) not in block.views:
                block.views[type(self)] = self.from_dlpack(block.dlpack)
            view = self.view(block.views[type(self)], dtype, shape, strides)
            return _Twin(view, (dtype.kind, dtype.itemsize, shape, strides), block.mem)

        def twin_of(x: Array) -> _Twin:
            shape = tuple(x.shape)
            return twin(self.dtype(x), shape, dense_strides(shape, self.strides(x)))

        arrays = call.inputs | call.outputs
        twins = {role: twin_of(x) for role, x in arrays.items()}
        layouts = {role: each.layout for role, each in twins.items()}
        if call.lists_hits:
            twins["total"] = twin(INT64, (1,), (1,))
        try:
            for role, x in (arrays if call.reads_output else call.inputs).items():
                twins[role].view[...] = x
        finally:
            self.wait_for_stream()

        buffers = {role: each.mem for role, each in twins.items()}
        plan = plan_for(context, call, layouts, buffers)
        if plan.workspace_bytes:
            buffers["workspace"] = take(plan.workspace_bytes).mem
        plan.enqueue(0, buffers, ()).wait()

        try:
            for role, x in call.outputs.items():
                x[...] = twins[role].view
            return int(self.to_host(twins["total"].view)[0]) if call.lists_hits else 0
        finally:
            self.wait_for_stream()
