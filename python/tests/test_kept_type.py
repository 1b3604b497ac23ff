"""Results in the input's integer type."""

import clsift
import numpy as np
import pytest
from every_function import assert_same

WINDOWS = [5, (3, 3), (9, 11), (3, 3, 3), np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool)]


def integers(rng, dtype):
    limits = np.iinfo(dtype)
    return rng.integers(max(limits.min, -(2**53)), min(limits.max, 2**53), (5, 14, 70), dtype)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"])
@pytest.mark.parametrize("window", WINDOWS, ids=lambda window: str(np.shape(window) or window))
def test_the_values_are_those_of_the_working_type(dtype, window, rng):
    x = integers(rng, dtype)
    expected = clsift.sliding_median(x, window).astype(dtype)
    assert_same(clsift.sliding_median(x, window, keep_type=True), expected)
    out = np.empty_like(x)
    assert clsift.sliding_median(x, window, out=out) is out
    assert_same(out, expected)


def test_an_out_keeps_the_type_only_for_its_own_call():
    x = np.array([3, 4, 90, 5], "u1")
    clsift.sliding_quantile(x, 3, 1, edge="wrap", out=np.empty_like(x))
    assert clsift.sliding_quantile(x, 3, 1, edge="wrap").dtype == np.float32


def test_bools_and_floats_keep_theirs():
    flags = np.array([1, 0, 1, 0, 0], bool)
    assert_same(clsift.sliding_median(flags, 3, keep_type=True), np.array([1, 1, 0, 0, 0], bool))
    assert_same(clsift.sliding_median([1.0, 2.0], 2, keep_type=True), np.array([1, 1.5]))


def test_dask_and_pandas_keep_it(rng):
    da, pd = map(pytest.importorskip, ["dask.array", "pandas"])
    x = integers(rng, "i2")
    lazy = clsift.sliding_median(da.from_array(x, 4), (3, 3, 3), keep_type=True)
    assert lazy.dtype == x.dtype
    assert_same(lazy.compute(), clsift.sliding_median(x, (3, 3, 3), keep_type=True))
    with pytest.raises(ValueError, match="between two values"):
        clsift.sliding_median(da.from_array(x, 4), 4, keep_type=True)
    series = clsift.sliding_median(pd.Series([3, 4, 90, 5], list("abcd")), 3, keep_type=True)
    pd.testing.assert_series_equal(series, pd.Series([3, 4, 5, 5], list("abcd")))
    with pytest.raises(ValueError, match="columns differ in type"):
        clsift.sliding_median(pd.DataFrame({"a": [1, 2], "b": [1.0, 2.0]}), 3, keep_type=True)


@pytest.mark.parametrize("dtype", ["u1", "i8"])
def test_an_array_on_a_device_keeps_it(dtype, to_device, rng):
    x = integers(rng, dtype)
    result = clsift.sliding_median(to_device(x), (3, 3), keep_type=True)
    assert_same(result.get(), clsift.sliding_median(x, (3, 3), keep_type=True))
    with pytest.raises(ValueError, match="between two values"):
        clsift.sliding_median(to_device(x), (2, 2), keep_type=True)


@pytest.mark.parametrize(
    ("x", "options", "error", "words"),
    [
        (np.ones(9, "u1"), {"window": 4}, ValueError, "between two values"),
        (np.ones(9, "u1"), {"residual": True}, ValueError, "a residual"),
        (np.ones(9, "u1"), {"trailing": True}, ValueError, "windows differ in size"),
        (np.ones(9, "u1"), {"edge": "constant", "fill": -1}, ValueError, "no uint8"),
        (np.ones(9, bool), {"edge": "constant", "fill": 2}, ValueError, "no bool"),
        (np.ones(9, "f2"), {}, TypeError, "float16"),
        (np.ma.masked_equal([1, 2, 3], 2), {}, ValueError, "masked"),
        (np.array([1, 2**53 + 1, 3]), {}, ValueError, r"past 2\^53"),
    ],
)
def test_a_result_that_may_be_no_value_is_refused(x, options, error, words):
    with pytest.raises(error, match=words):
        clsift.sliding_median(x, **{"window": 3, "keep_type": True} | options)
