"""What every place offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

import numpy as np

from .. import _core
from .._arrays import Array, Dtype, Shape, is_instance, readable_dtype, without_gaps


class Task(Protocol):
    """An operation with its options. It is hashable, and holds no array and no context."""

    def job(self) -> _core.Job: ...

    def __hash__(self) -> int: ...


class Call(NamedTuple):
    """A task with its arrays, by the roles that `_core.pyi` lists."""

    task: Task
    inputs: dict[str, Array]
    outputs: dict[str, Array]
    lists_hits: bool = False
    # The plan holds the contents of the input "rows".
    indexes_rows: bool = False
    # The task holds ranges, so neither its job nor its plan is kept.
    has_ranges: bool = False


class Place(ABC):
    __slots__ = ()

    @abstractmethod
    def holds(self, x: Array) -> bool:
        """Tell whether `x` is of this place's kind, and lies here."""

    @abstractmethod
    def to_host(self, x: Array) -> Array: ...

    @abstractmethod
    def from_host(self, x: Array) -> Array: ...

    @abstractmethod
    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        """Make a dense array, with its axes in C order or in that of `like`."""

    @abstractmethod
    def run(self, call: Call) -> int:
        """Run the call, and return the true number of hits if it lists them."""

    def dtype(self, x: Array) -> Dtype:
        dtype: Dtype = x.dtype
        return dtype

    def converted(self, x: Array, dtype: Dtype) -> Array:
        """Return a copy."""
        return x.astype(dtype)

    def shortened(self, x: Array, length: int) -> Array:
        """Return a copy of the start, so that the rest can be freed."""
        return self.converted(x[:length], self.dtype(x))

    def reshaped(self, x: Array, shape: Shape) -> Array:
        """Return the same elements in C order: a view, if possible."""
        return x.reshape(shape)

    def assign(self, target: Array, source: Array) -> None:
        target[...] = source

    def check_writable(self, out: Array) -> None:  # noqa: B027
        """Refuse an array of the right shape and type that the library still cannot write."""

    def readable(self, name: str, x: Array) -> Array:
        """Return an array of this place as the library can read it: itself, if possible."""
        given = self.dtype(x)
        dtype = readable_dtype(name, given)
        return x if dtype == given else self.converted(x, dtype)

    def bring(self, name: str, x: Array) -> Array:
        """Return a further input, which may come from the host, as an array of this place."""
        x = without_gaps(name, x)
        if self.holds(x):
            return x
        if hasattr(x, "queue") or str(getattr(x, "device", "cpu")) != "cpu":
            raise TypeError(f"{name} must be a host array, or lie where the main input does")
        if is_instance(x, "torch", "Tensor"):
            from .torch import refuse_derivatives

            refuse_derivatives(name, x)
        x = np.asarray(x)
        readable_dtype(name, x.dtype)
        return self.from_host(x.astype(x.dtype.newbyteorder("="), copy=False))

    def result(self, out: Array, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        """Return the caller's `out`, checked, or else a new array."""
        if out is None:
            return self.empty(shape, dtype, like)
        if not self.holds(out):
            raise TypeError("out must be of the input's kind of array, and on its device")
        if tuple(out.shape) != tuple(shape):
            raise ValueError(f"out has the shape {tuple(out.shape)}; it must be {tuple(shape)}")
        if self.dtype(out) != dtype:
            raise TypeError(f"out has the type {self.dtype(out)}; it must be {dtype}")
        self.check_writable(out)
        return out
