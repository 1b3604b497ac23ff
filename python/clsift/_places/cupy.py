"""CuPy's arrays."""

import math
from collections.abc import Hashable

import cupy

from .._arrays import Array, Dtype, Shape
from .._errors import Error
from .cuda import CudaPlace
from .plans import refuse_device


def _check_aligned(name: str, x: Array) -> None:
    """CuPy's own kernels could not even copy such an array."""
    if math.gcd(x.data.ptr, *x.strides) % x.itemsize:
        raise ValueError(f"{name} is not aligned to the size of its elements")


class CupyPlace(CudaPlace, array_type=cupy.ndarray):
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

    def readable(self, name: str, x: Array) -> Array:
        _check_aligned(name, x)
        return super().readable(name, x)

    def check_writable(self, out: Array) -> None:
        _check_aligned("out", out)

    @staticmethod
    def dense_kind(x: Array) -> Hashable:
        return (x.data.device_id, x.dtype, x.shape) if x.flags.c_contiguous else None

    def ordinal(self) -> int:
        if cupy.cuda.runtime.is_hip:
            raise Error("the GPU is not CUDA's")
        return int(self._gpu.id)

    def stream(self) -> int:
        return int(cupy.cuda.get_current_stream(self._gpu.id).ptr)

    def wait_for_stream(self) -> None:
        with self._gpu:
            cupy.cuda.get_current_stream().synchronize()

    def address(self, x: Array) -> int:
        return int(x.data.ptr)

    def strides(self, x: Array) -> Shape:
        return tuple(stride // x.itemsize for stride in x.strides)
