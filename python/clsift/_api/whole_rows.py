"""Statistics of whole rows."""

from collections.abc import Hashable, Sequence

import numpy as np

from .._arguments import text
from .._arrays import Array, is_lazy
from .._containers import DEFAULT_AXIS, Axis, unwrap
from .._devices import DeviceName, selector_of
from .._tasks import statistic
from .._tasks.running import takes_differences
from .._tasks.stats import Stats
from .datasets import with_datasets
from .names import MethodName, NanName
from .shortcut import with_shortcut
from .windows import measure_of


def _of_rows(
    x: Array,
    of_row: statistic.Statistic,
    axis: Axis | None,
    dim: Hashable,
    nan: NanName | None,
    out: Array,
    device: DeviceName,
    variant: str,
) -> Array:
    if axis is None and type(x) is np.ndarray:
        x = x.ravel("K")  # Any order will do, and this one needs no copy of a dense array.
    container = unwrap(x, axis, dim)
    measure = measure_of(of_row)
    container.check_out(out, measure)
    rule = statistic.nan_rule(nan)
    task = Stats(of_row, container.axis, rule, text("variant", variant), selector_of(device))
    container.check_rounding(takes_differences(task))
    if is_lazy(container.values):
        from .._lazy.rows import stats

        result = stats(task, container.values)
    else:
        result = task.run(container.values, out)
    if of_row.quantiles:
        return container.stacked(result, of_row.quantiles, container.per_row, measure)
    return container.per_row(result, measure) if out is None else out


@with_shortcut
@with_datasets
def median(
    x: Array,
    *,
    axis: Axis | None = DEFAULT_AXIS,
    dim: Hashable = None,
    nan: NanName | None = None,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute the median of each row.

    Parameters
    ----------
    x : array
        A list, or an array or table of NumPy, pandas, Polars, Arrow, xarray, astropy, Dask,
        PyOpenCL, CuPy or PyTorch.
    axis : int or None, optional
        The axis along which the rows run. By default the last, unlike in NumPy, or down a
        table's columns. None takes all values as one row.
    dim : str, optional
        In place of `axis`, for xarray. Two or more dimensions need one of the two.
    nan : {"propagate", "omit"}, optional
        Whether a NaN makes its row's result NaN, or doesn't count. By default "propagate", or
        "omit" for a masked array.
    out : array, optional
        Gets the result. It has the result's kind, shape and type.
    device : Device, int or str, optional
        For an array in the host's memory: a number, "cpu", "gpu" or part of a name.
    variant : str, default "auto"
        A variant or a kernel, by name.

    Returns
    -------
    array or scalar
        Of the kind and the unit of `x`, without the axis; NaN for a row with no value. It is
        float32 for float32 and all smaller types, else float64.

    Examples
    --------
    >>> clsift.median([[1, 9, 2], [7, 4, 5]])
    array([2., 5.])
    >>> print(clsift.median([[1, 9, 2], [7, 4, 5]], axis=None))
    4.5
    """
    return _of_rows(x, statistic.MEDIAN, axis, dim, nan, out, device, variant)


@with_shortcut
@with_datasets
def quantile(
    x: Array,
    q: float | Sequence[float],
    method: MethodName = "linear",
    *,
    axis: Axis | None = DEFAULT_AXIS,
    dim: Hashable = None,
    nan: NanName | None = None,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute a quantile of each row.

    Parameters
    ----------
    x : array
    q, method
        As for `sliding_quantile`.

    Other Parameters
    ----------------
    axis, dim, nan, out, device, variant
        As for `median`, which also describes the result.

    Examples
    --------
    >>> clsift.quantile([[1, 9, 2], [7, 4, 5]], 0.75)
    array([5.5, 6. ])
    """
    return _of_rows(x, statistic.quantiles(q, method), axis, dim, nan, out, device, variant)


@with_shortcut
@with_datasets
def trimmed_mean(
    x: Array,
    trim: float,
    *,
    axis: Axis | None = DEFAULT_AXIS,
    dim: Hashable = None,
    nan: NanName | None = None,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute the mean of each row, without its lowest and highest values.

    Parameters
    ----------
    x : array
    trim : float
        At least 0, and under 0.5. Of a row's ``n`` values, ``floor(trim * n)`` are dropped at each
        end.

    Other Parameters
    ----------------
    axis, dim, nan, out, device, variant
        As for `median`, which also describes the result.

    Examples
    --------
    >>> print(clsift.trimmed_mean([2, 4, 100, 6], 0.25))
    5.0
    """
    return _of_rows(x, statistic.trimmed_mean(trim), axis, dim, nan, out, device, variant)


@with_shortcut
@with_datasets
def mad(
    x: Array,
    *,
    axis: Axis | None = DEFAULT_AXIS,
    dim: Hashable = None,
    nan: NanName | None = None,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute each row's median absolute deviation from its median.

    It is not scaled: for normal noise, 1.4826 times it is the standard deviation. Integers past
    2^53 are refused.

    Parameters
    ----------
    x : array

    Other Parameters
    ----------------
    axis, dim, nan, out, device, variant
        As for `median`, which also describes the result.

    Examples
    --------
    >>> print(clsift.mad([1, 2, 4, 7, 100]))
    3.0
    """
    return _of_rows(x, statistic.MAD, axis, dim, nan, out, device, variant)
