"""CuPy's arrays."""

import math

import cupy

from .._arrays import Array, Dtype, Shape
from .._errors import Error
from .cuda import CudaPlace
from .place import Call
from .plans import refuse_device


class CupyPlace(CudaPlace):
    def __init__(self, x: Array, device: str) -> None:
        refuse_device(device, "a CuPy array")
        self._gpu = x.device

    def holds(self, x: Array) -> bool:
        return isinstance(x, cupy.ndarray) and x.device == self._gpu

    def to_host(self, x: Array) -> Array:
        return x.get()

    def from_host(self, x: Array) -> Array:
        with self._gpu:
            return cupy.asarray(x)

    def converted(self, x: Array, dtype: Dtype) -> Array:
        with self._gpu:
            return x.astype(dtype)

    def assign(self, target: Array, source: Array) -> None:
        with self._gpu:
            target[...] = source

    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        with self._gpu:
            if like is None or like.flags.c_contiguous:
                return cupy.empty(shape, dtype)
            return cupy.empty_like(like, dtype, shape=shape)

    def run(self, call: Call) -> int:
        with self._gpu:
            return super().run(call)

    def ordinal(self) -> int:
        if cupy.cuda.runtime.is_hip:
            raise Error("the GPU is not CUDA's")
        return int(self._gpu.id)

    def strides(self, x: Array) -> Shape:
        return tuple(x.strides)

    def from_dlpack(self, memory: object) -> Array:
        return cupy.from_dlpack(memory)

    def view(self, memory: Array, dtype: Dtype, shape: Shape, strides: Shape) -> Array:
        if math.prod(shape) == 0:
            return cupy.empty(shape, dtype)
        byte_strides = tuple(stride * dtype.itemsize for stride in strides)
        return cupy.ndarray(shape, dtype, memory.data, byte_strides)

    def wait_for_stream(self) -> None:
        cupy.cuda.get_current_stream().synchronize()

    def release_idle_memory(self) -> None:
        cupy.get_default_memory_pool().free_all_blocks()
