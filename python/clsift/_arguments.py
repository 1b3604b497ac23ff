"""Checks of the arguments that are not arrays. Each error names the argument and its value."""

import math
import numbers
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

# The extension module knows the library's choices by these names.
CenterName: TypeAlias = Literal["median", "mean"]
ClosedName: TypeAlias = Literal["right", "left", "both", "neither"]
EdgeName: TypeAlias = Literal[
    "reflect", "mirror", "nearest", "wrap", "constant", "shrink", "valid", "hold"
]
MethodName: TypeAlias = Literal[
    "linear",
    "lower",
    "higher",
    "nearest",
    "midpoint",
    "hazen",
    "weibull",
    "median_unbiased",
    "normal_unbiased",
    "interpolated_inverted_cdf",
]
NanName: TypeAlias = Literal["propagate", "omit"]
NoiseName: TypeAlias = Literal["residual", "difference", "window"]
OutputName: TypeAlias = Literal["any", "count", "first", "hits", "events"]
SideName: TypeAlias = Literal["above", "below", "both"]
SpreadName: TypeAlias = Literal["std", "mad"]
TiesName: TypeAlias = Literal["average", "min", "max"]


def whole(name: str, value: Any) -> int:
    if type(value) is int and -(2**63) <= value < 2**63:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is {value!r}; it must be a whole number")
    if not -(2**63) <= int(value) < 2**63:
        raise ValueError(f"{name} is {value}, which doesn't fit in 64 bits")
    return int(value)


def real(name: str, value: Any) -> float:
    if type(value) is float:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {value!r}; it must be a number")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is {value}, which doesn't fit in float64") from None


def positive(name: str, value: Any) -> float:
    if not 0 < (number := real(name, value)) < math.inf:
        raise ValueError(f"{name} is {value}; it must be finite, and above 0")
    return number


def is_sequence(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def pair(name: str, value: Any) -> tuple[int, int]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} is {value!r}; it must be a pair of whole numbers") from None
    return whole(f"{name}[0]", first), whole(f"{name}[1]", second)


def flag(name: str, value: Any) -> bool:
    if value is True or value is False:
        return value
    if isinstance(value, np.bool_ | numbers.Integral) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} is {value!r}; it must be True or False")


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} is {value!r}; it must be a string")
    return value


def one_of(literal: Any, *, or_none: bool = False) -> Callable[[str, Any], Any]:
    """Return the check of an argument that must be one of a `Literal`'s names."""
    names = {name: name for name in get_args(literal)}

    def check(name: str, value: Any) -> Any:
        if (type(value) is str and value in names) or (value is None and or_none):
            return value
        if text(name, value) not in names:
            raise ValueError(
                f"{name} is {value!r}; it must be one of {', '.join(map(repr, names))}"
            )
        return names[value]

    return check


def axis_of(value: Any, dimensions: int) -> int:
    """Return the axis, counted from 0."""
    axis = whole("axis", value)
    if dimensions == 0:
        raise ValueError("the input is a single value; it must have at least one dimension")
    if not -dimensions <= axis < dimensions:
        raise np.exceptions.AxisError(axis, dimensions)
    return axis % dimensions


def axes_of(values: tuple[Any, ...], dimensions: int) -> tuple[int, ...]:
    """Return the axes, counted from 0 and in order."""
    axes = {axis_of(value, dimensions) for value in values}
    if len(axes) < len(values):
        raise ValueError(f"axis is {values}, which has a repeated axis; name each once")
    return tuple(sorted(axes))
