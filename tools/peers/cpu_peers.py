"""The peers on a CPU, each on one thread."""

import os
import statistics
import time
from dataclasses import dataclass

import numpy as np
from data import Array, Data
from measurement import Bench, Call, Peer, Timing

SLICE = 2**21


def median_seconds(call: Call) -> float:
    call()
    times = []
    for _ in range(3):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


class CpuPeer(Peer):
    def measure(self, bench: Bench) -> Timing:
        rows = self.data.rows(bench.folder, self.most_values)
        return self.timing(median_seconds(self.make_call(rows, *self.parameters)), rows.size)


def _bottleneck(rows: Array, function: str, window: int) -> Call:
    import bottleneck

    return lambda: getattr(bottleneck, function)(rows, window, min_count=1)


def _scipy(rows: Array, function: str, window: int) -> Call:
    from scipy import ndimage

    # SciPy takes its fast path for one-dimensional input only.
    return lambda: [getattr(ndimage, function)(row, window) for row in rows]


def _polars_median(rows: Array, window: int) -> Call:
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars

    columns = [polars.Series(row, nan_to_null=True) for row in rows]
    return lambda: [column.rolling_median(window, min_samples=1) for column in columns]


def _sliding(
    data: Data, window: int, statistic: str, in_bottleneck: str, in_scipy: str
) -> tuple[CpuPeer, ...]:
    """SciPy cannot omit NaN."""
    job = f"{statistic} {window}"
    by_bottleneck = CpuPeer(f"Bottleneck, {job}", _bottleneck, data, (in_bottleneck, window), SLICE)
    by_scipy = CpuPeer(f"SciPy, {job}", _scipy, data, (in_scipy, window), SLICE)
    return (by_bottleneck,) if data.nan_rate else (by_bottleneck, by_scipy)


def sliding_medians(data: Data, window: int) -> tuple[CpuPeer, ...]:
    by_polars = CpuPeer(f"Polars, median {window}", _polars_median, data, (window,), SLICE)
    return (*_sliding(data, window, "median", "move_median", "median_filter"), by_polars)


def sliding_maxima(data: Data, window: int) -> tuple[CpuPeer, ...]:
    return _sliding(data, window, "maximum", "move_max", "maximum_filter1d")


def sliding_means(data: Data, window: int) -> tuple[CpuPeer, ...]:
    return _sliding(data, window, "mean", "move_mean", "uniform_filter1d")


def _ndfilters_trimmed_mean(rows: Array, window: int, trim: float) -> Call:
    os.environ["NUMBA_NUM_THREADS"] = "1"
    import ndfilters

    return lambda: ndfilters.trimmed_mean_filter(rows, window, axis=1, proportion=trim)


def _wotan_trimmed_mean(rows: Array, window: int, trim: float) -> Call:
    os.environ["NUMBA_NUM_THREADS"] = "1"
    import wotan

    times = np.arange(rows.shape[1], dtype=float)
    options = {"window_length": window, "method": "trim_mean", "proportiontocut": trim}
    fluxes = rows - np.nanmin(rows) + 1
    return lambda: [wotan.flatten(times, flux, return_trend=True, **options) for flux in fluxes]


def sliding_trimmed_means(data: Data, window: int, trim: float) -> tuple[CpuPeer, ...]:
    """Both sort every window, which takes too long for a wide one. Only wotan omits NaN."""
    if window > 1001:
        return ()
    most = max(SLICE // window, 8 * window)
    by_ndfilters = CpuPeer("ndfilters", _ndfilters_trimmed_mean, data, (window | 1, trim), most)
    by_wotan = CpuPeer("wotan", _wotan_trimmed_mean, data, (window, trim), most)
    return (by_wotan,) if data.nan_rate else (by_ndfilters, by_wotan)


def sort(data: Data) -> CpuPeer:
    return CpuPeer("`numpy.sort`", lambda rows: lambda: np.sort(rows), data)


def stable_argsort(data: Data) -> CpuPeer:
    name = "`numpy.argsort`, stable"
    return CpuPeer(name, lambda rows: lambda: np.argsort(rows, kind="stable"), data, (), SLICE)


def maximum(data: Data) -> CpuPeer:
    return CpuPeer("`numpy.max`", lambda rows: lambda: rows.max(axis=1), data)


def _middle_by_sorting(rows: Array) -> Call:
    return lambda: np.sort(rows)[:, rows.shape[1] // 2]


def _middle_by_partition(rows: Array) -> Call:
    return lambda: np.partition(rows, rows.shape[1] // 2)[:, rows.shape[1] // 2]


def medians(data: Data) -> tuple[CpuPeer, ...]:
    """The last two find only the upper middle value, which is less work."""
    return (
        CpuPeer("`numpy.median`", lambda rows: lambda: np.median(rows, axis=1), data),
        CpuPeer("`numpy.sort`, then index", _middle_by_sorting, data),
        CpuPeer("`numpy.partition`", _middle_by_partition, data),
    )


@dataclass(frozen=True)
class BitwiseCount:
    """Rows as 64-bit sets: counts the bits that each shares with one query at a time."""

    rows: Data
    queries: Data

    def measure(self, bench: Bench) -> Timing:
        def as_sets(draws: Array) -> Array:
            sets: Array = np.bitwise_or.reduce(np.uint64(1) << draws.astype(np.uint64), axis=1)
            return sets

        rows = as_sets(self.rows.rows(bench.folder))
        queries = as_sets(self.queries.rows(bench.folder))[:2048]
        seconds = median_seconds(
            lambda: [np.count_nonzero(np.bitwise_count(rows & query) >= 3) for query in queries]
        )
        return Timing("`numpy.bitwise_count`, on a slice", seconds, rows.size * queries.size)
