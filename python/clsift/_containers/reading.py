"""From whatever a caller passed to its contents."""

import numbers
from collections import deque
from functools import partial
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np

from .._arrays import (
    FLOAT64,
    MOST_EXACT,
    Array,
    is_instance,
    is_lazy,
    is_masked,
    large_integer,
    most_telling,
)
from .contents import Contents, own_fill_value

_MOST_DIMENSIONS = 64
_LISTS = (list, tuple, deque)
_SCALARS = (numbers.Number, np.generic, str, bytes, NoneType)

# Classes of optional packages, by module and name.
_NATIVE = (("cupy", "ndarray"), ("torch", "Tensor"), ("pyopencl.array", "Array"))
_ASTROPY = (
    ("astropy.units", "Quantity"),
    ("astropy.utils.masked", "Masked"),
    ("astropy.table.column", "BaseColumn"),
)
XARRAY = (("xarray", "DataArray"), ("xarray", "Variable"))
PANDAS_ARRAYS = (("pandas", "Index"), ("pandas.api.extensions", "ExtensionArray"))
PANDAS = (("pandas", "Series"), ("pandas", "DataFrame"))
POLARS = (("polars", "Series"), ("polars", "DataFrame"))
ARROW = tuple(("pyarrow", name) for name in ("Array", "ChunkedArray", "Table", "RecordBatch"))
# NumPy would convert these wrongly, or load them whole.
_REFUSED = (
    ("xarray", "Dataset", "an xarray Dataset; pass one of its variables"),
    ("dask.dataframe", "DataFrame", "a Dask DataFrame; use to_dask_array(lengths=True)"),
    ("dask.dataframe", "Series", "a Dask Series; use to_dask_array(lengths=True)"),
    ("polars", "LazyFrame", "a Polars LazyFrame; use collect()"),
    ("astropy.table", "Table", "an astropy Table; pass one of its columns, or a list of them"),
    ("torch.masked", "MaskedTensor", "a MaskedTensor; use to_tensor(float('nan'))"),
)


def is_any(x: Any, classes: tuple[tuple[str, str], ...]) -> bool:
    return any(is_instance(x, module, name) for module, name in classes)


def contents_of(name: str, x: Any) -> Contents:
    """Only labels are left behind. What else cannot be kept is refused."""
    if type(x) is np.ndarray:
        return Contents(x)
    if isinstance(x, _LISTS):
        return _of_plain_list(x) if _is_plain(x) else _stacked(name, x)
    if is_lazy(x):
        return _of_lazy(name, x)
    if is_any(x, _ASTROPY):
        from .astropy import of_array

        return of_array(x)
    if is_masked(x):
        return _of_masked(name, x)
    for module, kind, advice in _REFUSED:
        if is_instance(x, module, kind):
            raise TypeError(f"{name} is {advice}")
    if is_any(x, _NATIVE):
        return Contents(x)
    if is_any(x, XARRAY):
        return contents_of(name, x.data)
    if is_instance(x, "astropy.nddata", "NDData"):
        from .astropy import of_nddata

        return of_nddata(x, contents_of(name, x.data))
    if is_any(x, PANDAS + PANDAS_ARRAYS):
        from .pandas import of_pandas

        return of_pandas(x, name)
    if is_any(x, POLARS + ARROW):
        from . import unwrap

        return unwrap(x, 0).contents
    return _of_unknown(name, x)


def as_array(name: str, x: Any) -> Array:
    """Return an argument that has no unit, such as positions or flags."""
    return contents_of(name, x).in_unit(name, None).exact_values(name)


def _of_masked(name: str, x: Array) -> Contents:
    data = contents_of(name, x.data)  # It may have a unit.
    values = x if data.unit is None else np.ma.MaskedArray(data.values, x.mask)
    return Contents(values, data.unit, own_fill_value(x))


def _of_unknown(name: str, x: Any) -> Contents:
    # As in pint, unyt and quantities. A file's variable has only a text there, which is a label.
    for unit in (getattr(x, "units", None), getattr(x, "unit", None)):
        if unit is not None and not isinstance(unit, str | bytes):
            raise TypeError(
                f"{name} has the unit '{unit}', and only astropy's units are kept; "
                "pass its plain numbers, such as its magnitude"
            )
    array = np.asanyarray(x)
    if is_masked(array) or is_any(array, _ASTROPY):
        return contents_of(name, array)
    if hasattr(array, "mask"):
        return Contents(np.ma.MaskedArray(np.asarray(array), np.asarray(array.mask)))
    return Contents(np.asarray(array))


def _block_values(name: str, described: Contents, block: Array) -> Array:
    values = contents_of(name, block).in_unit(name, described.unit).values
    return values.astype(described.values.dtype, copy=False)


def _of_lazy(name: str, x: Array) -> Contents:
    from .._lazy.blocks import regular

    described = contents_of(name, x._meta)
    if described.unit is not None or is_any(x._meta, _ASTROPY):
        x = x.map_blocks(partial(_block_values, name, described), meta=described.values)
    return Contents(regular(x), described.unit and described.unit.for_rows(), described.fill_value)


def _is_plain(items: Any) -> bool:
    """Tell whether nested lists hold only numbers and NumPy's own arrays, a level at a time."""
    for _ in range(_MOST_DIMENSIONS):
        kinds = set(map(type, items)) - {np.ndarray}
        if not all(issubclass(kind, _LISTS + _SCALARS) for kind in kinds):
            return False
        if not any(issubclass(kind, _LISTS) for kind in kinds):
            break
        items = list(chain.from_iterable(item for item in items if isinstance(item, _LISTS)))
    return True


def _of_plain_list(items: Any) -> Contents:
    """NumPy makes floats of integers that stand beside a float, or that need both signs."""
    values = np.asarray(items)
    if values.dtype != FLOAT64:
        return Contents(values)
    sizes = np.abs(values)
    suspects = (sizes >= MOST_EXACT) & (sizes <= 2.0**64)
    if not suspects.any():
        return Contents(values)
    given = np.asarray(items, object)[suspects]
    integers = (int(each) for each in given if np.asarray(each).dtype.kind in "iu")
    return Contents(values, converted_integer=most_telling(integers))


def _stacked(name: str, items: Any) -> Contents:
    """The rows get the first one's unit."""
    rows = [contents_of(name, item.compute() if is_lazy(item) else item) for item in items]
    units = [row.unit for row in rows if row.values is not np.ma.masked]
    if any(units) and not all(units):
        raise TypeError(f"{name} holds items with a unit and items without; give each its unit")
    unit = units[0].for_rows() if units and units[0] else None
    rows = [row.in_unit(f"an item of {name}", unit) for row in rows]
    arrays = [np.asanyarray(row.values) for row in rows]
    values = np.ma.stack(arrays) if any(map(is_masked, arrays)) else np.stack(arrays)
    integers = [row.converted_integer for row in rows]
    if values.dtype.kind == "f":
        integers += map(large_integer, arrays)
    fill_value = next((row.fill_value for row in rows if row.fill_value is not None), None)
    return Contents(values, unit, fill_value, most_telling(integers))
