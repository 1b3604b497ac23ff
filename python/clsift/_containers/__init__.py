"""A container is what a caller passed: an array, perhaps with labels that its results get too."""

from itertools import chain
from typing import Any

import numpy as np

from .._arrays import Array, is_instance, is_lazy, is_masked
from .._places.rehearsal import StandIn
from .plain import DEFAULT_AXIS, Axis, Container, Default

_MOST_DIMENSIONS = 64
# The arrays that the package works on as they are.
_NATIVE = (
    ("cupy", "ndarray"),
    ("torch", "Tensor"),
    ("pyopencl.array", "Array"),
)
# NumPy would convert these wrongly, or load them whole.
_REFUSED = (
    ("xarray", "Dataset", "an xarray Dataset; pass one variable, or use Dataset.map"),
    ("dask.dataframe", "DataFrame", "a Dask DataFrame; use to_dask_array(lengths=True)"),
    ("dask.dataframe", "Series", "a Dask Series; use to_dask_array(lengths=True)"),
)


def _holds_masks(items: Any) -> bool:
    """Look through nested lists, a level at a time."""
    for _ in range(_MOST_DIMENSIONS):
        one_of_each_type = {type(item): item for item in items}.values()
        if any(map(is_masked, one_of_each_type)):
            return True
        if not any(isinstance(item, list | tuple) for item in one_of_each_type):
            return False
        items = list(chain.from_iterable(item for item in items if isinstance(item, list | tuple)))
    return False


def as_array(name: str, x: Any) -> Array:
    """Return `x` as an array without labels, and without losing a mask."""
    if type(x) in (np.ndarray, StandIn) or is_masked(x):
        return x
    if isinstance(x, np.ndarray) and hasattr(x, "mask"):
        return np.ma.MaskedArray(np.asarray(x), np.asarray(x.mask))
    if isinstance(x, list | tuple):
        return (
            np.ma.stack([as_array(name, each) for each in x]) if _holds_masks(x) else np.asarray(x)
        )
    if is_lazy(x):
        from .._lazy.blocks import regular

        return regular(x)
    if is_instance(x, "xarray", "DataArray") or is_instance(x, "xarray", "Variable"):
        return as_array(name, x.data)
    if any(is_instance(x, module, kind) for module, kind in _NATIVE):
        return x
    for module, kind, advice in _REFUSED:
        if is_instance(x, module, kind):
            raise TypeError(f"{name} is {advice}")
    return np.asarray(x)


def _unlabelled(name: str, x: Any) -> Array:
    """pandas' own conversion of nullable integers would round them without a word."""
    if is_instance(x, "pandas", "Index") or is_instance(
        x, "pandas.api.extensions", "ExtensionArray"
    ):
        from .pandas import values_of_array

        return values_of_array(name, x)
    return as_array(name, x)


def unwrap(x: Any, axis: Axis | None, dim: Any = None, name: str = "x") -> Container:
    """An `axis` of None joins all values into one row."""
    if type(x) is np.ndarray and dim is None:
        return Container(x, axis)
    if is_instance(x, "xarray", "DataArray"):
        from .xarray import DataArrayContainer

        return DataArrayContainer(x, _unlabelled(name, x.data), axis, dim)
    if dim is not None:
        raise TypeError(f"dim is {dim!r}, but only an xarray DataArray names its dimensions")
    if is_instance(x, "pandas", "Series") or is_instance(x, "pandas", "DataFrame"):
        from .pandas import PandasContainer

        return PandasContainer(x, axis)
    return Container(_unlabelled(name, x), axis)


__all__ = ["DEFAULT_AXIS", "Axis", "Container", "Default", "as_array", "unwrap"]
