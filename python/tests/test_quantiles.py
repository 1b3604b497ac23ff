"""Several quantiles, NumPy's methods, and ratios."""

import clsift
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

METHODS = [
    "linear",
    "lower",
    "higher",
    "nearest",
    "midpoint",
    "hazen",
    "weibull",
    "median_unbiased",
    "normal_unbiased",
    "interpolated_inverted_cdf",
]
fractions = st.sampled_from([0, 0.125, 0.25, 0.5, 1]) | st.floats(0, 1)


@given(st.integers(1, 30), st.lists(fractions, min_size=1, max_size=40), st.sampled_from(METHODS))
def test_quantiles_equal_numpy(device, window, q, method):
    x = np.random.default_rng(window).normal(size=(40, 3))
    expected = np.quantile(sliding_window_view(x, window, 0), q, -1, method=method)
    result = clsift.sliding_quantile(x, window, q, method, axis=0, edge="valid", device=device)
    np.testing.assert_allclose(result, expected, 0, 1e-13, strict=True)
    result = clsift.quantile(x[:window], q, method, axis=0, device=device)
    np.testing.assert_allclose(result, expected[:, 0], 0, 1e-13, strict=True)


@pytest.mark.parametrize("length", [1, 7, 300, 5000])
def test_hundreds_of_quantiles(device, rng, length):
    x, q = rng.normal(size=(3, length + 2)), rng.random(301)
    result = clsift.quantile(x, q, "hazen", device=device)
    np.testing.assert_allclose(result, np.quantile(x, q, -1, method="hazen"), 0, 1e-12, strict=True)


def test_a_ratio_is_one_division(rng):
    x = rng.random((3, 50), "f4") + 1
    for q in (0.5, [0.1, 0.5]):
        expected = x / clsift.sliding_quantile(x, 5, q)
        np.testing.assert_array_equal(clsift.sliding_quantile(x, 5, q, ratio=True), expected)


def test_pandas_gets_a_column_for_each():
    pd = pytest.importorskip("pandas")
    x = pd.DataFrame({"a": [1.0, 9, 2], "b": [4.0, 5, 3]}, list("xyz"))
    result = clsift.sliding_quantile(x, 2, [0, 1], trailing=True)
    assert result.columns.tolist() == [("a", 0), ("a", 1), ("b", 0), ("b", 1)]
    assert result.loc["z"].tolist() == [2, 9, 3, 5]
    pd.testing.assert_frame_equal(
        clsift.sliding_quantile(x["b"], 2, [0, 1], trailing=True), result["b"]
    )
    assert clsift.quantile(x, [0, 1]).to_dict() == {0: {"a": 1, "b": 3}, 1: {"a": 9, "b": 5}}
    assert clsift.quantile(x["a"], [0, 1]).to_dict() == {0: 1, 1: 9}


def test_xarray_gets_a_dimension(rng):
    xr = pytest.importorskip("xarray")
    x = xr.DataArray(rng.random((2, 9)), {"site": ["a", "b"]}, ("site", "time"), "flux")
    xr.testing.assert_allclose(
        clsift.quantile(x, [0.2, 0.9], dim="time"), x.quantile([0.2, 0.9], "time")
    )
    result = clsift.sliding_quantile(x, 3, [0.2, 0.9], dim="time")
    assert result.dims == ("quantile", "site", "time")
    xr.testing.assert_identical(
        result.sel(quantile=0.9, drop=True), clsift.sliding_quantile(x, 3, 0.9, dim="time")
    )
