"""What the series and data frames of all libraries share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import FLOAT64, Shape, is_masked, large_integer, most_telling
from .._tasks.groups import Group
from .contents import Contents
from .plain import DEFAULT_AXIS, Axis, Container, Several

_AXIS_NAMES: dict[object, int] = {DEFAULT_AXIS: 0, "index": 0, "columns": 1}


def _numbered(axis: Any) -> Any:
    if isinstance(axis, Several):
        return axis.mapped(_numbered)
    if not isinstance(axis, str) and axis is not DEFAULT_AXIS:
        return axis
    if axis not in _AXIS_NAMES:
        raise ValueError(f"axis is {axis!r}; it must be a number, 'index' or 'columns'")
    return _AXIS_NAMES[axis]


def numbers_by_type(dtypes: Sequence[Any]) -> dict[Any, list[int]]:
    numbers: dict[Any, list[int]] = {}
    for number, dtype in enumerate(dtypes):
        numbers.setdefault(dtype, []).append(number)
    return numbers


def of_groups(groups: Sequence[Group], shape: Shape) -> Contents:
    """The values get a type common to all columns, with NaN for a missing one."""
    arrays = [group.values for group in groups]
    has_gaps = any(map(is_masked, arrays))
    if len(arrays) == 1 and not has_gaps:
        return Contents(arrays[0].reshape(shape))
    common = np.result_type(*(each.dtype for each in arrays)) if arrays else FLOAT64
    if has_gaps and common.kind != "f":
        common = FLOAT64
    values = np.empty((shape[0], sum(len(group.numbers) for group in groups)), common, order="F")
    for numbers, own in groups:
        values[:, numbers] = own.astype(common).filled(np.nan) if is_masked(own) else own
    integer = most_telling(map(large_integer, arrays)) if common.kind == "f" else None
    return Contents(values.reshape(shape), converted_integer=integer, groups=tuple(groups))


class TableContainer(Container):
    """Its rows run down its columns, unless the caller says otherwise."""

    __slots__ = ("_x",)

    def __init__(self, x: Any, contents: Contents, axis: Axis | Several | None) -> None:
        self._x = x
        super().__init__(contents, _numbered(axis))

    def number_of(self, axis: Any, dim: Any) -> int:
        return super().number_of(_numbered(axis), dim)
