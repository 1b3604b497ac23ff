"""Checks of the arguments that are not arrays. Each error names the argument and its value."""

import numbers
from enum import Enum
from typing import Any, TypeVar

import numpy as np

Choice = TypeVar("Choice", bound=Enum)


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


def choice(name: str, value: Any, choices: type[Choice]) -> Choice:
    try:
        return choices[text(name, value)]
    except KeyError:
        allowed = ", ".join(repr(member.name) for member in choices)
        raise ValueError(f"{name} is {value!r}; it must be one of {allowed}") from None


def axis_of(value: Any, dimensions: int) -> int:
    """Return the axis, counted from 0."""
    axis = whole("axis", value)
    if dimensions == 0:
        raise ValueError("the input is a single value; it must have at least one dimension")
    if not -dimensions <= axis < dimensions:
        raise np.exceptions.AxisError(axis, dimensions)
    return axis % dimensions
