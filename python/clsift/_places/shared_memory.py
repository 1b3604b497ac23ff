"""Memory that both CUDA and OpenCL can address. A block takes long to make, so they are pooled."""

import os
import threading
import weakref
from contextlib import ExitStack

from .. import _core
from .._arrays import Array
from .._contexts import Context, contexts
from .._errors import Error
from .cuda_driver import CudaDevice

# Idle blocks keep at most this part of the device's memory.
_IDLE_SHARE = 1 / 16


class Block:
    def __init__(self, context: _core.Context, device: CudaDevice, size: int) -> None:
        self.size = size
        # Each framework's array of these bytes.
        self.views: dict[type, Array] = {}
        with ExitStack() as undo:
            address, descriptor = undo.enter_context(device.shareable(size))
            try:
                buffers = [_core.import_buffer(context, descriptor, size)]
            except BaseException:
                os.close(descriptor)  # Once it is imported, the driver owns it.
                raise
            undo.callback(buffers.clear)
            self.mem = (buffers[0].address, 0)
            self.dlpack = _core.cuda_bytes(address, size, device.ordinal)
            # The system frees it at exit, when the drivers may be gone already.
            weakref.finalize(self, undo.pop_all().close).atexit = False


class Pool:
    def __init__(self, context: _core.Context, device: CudaDevice) -> None:
        self._context = context
        self._device = device
        self._granularity = device.granularity()
        self._most_idle = context.device().memory_bytes * _IDLE_SHARE
        self._idle: list[Block] = []
        self._lock = threading.Lock()
        # Whether a driver can really share shows only when it is tried.
        self.put_back([self.take(1)])

    def take(self, size: int) -> Block:
        with self._lock:
            if fitting := [block for block in self._idle if block.size >= size]:
                block = min(fitting, key=lambda block: block.size)
                self._idle.remove(block)
                return block
        # Sizes go in steps of up to an eighth, so that a growing array finds a block.
        step = max(self._granularity, 1 << max(size.bit_length() - 4, 0))
        return Block(self._context, self._device, -(-max(size, 1) // step) * step)

    def put_back(self, blocks: list[Block]) -> None:
        with self._lock:
            self._idle += blocks
            while sum(block.size for block in self._idle) > self._most_idle:
                del self._idle[0]

    def clear(self) -> None:
        with self._lock:
            self._idle.clear()


_twins: dict[int, tuple[CudaDevice, int]] = {}


def _opencl_twin(ordinal: int) -> tuple[CudaDevice, int]:
    """Return a CUDA device, and its number among OpenCL's, which orders them differently."""
    if ordinal not in _twins:
        device = CudaDevice(ordinal)
        uuids = [_core.device_uuid(info) for info in _core.devices() if info.id]
        if device.uuid() not in uuids:
            raise Error("no OpenCL driver offers the array's GPU")
        _twins[ordinal] = device, uuids.index(device.uuid())
    return _twins[ordinal]


def shared_memory_of(ordinal: int) -> tuple[Context, Pool]:
    """Return the context and the pool for a CUDA device, or raise an `Error` that says why not."""
    device, index = _opencl_twin(ordinal)
    context = contexts().on_device(str(index))
    if context.memory is None:
        if not _core.can_import(context.core.device()):
            raise Error("the OpenCL driver, or its loader, cannot import CUDA's memory")
        context.memory = Pool(context.core, device)
    return context, context.memory
