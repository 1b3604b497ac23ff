"""On Dask's arrays, ranges, quantiles, the Hampel filter and events equal those of the whole."""

from functools import partial

import clsift
import numpy as np
import pytest
from every_function import assert_same
from test_events import spiky

da = pytest.importorskip("dask.array")

SAMPLES = 120
TIMES = np.cumsum(np.random.default_rng(0).choice([0, 1, 1, 9], SAMPLES))
BLOCKS = np.array([[0, 0], [0, 50], [45, 70], [100, 100], [SAMPLES, SAMPLES]])
LAGGED = np.clip(np.arange(SAMPLES)[:, None] + [-40, -30], 0, None)
OUTLIERS = partial(clsift.outliers, window=15, sigma=3, side="both", nan="omit")
SLIDING = partial(clsift.sliding_quantile, nan="omit")
CALLS = {
    "quantiles": partial(SLIDING, window=6, q=[0.1, 0.5]),
    "quantiles, valid": partial(SLIDING, window=6, q=[0.1, 0.5], edge="valid"),
    "quantiles, wrapped": partial(SLIDING, window=6, q=[0.1], edge="wrap", ratio=True),
    "quantiles of rows": partial(clsift.quantile, q=[0.1, 0.5], nan="omit"),
    "span": partial(SLIDING, window=20, q=[0.1, 0.5], times=TIMES, closed="left"),
    "blocks": partial(SLIDING, window=None, q=0.5, ranges=BLOCKS),
    "no ranges": partial(SLIDING, window=None, q=0.5, ranges=BLOCKS[:0]),
    "lagged residual": partial(SLIDING, window=None, q=0.5, ranges=LAGGED, residual=True),
    "hampel": clsift.hampel,
    "hampel in time": partial(clsift.hampel, window=20, times=TIMES),
    "mask": partial(OUTLIERS, output="mask"),
    "cleaned": partial(OUTLIERS, output="cleaned", noise="difference"),
    "outliers' events": partial(OUTLIERS, output="events", merge_gap=9),
    "detect's events": partial(clsift.detect, above=0.5, output="events", merge_gap=2),
    "events by row": partial(
        clsift.detect, above=[0, 1, 30], below=-1, output="events", merge_gap=40
    ),
    "no events": partial(clsift.detect, above=99, output="events"),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize(("axis", "chunks"), [(0, (17, 2)), (1, (1, 50)), (1, (2, -1))])
def test_the_result_equals_that_of_the_whole(rng, call, axis, chunks):
    x = np.moveaxis(np.round(spiky(rng, (3, SAMPLES)), 1), 1, axis)
    expected = call(x, axis=axis)
    lazy = call(da.from_array(x, chunks), axis=axis)
    assert lazy.dtype == expected.dtype
    assert np.isnan(lazy.shape[0]) or lazy.shape == expected.shape
    assert_same(lazy.compute(), expected)
