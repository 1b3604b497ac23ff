"""What the public functions' signatures share."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from .._containers import Axis

Function = TypeVar("Function", bound=Callable[..., Any])
EdgeName: TypeAlias = Literal[
    "reflect", "mirror", "nearest", "wrap", "constant", "shrink", "valid", "hold"
]
NanName: TypeAlias = Literal["propagate", "omit"]
MethodName: TypeAlias = Literal["linear", "lower", "higher", "nearest", "midpoint"]
ClosedName: TypeAlias = Literal["right", "left", "both", "neither"]
# Samples, or a span of time; None beside ranges.
Window: TypeAlias = float | str | timedelta | np.timedelta64 | None
# For a rectangular window.
Pair: TypeAlias = tuple[int, int]


def require_axis(axis: Axis | None) -> Axis:
    if axis is None:
        raise TypeError("axis is None, but a window slides along one axis")
    return axis
