"""The public functions of one array, each with its own arguments, for the tests of containers."""

from functools import partial

import clsift
import numpy as np
import pytest
from numpy.testing import assert_array_equal

# Every weight is then 1, so sums of small integers are exact, and equal whichever kernel runs.
WIDE = 2.0**40
SLIDING = {
    "sliding_median": partial(clsift.sliding_median, window=5),
    "sliding_quantile": partial(clsift.sliding_quantile, window=4, q=0.3),
    "sliding_trimmed_mean": partial(clsift.sliding_trimmed_mean, window=5, trim=0.2),
    "sliding_rank_mean": partial(clsift.sliding_rank_mean, window=4, first=1, last=2),
    "sliding_mad": partial(clsift.sliding_mad, window=5),
    "sliding_biweight": partial(clsift.sliding_biweight, window=5, c=WIDE),
    "sliding_rank": partial(clsift.sliding_rank, window=5),
}
STATISTICS = {
    "median": clsift.median,
    "quantile": partial(clsift.quantile, q=0.3),
    "trimmed_mean": partial(clsift.trimmed_mean, trim=0.2),
    "mad": clsift.mad,
    "biweight": partial(clsift.biweight, c=WIDE),
}
# Like the statistics, but they always leave NaN out.
CLIPPED = {
    f"clipped {output}": partial(clsift.sigma_clip, sigma=1.5, output=output)
    for output in ("mean", "high")
}
CLIPPED_COUNT = {"clipped count": partial(clsift.sigma_clip, sigma=1.5, output="count")}
CLIPPED_MASK = {"clipped mask": partial(clsift.sigma_clip, sigma=1.5, output="mask")}
DETECTIONS = {
    output: partial(clsift.detect, above=1, below=-1.5, output=output)
    for output in ("any", "count", "first")
}
SORTS = {"sort": clsift.sort, "argsort": clsift.argsort}
ALL_KINDS = SLIDING | STATISTICS | CLIPPED | CLIPPED_COUNT | CLIPPED_MASK | DETECTIONS | SORTS
# Their results have neither a value for each sample nor one for each row.
RESHAPING = {
    "valid": partial(clsift.sliding_median, window=4, edge="valid"),
    "sliding_quantiles": partial(clsift.sliding_quantile, window=3, q=(0.25, 1)),
    "quantiles": partial(clsift.quantile, q=(0.25, 1)),
    "keepdims": partial(clsift.median, keepdims=True),
}


def each(*tables, name="function"):
    """Run a test once for each function of these tables."""
    functions = {key: function for table in tables for key, function in table.items()}
    return pytest.mark.parametrize(name, functions.values(), ids=functions)


def assert_same(actual, expected):
    """The same shape, type, mask and values."""
    assert np.shape(actual) == np.shape(expected)
    assert_array_equal(np.ma.getmaskarray(actual), np.ma.getmaskarray(expected))
    if actual is not np.ma.masked and expected is not np.ma.masked:
        assert_array_equal(np.ma.filled(actual, 0), np.ma.filled(expected, 0), strict=True)
