"""What the public functions' signatures share."""

from typing import Literal, TypeAlias

from .._containers import Axis

EdgeName: TypeAlias = Literal[
    "reflect", "mirror", "nearest", "wrap", "constant", "shrink", "valid", "hold"
]
NanName: TypeAlias = Literal["propagate", "omit"]


def require_axis(axis: Axis | None) -> Axis:
    if axis is None:
        raise TypeError("axis is None, but a window slides along one axis")
    return axis
