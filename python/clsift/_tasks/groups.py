"""Searches and sorts of a table whose columns differ in type.

A common type would round a column's integers, or keep a threshold from being rounded to the
column's floats. So each column is compared in its own type, whatever stands beside it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._arrays import FLOAT64, INT64, Array, large_integer, readable_dtype, without_gaps
from .._places import to_host
from .detect import LIST_WIDTHS, Detect, complete, is_by_row, output_dtype
from .sort import Sort


class Group(NamedTuple):
    """The columns of one type."""

    numbers: list[int]
    # Of shape (lines, columns). Integers and bools are masked where they are missing.
    values: Array


def _count(groups: Sequence[Group]) -> int:
    return sum(len(group.numbers) for group in groups)


def _share(name: str, by_row: Any, numbers: list[int]) -> Any:
    if not is_by_row(by_row):
        return by_row
    by_row = to_host(by_row)
    readable_dtype(name, by_row.dtype)
    return np.ravel(complete(name, by_row))[numbers]


def argsort_down(task: Sort, groups: Sequence[Group]) -> Array:
    order = np.empty((len(groups[0].values), _count(groups)), INT64, order="F")
    for numbers, values in groups:
        order[:, numbers] = task.indices(values)
    return order


def detect_down(
    task: Detect, groups: Sequence[Group], above: Any, below: Any, skip: Array
) -> Array:
    by_row = {"above": above, "below": below, "skip": skip}
    parts = [
        task.run(values, *(_share(name, each, numbers) for name, each in by_row.items()))
        for numbers, values in groups
    ]
    if task.output in LIST_WIDTHS:
        for group, part in zip(groups, parts, strict=True):
            part[:, 0] = np.take(group.numbers, part[:, 0])
        found = np.concatenate(parts)
        return found[np.argsort(found[:, 0], kind="stable")]
    result = np.empty(_count(groups), output_dtype(task.output))
    for group, part in zip(groups, parts, strict=True):
        result[group.numbers] = part
    return result


def _rounded(name: str, threshold: Any, like: Array) -> Array:
    """Return a column of one threshold for each line. An absent one is NaN, which has no hit."""
    if isinstance(threshold, int):
        threshold = min(max(threshold, -(2**1023)), 2**1023)
    given = np.nan if threshold is None else without_gaps(name, to_host(threshold))
    with np.errstate(over="ignore"):
        return np.asarray(given, FLOAT64).astype(like.dtype).reshape(-1, 1)


def comparable_across(groups: Sequence[Group], common: Array, above: Any, below: Any) -> Array:
    """Return a table of float64 that has the hits which each column has in its own type.

    A hit of narrower floats is one in float64 too, so it is enough to make their other values NaN.
    """
    table = common.astype(FLOAT64)
    for numbers, values in groups:
        if (integer := large_integer(values)) is not None:
            raise ValueError(
                f"x holds {integer}, an integer past 2^53, which cannot be compared exactly across "
                "columns that need float64; give all the columns one type"
            )
        if values.dtype.kind == "f" and values.dtype.itemsize < FLOAT64.itemsize:
            is_above = values > _rounded("above", above, values)
            is_below = values < _rounded("below", below, values)
            table[:, numbers] = np.where(is_above | is_below, values, np.nan)
    return table
