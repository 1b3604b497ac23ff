"""The biweight, against astropy and wotan."""

from functools import partial

import clsift
import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from strategies import signals, spiky

stats = pytest.importorskip("astropy.stats")

constants = st.sampled_from([2, 4.685, 6, 9])
nan_rules = st.sampled_from(["propagate", "omit"])


@given(signal=signals(), c=constants, nan=nan_rules)
def test_one_step_equals_astropy(device, signal, c, nan):
    x, axis = signal
    result = clsift.biweight(x, c, axis=axis, nan=nan, device=device)
    assert result.dtype == reference.working_dtype(x.dtype)
    expected = reference.of_rows(partial(stats.biweight_location, c=c), x, axis, nan)
    assert_allclose(result, expected, 0, 1e-4 if result.itemsize == 4 else 1e-12)


@settings(max_examples=40)
@given(
    signal=signals(["f8"]),
    window=st.integers(1, 30),
    edge=st.sampled_from(["reflect", "shrink", "constant"]),
    nan=nan_rules,
    residual=st.booleans(),
)
def test_one_sliding_step_equals_astropy(device, signal, window, edge, nan, residual):
    x, axis = signal
    options = {"axis": axis, "before": window // 3, "edge": edge, "nan": nan, "residual": residual}
    expected = reference.sliding(stats.biweight_location, x, window, **options)
    assert_allclose(
        clsift.sliding_biweight(x, window, device=device, **options), expected, 0, 1e-12
    )


@pytest.mark.parametrize("span", [0.3, 4.0])
def test_many_steps_in_time_give_wotans_trend(device, rng, monkeypatch, span):
    # Compiling wotan would take far longer than running it as plain Python.
    monkeypatch.setattr(pytest.importorskip("numba").config, "DISABLE_JIT", True)
    wotan = pytest.importorskip("wotan")
    times, noise = np.sort(rng.uniform(0, 6, 250)), 1e-3
    flux = 1 + noise * (np.sin(times) + spiky(rng, times.shape).astype("f8"))
    flat, trend = wotan.flatten(times, flux, span, break_tolerance=0, return_trend=True)
    ours = partial(clsift.sliding_biweight, flux, span, 5, 100, times=times, nan="omit")
    has_value = ~np.isnan(flux)
    assert_allclose(ours(device=device)[has_value], trend[has_value], 0, 1e-4 * noise)
    assert_allclose(ours(device=device, ratio=True), flat, 0, 1e-4 * noise)


def test_many_steps_end_where_the_weighted_deviations_cancel(rng):
    x = rng.exponential(size=(4, 200))
    deviations = x - clsift.biweight(x, 5, 100, keepdims=True)
    weights = np.clip(1 - (deviations / (5 * clsift.mad(x, keepdims=True))) ** 2, 0, None) ** 2
    assert_allclose(np.average(deviations, 1, weights), 0, atol=1e-6)
    assert (abs(clsift.biweight(x, 5) - clsift.biweight(x, 5, 100)) > 1e-4).all()


def test_it_is_a_baseline_of_outliers(rng):
    x = rng.normal(size=400)
    x[[100, 250]] += 15
    cleaned = clsift.outliers(x, 31, 6, biweight=5, steps=3, output="cleaned")
    assert_array_equal(np.flatnonzero(cleaned != x), [100, 250])
    assert_allclose(cleaned[[100, 250]], clsift.sliding_biweight(x, 31, 5, 3)[[100, 250]], 0, 1e-13)


@pytest.mark.parametrize(
    ("name", "value"), [("c", 0), ("c", -6), ("c", np.inf), ("c", np.nan), ("steps", 0)]
)
def test_a_wrong_value_is_named_and_nothing_is_written(name, value):
    x, out = np.ones((2, 5)), np.full((2, 5), 7.0)
    with pytest.raises(ValueError, match=f"{name} is {value}"):
        clsift.biweight(x, out=out[:, 0], **{name: value})
    with pytest.raises(ValueError, match=f"{name} is {value}"):
        clsift.sliding_biweight(x, 3, out=out, **{name: value})
    assert (out == 7).all()
