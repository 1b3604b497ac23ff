"""PyTorch's tensors, on a CUDA device or in the host's memory."""

from collections.abc import Hashable

import numpy as np
import torch
from torch.autograd import forward_ad

from .._arrays import Array, Dtype, Shape, dense_strides
from .._errors import Error
from .cuda import CudaPlace
from .host import HostPlace
from .place import Call
from .plans import refuse_device

_TORCH_DTYPES = {
    dtype: getattr(torch, dtype.name)
    for dtype in map(np.dtype, "?bhiqBHIQefd")
    if hasattr(torch, dtype.name)
}
_NUMPY_DTYPES = {theirs: ours for ours, theirs in _TORCH_DTYPES.items()}


def refuse_derivatives(name: str, x: Array) -> None:
    """PyTorch does not see the kernels, so whatever it records around them would be wrong."""
    if x.requires_grad and torch.is_grad_enabled():
        raise ValueError(f"{name} requires a gradient, which clsift cannot give; use detach()")
    if forward_ad.unpack_dual(x).tangent is not None:
        raise ValueError(f"{name} has a tangent, which clsift cannot carry forward; use detach()")
    if torch.jit.is_tracing():
        raise ValueError(
            "torch.jit.trace cannot record a call of clsift; call it outside the trace"
        )


class TorchPlace(CudaPlace, array_type=torch.Tensor):
    def __init__(self, x: Array, device: str) -> None:
        self._where = x.device
        self._host = HostPlace(device)
        if self._where.type != "cpu":
            refuse_device(device, "a tensor on a GPU")

    def holds(self, x: Array) -> bool:
        return isinstance(x, torch.Tensor) and x.device == self._where

    def dtype(self, x: Array) -> Dtype:
        if x.dtype not in _NUMPY_DTYPES:
            raise TypeError(f"a tensor has the type {x.dtype}; convert it, as with float()")
        if x.layout != torch.strided:
            raise TypeError("a tensor is sparse; convert it with to_dense()")
        return _NUMPY_DTYPES[x.dtype]

    def to_host(self, x: Array) -> Array:
        return x.numpy(force=True)

    def from_host(self, x: Array) -> Array:
        return torch.from_numpy(np.array(x, order="C")).to(self._where)

    def converted(self, x: Array, dtype: Dtype) -> Array:
        return x.to(_TORCH_DTYPES[dtype], copy=True)

    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        strides = dense_strides(shape, None if like is None else like.stride())
        return torch.empty_strided(shape, strides, dtype=_TORCH_DTYPES[dtype], device=self._where)

    def readable(self, name: str, x: Array) -> Array:
        refuse_derivatives(name, x)
        # The memory of a negated view holds the values before the negation.
        return super().readable(name, x.resolve_neg() if x.is_neg() else x)

    def check_writable(self, out: Array) -> None:
        refuse_derivatives("out", out)
        if out.is_neg():
            raise ValueError("out is a negated view, which clsift cannot write")

    def run(self, call: Call) -> int:
        if self._where.type != "cpu":
            return super().run(call)
        for x in call.outputs.values():
            self.note_writing(x)
        inputs = {role: self.to_host(x) for role, x in call.inputs.items()}
        outputs = {role: x.detach().numpy() for role, x in call.outputs.items()}
        return self._host.run(call._replace(inputs=inputs, outputs=outputs))

    @staticmethod
    def dense_kind(x: Array) -> Hashable:
        is_plain = x.is_cuda and x.layout == torch.strided and not x.is_nested
        return (x.device, x.dtype, x.shape) if is_plain and x.is_contiguous() else None

    def ordinal(self) -> int:
        if self._where.type != "cuda" or torch.version.hip:
            raise Error("the GPU is not CUDA's")
        return int(self._where.index)

    def stream(self) -> int:
        return int(torch.cuda.current_stream(self._where).cuda_stream)

    def wait_for_stream(self) -> None:
        torch.cuda.current_stream(self._where).synchronize()

    def address(self, x: Array) -> int:
        return int(x.data_ptr())

    def strides(self, x: Array) -> Shape:
        return tuple(x.stride())

    def note_writing(self, x: Array) -> None:
        # Autograd may have saved its old values.
        torch.autograd.graph.increment_version(x)
