"""Hits and events as a pandas DataFrame, with the columns of the program's text."""

from typing import Any

import numpy as np

from .._arguments import flag
from .._arrays import Array, is_instance, is_lazy, is_masked
from .._containers import Container
from .._containers.reading import PANDAS, PANDAS_ARRAYS, is_any
from .._places import to_host
from .._tasks import events
from .._times.reading import is_astropy_time, read_times

_NAMES = {"hits": ("row", "position"), "events": ("row", "first", "last", "peak")}


def checked_table(table: Any, x: Any, output: str) -> bool:
    if not flag("table", table):
        return False
    if output not in _NAMES:
        raise ValueError(f"table needs output='hits' or output='events', but output is {output!r}")
    if not is_any(x, PANDAS) and not is_instance(x, "xarray", "DataArray"):
        raise TypeError(
            f"table needs the labels of pandas or xarray, but x is a {type(x).__name__}"
        )
    return True


def _on_host(*arrays: Array) -> list[Array]:
    """Lazy ones are computed together, so that they share their search."""
    if any(map(is_lazy, arrays)):
        import dask

        arrays = dask.compute(*arrays)
    return list(map(to_host, arrays))


def _values_at(values: Array, index: tuple[Array, ...]) -> Array:
    if not len(index[0]):
        return np.empty(0, values.dtype.newbyteorder("="))
    (found,) = _on_host(values.vindex[index]) if is_lazy(values) else [to_host(values)[index]]
    return np.asarray(found, found.dtype.newbyteorder("="))


def _times_at(times: Any, positions: Array) -> Any:
    """They keep their type, with its time zone or its unit."""
    import pandas as pd

    if is_instance(times, "xarray", "DataArray"):
        times = times.data
    if is_any(times, PANDAS + PANDAS_ARRAYS):
        return pd.Index(times).take(positions)
    values, unit, *_ = read_times(times)
    if isinstance(values, list):
        return [values[each] for each in positions]
    if is_astropy_time(values):
        return np.fromiter(values[positions], object)
    found = to_host(values)[positions]
    found = found.data if is_masked(found) and not np.ma.is_masked(found) else found
    if unit is not None:
        return np.fromiter(found * unit.unit, object)
    return found.astype(found.dtype.newbyteorder("="))


def as_table(
    container: Container, output: str, found: Array, times: Any, scores: Array = None
) -> Any:
    """An event has the labels of its peak. With `scores`, the hits also get their values."""
    import pandas as pd

    found, scores = _on_host(found, scores)
    positions = found[:, -1]
    if container.is_flat:
        index = events.unravelled(positions, container.shape)
    else:
        index = events.index_of(container.shape, container.axis, found[:, 0], positions)
    columns = dict(zip(_NAMES[output], found.T, strict=True))
    if scores is not None:
        columns |= {"value": _values_at(container.values, index), "score": scores}
    given = None if times is None else _times_at(times, positions)
    for name, labels in container.labels_at(index, given):
        while name in columns:
            name = f"{name}_"
        columns[name] = labels
    return pd.DataFrame(columns)
