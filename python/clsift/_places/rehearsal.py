"""A stand-in for a NumPy array, which shows what a function would ask of the library."""

from dataclasses import dataclass, field
from typing import NoReturn

from .._arrays import Array, Dtype, Shape
from .place import Call, Place


class NeedsValues(Exception):
    """The function reads or converts its array, which a stand-in cannot give."""


@dataclass(eq=False)
class StandIn:
    shape: Shape
    dtype: Dtype
    # Each with the name of its device.
    calls: list[tuple[Call, str]] = field(default_factory=list)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def reshape(self, _: Shape) -> "StandIn":
        if self.ndim != 1:
            raise NeedsValues
        return self

    def astype(self, _: Dtype) -> NoReturn:
        raise NeedsValues


class RehearsalPlace(Place):
    def __init__(self, x: StandIn, device: str) -> None:
        self._calls = x.calls
        self._device = device

    def holds(self, x: Array) -> bool:
        return isinstance(x, StandIn)

    def to_host(self, x: Array) -> NoReturn:
        raise NeedsValues

    def from_host(self, x: Array) -> NoReturn:
        raise NeedsValues

    def empty(self, shape: Shape, dtype: Dtype, like: Array = None) -> Array:
        return StandIn(shape, dtype)

    def run(self, call: Call) -> int:
        if call.lists_hits:
            raise NeedsValues
        self._calls.append((call, self._device))
        return 0
