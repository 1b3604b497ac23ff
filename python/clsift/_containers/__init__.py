"""A container is what a caller passed: an array, perhaps with labels that its results get too."""

from typing import Any

import numpy as np

from .._arguments import is_sequence
from .._arrays import is_instance
from .contents import Contents, Measure, measure_of
from .plain import DEFAULT_AXIS, Axis, Container, Several
from .reading import ARROW, PANDAS, POLARS, as_array, contents_of, is_any


def unwrap(x: Any, axis: Axis | Several | None, dim: Any = None, name: str = "x") -> Container:
    """An `axis` of None joins all values into one row."""
    if type(x) is np.ndarray and dim is None:
        return Container(Contents(x), axis)
    if is_instance(x, "xarray", "DataArray"):
        from .xarray import DataArrayContainer

        return DataArrayContainer(x, contents_of(name, x.data), axis, dim)
    if dim is not None:
        raise TypeError(f"dim is {dim!r}, but only xarray's arrays name their dimensions")
    if is_any(x, PANDAS):
        from .pandas import PandasContainer

        return PandasContainer(x, axis)
    if is_any(x, POLARS):
        from .polars import PolarsContainer

        return PolarsContainer(x, axis)
    if is_any(x, ARROW):
        from .arrow import ArrowContainer

        return ArrowContainer(x, axis)
    return Container(contents_of(name, x), axis)


def unwrap_with_axes(x: Any, axis: Any, dim: Any) -> Container:
    """For rows along any number of axes. An `axis` of None means all, and flattens nothing."""
    if axis is None or is_sequence(axis):
        axis = Several(None if axis is None else tuple(axis))
    # A tuple may also be one dimension's name.
    if (
        isinstance(dim, tuple | list)
        and is_instance(x, "xarray", "DataArray")
        and dim not in x.dims
    ):
        dim = Several(tuple(dim))
    return unwrap(x, axis, dim)


__all__ = [
    "DEFAULT_AXIS",
    "Axis",
    "Container",
    "Measure",
    "as_array",
    "measure_of",
    "unwrap",
    "unwrap_with_axes",
]
