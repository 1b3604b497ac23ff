"""Statistics of a sliding window."""

from collections.abc import Hashable
from typing import Any

from .._arrays import Array, is_lazy
from .._containers import DEFAULT_AXIS, Axis, unwrap
from .._devices import DeviceName
from .._tasks import statistic
from .._tasks.filter import checked_filter
from .names import EdgeName, NanName, require_axis
from .shortcut import with_shortcut


def _slide(
    x: Array,
    window: int,
    of_window: statistic.Statistic,
    axis: Axis,
    dim: Hashable,
    out: Array,
    options: tuple[Any, ...],
) -> Array:
    container = unwrap(x, require_axis(axis), dim)
    container.check_out(out)
    task = checked_filter(window, of_window, container.axis, *options)
    if is_lazy(container.values):
        from .._lazy.sliding import slide

        result = slide(task, container.values)
    else:
        result = task.run(container.values, out)
    return container.along(result, task.first_sample())


@with_shortcut
def sliding_median(
    x: Array,
    window: int,
    *,
    axis: Axis = DEFAULT_AXIS,
    dim: Hashable = None,
    before: int | None = None,
    trailing: bool = False,
    edge: EdgeName | None = None,
    fill: float = 0.0,
    nan: NanName | None = None,
    min_count: int = 1,
    residual: bool = False,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute the median of a sliding window.

    Output ``i`` comes from the samples ``i - before`` to ``i - before + window - 1``. The median of
    an even number of values is the mean of the middle two.

    Parameters
    ----------
    x : array
        A list, or a NumPy, masked, pandas, xarray, Dask, PyOpenCL, CuPy or PyTorch array.
    window : int
        1 to 1,048,576 samples.
    axis : int, optional
        By default the last, or for pandas the index.
    dim : str, optional
        In place of `axis`, for xarray.
    before : int, optional
        How many samples of its window come before an output's own; ``window // 2`` by default.
    trailing : bool, default False
        In place of `before`: no output looks ahead.
    edge : str, optional
        What lies beyond the ends of ``a b c d``. By default "reflect", or "shrink" if `trailing`.

        ==========  ============================================================
        "reflect"   ``b a | a b c d | d c``
        "mirror"    ``c b | a b c d | c b``
        "nearest"   ``a a | a b c d | d d``
        "wrap"      ``c d | a b c d | a b``
        "constant"  the value of `fill`
        "shrink"    nothing: the window holds fewer values
        "valid"     no output: the result is ``window - 1`` shorter
        "hold"      the outputs repeat the first and the last complete window's
        ==========  ============================================================
    fill : float, default 0
        For the edge "constant".
    nan : {"propagate", "omit"}, optional
        Whether a NaN makes its windows' results NaN, or doesn't count. By default "propagate", or
        "omit" for a masked array.
    min_count : int, default 1
        A window of fewer values gives NaN.
    residual : bool, default False
        Return the sample minus the statistic.
    out : array, optional
        Gets the result. It has the result's kind, shape and type, and doesn't overlap `x`.
    device : Device, int or str, optional
        For an array in the host's memory: a number, "cpu", "gpu" or part of a name.
    variant : str, default "auto"
        A variant or a kernel, by name.

    Returns
    -------
    array
        Of the kind of `x`. It is float32 for float32 and all smaller types, else float64.

    Examples
    --------
    >>> clsift.sliding_median([3, 4, 90, 5, 6], 3)
    array([3., 4., 5., 6., 6.])
    >>> clsift.sliding_median([3, float("nan"), 90, 5, 6], 3, trailing=True, nan="omit")
    array([ 3. ,  3. , 46.5, 47.5,  6. ])
    """
    options = (before, trailing, edge, fill, nan, min_count, residual, variant, device)
    return _slide(x, window, statistic.MEDIAN, axis, dim, out, options)


@with_shortcut
def sliding_quantile(
    x: Array,
    window: int,
    q: float,
    *,
    axis: Axis = DEFAULT_AXIS,
    dim: Hashable = None,
    before: int | None = None,
    trailing: bool = False,
    edge: EdgeName | None = None,
    fill: float = 0.0,
    nan: NanName | None = None,
    min_count: int = 1,
    residual: bool = False,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute a quantile of a sliding window.

    Parameters
    ----------
    x, window
        As for `sliding_median`.
    q : float
        0 to 1. Among a window's ``n`` sorted values, it interpolates at the rank ``q * (n - 1)``.

    Other Parameters
    ----------------
    axis, dim, before, trailing, edge, fill, nan, min_count, residual, out, device, variant
        As for `sliding_median`, which also describes the result.

    Examples
    --------
    >>> clsift.sliding_quantile([3, 4, 90, 5, 6], 3, 1.0, edge="valid")
    array([90., 90., 90.])
    """
    options = (before, trailing, edge, fill, nan, min_count, residual, variant, device)
    return _slide(x, window, statistic.quantile("q", q), axis, dim, out, options)


@with_shortcut
def sliding_trimmed_mean(
    x: Array,
    window: int,
    trim: float,
    *,
    axis: Axis = DEFAULT_AXIS,
    dim: Hashable = None,
    before: int | None = None,
    trailing: bool = False,
    edge: EdgeName | None = None,
    fill: float = 0.0,
    nan: NanName | None = None,
    min_count: int = 1,
    residual: bool = False,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute the mean of a sliding window, without its lowest and highest values.

    Parameters
    ----------
    x, window
        As for `sliding_median`.
    trim : float
        At least 0, and under 0.5. Of a window's ``n`` values, ``floor(trim * n)`` are dropped at
        each end.

    Other Parameters
    ----------------
    axis, dim, before, trailing, edge, fill, nan, min_count, residual, out, device, variant
        As for `sliding_median`, which also describes the result.

    Examples
    --------
    >>> clsift.sliding_trimmed_mean([2, 4, 100, 6, 8], 4, 0.25, edge="valid")
    array([5., 7.])
    """
    options = (before, trailing, edge, fill, nan, min_count, residual, variant, device)
    return _slide(x, window, statistic.trimmed_mean(trim), axis, dim, out, options)


@with_shortcut
def sliding_rank_mean(
    x: Array,
    window: int,
    first: int,
    last: int,
    *,
    axis: Axis = DEFAULT_AXIS,
    dim: Hashable = None,
    before: int | None = None,
    trailing: bool = False,
    edge: EdgeName | None = None,
    fill: float = 0.0,
    nan: NanName | None = None,
    min_count: int = 1,
    residual: bool = False,
    out: Array = None,
    device: DeviceName = None,
    variant: str = "auto",
) -> Array:
    """Compute the mean of a range of ranks of a sliding window.

    Parameters
    ----------
    x, window
        As for `sliding_median`.
    first, last : int
        The ranks, counted from 0 and both included. A window that is not full gives NaN.

    Other Parameters
    ----------------
    axis, dim, before, trailing, edge, fill, nan, min_count, residual, out, device, variant
        As for `sliding_median`, which also describes the result.

    Examples
    --------
    >>> clsift.sliding_rank_mean([2, 4, 100, 6, 8], 4, 0, 1, edge="valid")
    array([3., 5.])
    """
    options = (before, trailing, edge, fill, nan, min_count, residual, variant, device)
    return _slide(x, window, statistic.rank_mean(first, last), axis, dim, out, options)
