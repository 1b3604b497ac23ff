"""Statistics of whole rows."""

from collections.abc import Sequence
from typing import Annotated, Unpack

import numpy as np

from .._arguments import MethodName, NanName, one_of
from .._arrays import Array, is_lazy
from .._containers import measure_of
from .._tasks import statistic
from .._tasks.running import takes_differences
from .._tasks.stats import Stats
from .options import Option, RowOptions, task_maker, unwrap_rows
from .public import public
from .shortcut import Outcome


class StatsOptions(RowOptions, total=False):
    nan: Annotated[NanName | None, Option(None, one_of(NanName, or_none=True))]


_make_stats = task_maker(Stats, StatsOptions)


def _of_rows(x: Array, of_row: statistic.Statistic, options: StatsOptions) -> Outcome:
    if type(x) is np.ndarray and options.get("axis", 0) is None:
        x = x.ravel("K")  # Any order will do, and this one needs no copy of a dense array.
    measure, out = measure_of(of_row), options["out"]
    container = unwrap_rows(x, options, measure)
    task = _make_stats(options, statistic=of_row, axis=container.axis)
    container.check_rounding(takes_differences(task))
    if is_lazy(container.values):
        from .._lazy.rows import stats

        result = stats(task, container.values)
    else:
        result = task.run(container.values, out)
    if of_row.quantiles:
        result = container.stacked(result, of_row.quantiles, container.per_row, measure)
    elif out is None:
        result = container.per_row(result, measure)
    return Outcome(result, task)


@public
def median(x: Array, **options: Unpack[StatsOptions]) -> Array:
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
    return _of_rows(x, statistic.MEDIAN, options)


@public
def quantile(
    x: Array,
    q: float | Sequence[float],
    method: MethodName = "linear",
    **options: Unpack[StatsOptions],
) -> Array:
    """Compute a quantile of each row.

    Parameters
    ----------
    x, **options
        As for `median`, which also describes the result.
    q, method
        As for `sliding_quantile`.

    Examples
    --------
    >>> clsift.quantile([[1, 9, 2], [7, 4, 5]], 0.75)
    array([5.5, 6. ])
    """
    return _of_rows(x, statistic.quantiles(q, method), options)


@public
def trimmed_mean(x: Array, trim: float, **options: Unpack[StatsOptions]) -> Array:
    """Compute the mean of each row, without its lowest and highest values.

    Parameters
    ----------
    x, **options
        As for `median`, which also describes the result.
    trim : float
        At least 0, and under 0.5. Of a row's ``n`` values, ``floor(trim * n)`` are dropped at each
        end.

    Examples
    --------
    >>> print(clsift.trimmed_mean([2, 4, 100, 6], 0.25))
    5.0
    """
    return _of_rows(x, statistic.trimmed_mean(trim), options)


@public
def mad(x: Array, **options: Unpack[StatsOptions]) -> Array:
    """Compute each row's median absolute deviation from its median.

    It is not scaled: for normal noise, 1.4826 times it is the standard deviation. Integers past
    2^53 are refused.

    Parameters
    ----------
    x, **options
        As for `median`, which also describes the result.

    Examples
    --------
    >>> print(clsift.mad([1, 2, 4, 7, 100]))
    3.0
    """
    return _of_rows(x, statistic.MAD, options)
