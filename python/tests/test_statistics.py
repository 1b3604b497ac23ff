"""Sliding and whole-row statistics of NumPy's arrays."""

from functools import partial

import clsift
import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import ALL_DTYPES, signals

nan_rules = st.sampled_from(["propagate", "omit"])


def assert_close(result, expected, dtype):
    assert type(result) is np.ndarray or np.isscalar(result)
    assert result.dtype == reference.working_dtype(dtype)
    assert result.shape == expected.shape
    np.testing.assert_allclose(result, expected, 0, 1e-4 if result.itemsize == 4 else 1e-12)


@st.composite
def sliding_statistics(draw, window):
    """Give a function of an array and options, and its twin for one window's values."""
    q, trim = draw(st.floats(0, 1)), draw(st.floats(0, 0.49))
    first, last = sorted(draw(st.integers(0, window - 1)) for _ in range(2))

    def rank_mean(values):
        return np.sort(values)[first : last + 1].mean() if len(values) == window else np.nan

    trimmed_mean = partial(reference.trimmed_mean, trim=trim)
    choices = [
        (clsift.sliding_median, np.median),
        (partial(clsift.sliding_quantile, q=q), partial(np.quantile, q=q)),
        (partial(clsift.sliding_trimmed_mean, trim=trim), trimmed_mean),
        (partial(clsift.sliding_rank_mean, first=first, last=last), rank_mean),
    ]
    return draw(st.sampled_from(choices))


@settings(max_examples=300)
@given(signal=signals(), edge=st.sampled_from(reference.EDGES), nan=nan_rules, data=st.data())
@pytest.mark.usefixtures("doubts_ignored")
def test_sliding_statistics_equal_numpy(device, signal, edge, nan, data):
    x, axis = signal
    window = data.draw(st.integers(1, x.shape[axis] if edge in ("valid", "hold") else 50))
    function, twin = data.draw(sliding_statistics(window))
    options = {
        "axis": axis,
        "before": data.draw(st.integers(0, window - 1)),
        "edge": edge,
        "fill": data.draw(st.integers(-30, 30)) if edge == "constant" else 0,
        "nan": nan,
        "min_count": data.draw(st.just(1) | st.integers(1, window)),
        "residual": data.draw(st.booleans()),
    }
    before = x.copy()
    # Otherwise `auto` runs whichever networks earlier tests have compiled.
    result = function(x, window, device=device, variant="general", **options)
    assert_close(result, reference.sliding(twin, x, window, **options), x.dtype)
    np.testing.assert_array_equal(x, before)


@given(signal=signals(), nan=nan_rules, q=st.floats(0, 1), trim=st.floats(0, 0.49))
def test_whole_row_statistics_equal_numpy(device, signal, nan, q, trim):
    x, axis = signal
    for function, twin in [
        (clsift.median, np.median),
        (clsift.mad, reference.mad),
        (partial(clsift.quantile, q=q), partial(np.quantile, q=q)),
        (partial(clsift.trimmed_mean, trim=trim), partial(reference.trimmed_mean, trim=trim)),
    ]:
        result = function(x, axis=axis, nan=nan, device=device)
        assert_close(result, reference.of_rows(twin, x, axis, nan), x.dtype)
        result = function(x, axis=None, nan=nan, device=device)
        assert_close(result, reference.of_rows(twin, x.ravel(), 0, nan), x.dtype)


@pytest.mark.parametrize("dtype", ALL_DTYPES)
def test_every_type_gives_its_working_type(dtype):
    x = np.array([1, 0, 1, 1, 0, 0], dtype)
    assert_close(clsift.sliding_median(x, 3), np.array([1, 1, 1, 1, 0, 0]), dtype)
    assert_close(clsift.median(x), np.array(0.5), dtype)


def test_defaults_are_the_flags():
    x = np.array([[3.0, 4, 90, 5, np.nan, 7]])
    expected = [[3.5, 3.5, 4.5, np.nan, np.nan, np.nan]]
    np.testing.assert_array_equal(clsift.sliding_median(x, 4), expected)
    trailing = clsift.sliding_median(x, 3, trailing=True)
    np.testing.assert_array_equal(trailing, [[3, 3.5, 4, 5, np.nan, np.nan]])


@pytest.mark.parametrize("variant", ["insertion", "network", "general", "general-global-wavelet"])
def test_variants_are_reached_by_name(device, variant, rng, caplog):
    if variant == "general-global-wavelet" and device.kind == "cpu":
        variant = "general-cursors"
    if variant == "insertion" and device.name == "builtin":
        with pytest.raises(Exception, match="on an OpenCL device"):
            clsift.sliding_median([1.0], 5, variant=variant, device=device)
        return
    x = rng.random((3, 100), "f4")
    with caplog.at_level("DEBUG", "clsift"):
        result = clsift.sliding_median(x, 5, edge="valid", variant=variant, device=device)
    windows = np.lib.stride_tricks.sliding_window_view(x, 5, 1)
    np.testing.assert_array_equal(result, np.median(windows, -1))
    assert variant in caplog.text and device.name in caplog.text


def test_arrays_without_values():
    assert clsift.sliding_median(np.empty((0, 5)), 3).shape == (0, 5)
    assert clsift.sliding_median([], 3).shape == (0,)
    assert clsift.median(np.empty((0, 5))).shape == (0,)
    np.testing.assert_array_equal(clsift.median(np.empty((2, 0))), [np.nan, np.nan])


@pytest.mark.parametrize("value", [2**53 + 1, -(2**53) - 1, 2**63 - 1, 2**64 - 1])
def test_rounded_integers_are_warned_of_at_the_callers_line(value):
    x = np.array([0, value, 1], "u8" if value >= 2**63 else "i8")
    for call in (clsift.median, partial(clsift.sliding_median, window=3)):
        with pytest.warns(clsift.ClsiftWarning, match=f"{value} becomes") as caught:
            call(x)
        assert caught[0].filename == __file__


def test_large_integers_that_float64_holds_are_not_warned_of():
    assert clsift.median([-(2**63), 2**53, 2**62]) == 2**53


def test_a_level_of_0_in_most_windows_is_not_claimed_for_all():
    x = np.r_[np.ones(40), 3, -2, 5, 0, 4, -1, 2]
    with pytest.warns(clsift.ClsiftWarning, match="level is 0 in most windows of row 0"):
        found = clsift.outliers(x, 5, 5, side="both", noise="window")
    assert not np.isin(range(42, 47), found.hits[:, 1]).any()
