"""Every lazy function with each kind of argument, for the tests of what a graph holds."""

from functools import partial

import clsift
import numpy as np
from every_function import CLIPPED, CLIPPED_COUNT, CLIPPED_MASK, DETECTIONS, SLIDING, STATISTICS
from reference import EDGES

SHAPE = (6, 120)
CHUNKS = (4, (3, 50, 7, 60))


def signals(rng):
    """Small integers, whose sums are exact, so means are equal too."""
    x = rng.integers(-9, 10, SHAPE).astype(np.float32)
    x[rng.random(SHAPE) < 0.01] = np.nan
    return x


def further_arrays():
    rows, samples = SHAPE
    return {
        "times": np.arange(samples) ** 2 // 90,
        "dates": np.arange(samples).astype("M8[s]"),
        "ranges": np.clip(np.arange(samples)[:, None] + [-9, 3], 0, samples),
        "blocks": np.array([[0, 0], [0, 50], [45, 70], [100, samples]]),
        "q": np.array([0.25, 0.5]),
        "above": np.arange(3, 3 + rows, dtype=np.float32),
        "skip": np.arange(rows) % 2 == 0,
        "values": np.arange(rows * samples, dtype=np.float32).reshape(SHAPE),
        "queries": np.uint32([[0, 2, 4, 7], [1, 3, 5, 6]]),
        "query_ranges": np.array([[0, 5], [2, 6]]),
    }


def _sets(x):
    return (x[:, :8] > 0) + np.arange(8) * 2


def _masked(x):
    if isinstance(x, np.ndarray):
        return np.ma.masked_equal(x, 3)
    return x.map_blocks(_masked, meta=np.ma.masked_all((0, 0), x.dtype))


def _whole_rows(x):
    return x if isinstance(x, np.ndarray) else x.rechunk({1: -1})


def calls(times, dates, ranges, blocks, q, above, skip, values, queries, query_ranges):
    """Return functions of one array by their names, given the `further_arrays`."""
    median = partial(clsift.sliding_median, nan="omit")
    outliers = partial(clsift.outliers, sigma=1, nan="omit")
    on_masks = {
        "median": partial(clsift.sliding_median, window=20, times=times),
        "mad": clsift.mad,
        "clip": lambda x: clsift.sigma_clip(x, 1, output=("count", "low"))[1],
        "sort": clsift.sort,
        "events": partial(clsift.detect, above=above, output="events"),
        "outliers": lambda x: outliers(x, 21).scales,
    }
    # Newest first, and a whole chunk has none.
    positions = np.arange(len(times))
    patchy = np.where((positions % 7 == 0) | (abs(positions - 56) < 9), np.nan, -times)
    return {
        **SLIDING,
        **STATISTICS,
        **CLIPPED,
        **CLIPPED_COUNT,
        **CLIPPED_MASK,
        **DETECTIONS,
        **{edge: partial(median, window=21, edge=edge) for edge in EDGES},
        **{f"masked {name}": lambda x, f=f: f(_masked(x)) for name, f in on_masks.items()},
        "times": partial(median, window=20, times=times),
        "missing times": partial(median, window=20, times=patchy),
        "residuals with missing times": partial(median, window=30, times=patchy, residual=True),
        "hampel with missing times": partial(clsift.hampel, window=20, sigma=1, times=patchy),
        "times in whole rows": lambda x: median(_whole_rows(x), 20, times=times),
        "ranks in time": partial(clsift.sliding_rank, window=20, times=patchy, nan="omit"),
        "dates": partial(median, window="5s", times=dates, trailing=True, residual=True),
        "ranges": partial(median, window=None, ranges=ranges, ratio=True),
        "ranges in whole rows": lambda x: median(_whole_rows(x), None, ranges=blocks),
        "sliding quantiles": partial(clsift.sliding_quantile, window=21, q=q, nan="omit"),
        "quantiles": partial(clsift.quantile, q=q),
        "all values": partial(clsift.median, axis=None, nan="omit"),
        "rectangle": partial(clsift.sliding_median, window=(3, 3)),
        "sort": clsift.sort,
        "argsort": clsift.argsort,
        "by key": lambda x: clsift.sort_by_key(x, values)[1],
        "by keys in memory": lambda x: clsift.sort_by_key(values[:, ::-1], x)[1],
        "skip": partial(clsift.detect, above=9, skip=skip),
        "hits": partial(clsift.detect, above=above, output="hits"),
        "events": partial(clsift.detect, above=above, below=-7, output="events", merge_gap=3),
        "lazy thresholds": lambda x: clsift.detect(x, clsift.mad(x, nan="omit"), output="count"),
        "outliers": lambda x: outliers(x, 21).hits,
        "outliers in time": lambda x: outliers(x, 20, times=times).scores,
        "outliers' events": partial(outliers, window=21, output="events", merge_gap=2),
        "outliers' mask": partial(outliers, window=None, ranges=ranges, output="mask"),
        "cleaned": partial(outliers, window=21, output="cleaned"),
        "hampel": partial(clsift.hampel, window=21, sigma=1),
        "hampel in time": partial(clsift.hampel, window=20, sigma=1, times=times),
        "match": lambda x: clsift.match(_sets(x), queries, 2, "count", ranges=query_ranges),
        "match in memory": lambda x: clsift.match(queries, _sets(x), 2, "count"),
    }
