"""A container is what a caller passed: an array, perhaps with labels that its results get too."""

from typing import Any

import numpy as np

from .._arrays import Array, is_instance, is_masked
from .plain import DEFAULT_AXIS, Axis, Container, Default

# The arrays that the package works on as they are.
_NATIVE = (
    ("dask.array", "Array"),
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


def as_array(name: str, x: Any) -> Array:
    """Return `x` as an array without labels, and without losing a mask."""
    if type(x) is np.ndarray or is_masked(x):
        return x
    if isinstance(x, np.ndarray) and hasattr(x, "mask"):
        return np.ma.MaskedArray(np.asarray(x), np.asarray(x.mask))
    if isinstance(x, list | tuple):
        one_of_each_type = {type(item): item for item in x}.values()
        return np.ma.stack(x) if any(map(is_masked, one_of_each_type)) else np.asarray(x)
    if any(is_instance(x, module, kind) for module, kind in _NATIVE):
        return x
    for module, kind, advice in _REFUSED:
        if is_instance(x, module, kind):
            raise TypeError(f"{name} is {advice}")
    return np.asarray(x)


def unwrap(x: Any, axis: Axis | None, dim: Any = None, name: str = "x") -> Container:
    """An `axis` of None joins all values into one row."""
    if type(x) is np.ndarray and dim is None:
        return Container(x, axis)
    if is_instance(x, "xarray", "DataArray"):
        from .xarray import DataArrayContainer

        return DataArrayContainer(x, as_array(name, x.data), axis, dim)
    if dim is not None:
        raise TypeError(f"dim is {dim!r}, but only an xarray DataArray names its dimensions")
    if is_instance(x, "pandas", "Series") or is_instance(x, "pandas", "DataFrame"):
        from .pandas import PandasContainer

        return PandasContainer(x, axis)
    return Container(as_array(name, x), axis)


__all__ = ["DEFAULT_AXIS", "Axis", "Container", "Default", "as_array", "unwrap"]
