"""Takes times out of their container, with their mask and their unit."""

import sys
from typing import Any

import numpy as np

from .._arrays import is_instance, is_lazy
from .._containers.contents import Contents
from .._containers.reading import ARROW, PANDAS, PANDAS_ARRAYS, POLARS, XARRAY, contents_of, is_any


def is_astropy_time(times: Any) -> bool:
    return is_instance(times, "astropy.time", "TimeBase")


def _of_list(times: list[Any]) -> Contents:
    kinds = set(map(type, times))
    if kinds in ({int}, {float}):
        return Contents(np.asarray(times))
    if len(kinds) == 1 and is_astropy_time(times[0]):
        return Contents(type(times[0])(times))
    if any(is_instance(time, "astropy.units", "Quantity") for time in times):
        return contents_of("times", times)
    return Contents(times)


def _may_be_nullable_integers(column: Any) -> bool:
    if is_any(column, POLARS + ARROW):
        return np.asarray(column).dtype.kind == "f"
    dtype: Any = getattr(column, "dtype", None)
    return is_instance(dtype, "pandas.api.extensions", "ExtensionDtype") and dtype.kind in "iu"


def _of_column(column: Any) -> Contents:
    if is_instance(getattr(column, "dtype", None), "pandas", "DatetimeTZDtype"):
        return Contents(sys.modules["pandas"].DatetimeIndex(column).tz_convert(None).to_numpy())
    if len(np.shape(column)) != 1 or not _may_be_nullable_integers(column):
        return Contents(np.asarray(column))
    # As floats, whole numbers with gaps would be rounded.
    contents = contents_of("times", column)
    return Contents(contents.groups[0].values[:, 0]) if contents.groups else contents


def read_times(times: Any) -> Contents:
    """The values are an array, astropy's Time, or a list that NumPy might not convert exactly."""
    if is_instance(times, "pandas", "MultiIndex"):
        raise TypeError(
            "the times are a MultiIndex; give one of its levels, as in "
            f"times=x.index.get_level_values({times.names[-1] or times.nlevels - 1!r})"
        )
    if is_any(times, XARRAY):
        return read_times(times.data)
    if is_astropy_time(times):
        return Contents(times)
    if isinstance(times, list | tuple):
        return _of_list(list(times))
    if is_any(times, PANDAS + PANDAS_ARRAYS + POLARS + ARROW):
        return _of_column(times)
    contents = contents_of("times", times)
    if is_lazy(contents.values):
        return contents._replace(values=contents.values.compute())
    return contents
