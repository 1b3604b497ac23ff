"""A place is where a kind of array lies, and how the library gets at it there."""

from collections.abc import Hashable

import numpy as np

from .._arrays import Array, is_instance
from .cuda import CudaPlace
from .host import HostPlace
from .place import Call, Place


def place_of(x: Array, device: str = "") -> Place:
    """Return the place of a call whose main input is `x`."""
    if type(x) is np.ndarray:
        return HostPlace(device)
    if is_instance(x, "torch", "Tensor"):
        from .torch import TorchPlace

        return TorchPlace(x, device)
    if is_instance(x, "cupy", "ndarray"):
        from .cupy import CupyPlace

        return CupyPlace(x, device)
    if is_instance(x, "pyopencl.array", "Array"):
        from .pyopencl import PyopenclPlace

        return PyopenclPlace(x, device)
    return HostPlace(device)


def dense_cuda_kind(x: Array) -> Hashable:
    """Return `CudaPlace.dense_kind` for the types whose place is loaded, and else None."""
    place = CudaPlace.by_array_type.get(type(x))
    return place.dense_kind(x) if place else None


def to_host(x: Array) -> Array:
    return place_of(x).to_host(x)


__all__ = ["Call", "HostPlace", "Place", "dense_cuda_kind", "place_of", "to_host"]
