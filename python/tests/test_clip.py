"""Sigma clipping, against astropy."""

import clsift
import numpy as np
import pytest
from every_function import assert_same
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from strategies import LAYOUTS, spiky

stats = pytest.importorskip("astropy.stats")
u = pytest.importorskip("astropy.units")

OUTPUTS = ("mean", "median", "std", "count", "low", "high", "mask")
# Over 1, so that a round always leaves something, and such that no small row meets a bound exactly.
sigmas = st.sampled_from([1.23, 1.9, 2.6, 3.1])


def described(survivors, axis):
    """Return the outputs, given astropy's masked array."""
    values = survivors.filled(np.nan)
    return (
        np.nanmean(values, axis),
        np.nanmedian(values, axis),
        np.nanstd(values, axis),
        survivors.count(axis),
        np.nanmin(values, axis),
        np.nanmax(values, axis),
        np.ma.getmaskarray(survivors),
    )


@settings(max_examples=150)
@given(
    seed=st.integers(0, 1000),
    length=st.integers(1, 40) | st.sampled_from([100, 700]),
    axis=st.sampled_from([0, (0, 2), (0, 1, 2)]),
    layout=st.sampled_from(sorted(LAYOUTS)),
    dtype=st.sampled_from(["f4", "f8"]),
    limits=st.fixed_dictionaries({"sigma": sigmas}, optional={"low": sigmas, "high": sigmas}),
    rounds=st.sampled_from([1, 2, 5, None]),
    center=st.sampled_from(["median", "mean"]),
    spread=st.sampled_from(["std", "mad"]),
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore:Input data contains invalid")
def test_all_outputs_equal_astropy(
    device, seed, length, axis, layout, dtype, limits, rounds, center, spread
):
    if spread == "mad":
        center = "median"  # Else a round may leave nothing, and astropy then keeps every value.
    x = spiky(np.random.default_rng(seed), (length, 3, 2)).astype(dtype)
    x[0, 0, 0] = np.inf
    sigma, low, high = map(limits.get, ("sigma", "low", "high"))
    function = {"std": "std", "mad": "mad_std"}[spread]
    survivors = stats.sigma_clip(x.astype("f8"), sigma, low, high, rounds, center, function, axis)
    results = clsift.sigma_clip(
        LAYOUTS[layout](x),
        sigma,
        sigma_low=low,
        sigma_high=high,
        rounds=rounds,
        center=center,
        spread=spread,
        output=OUTPUTS,
        axis=axis,
        device=device,
    )
    for name, result, expected in zip(OUTPUTS, results, described(survivors, axis), strict=True):
        assert result.dtype == {"count": "i8", "mask": "?"}.get(name, dtype)
        assert result.shape == np.shape(expected)
        assert_allclose(result, expected, 0, 2e-5 if dtype == "f4" else 1e-13, err_msg=name)


@pytest.mark.filterwarnings("ignore:Input data contains invalid")
def test_the_defaults_are_astropys_and_each_output_comes_alone_too(rng):
    x = spiky(rng, (5, 200)).astype("f8")
    for name, expected in zip(OUTPUTS, described(stats.sigma_clip(x, axis=1), 1), strict=True):
        for _ in range(2):
            assert_allclose(clsift.sigma_clip(x, output=name), expected, 0, 1e-13, strict=True)
    assert_same(clsift.sigma_clip(x), clsift.sigma_clip(x, output=["mean"])[0])
    assert_same(clsift.sigma_clip(x, 1.5, rounds=0), clsift.sigma_clip(x, 1.5, rounds=None))


def test_masked_values_are_left_out():
    x = np.ma.array([[1, 2, 3, 2], [5, 5, 5, 5]], mask=[[0, 0, 0, 1], [1] * 4], dtype="i2")
    mean, count, mask = clsift.sigma_clip(x, output=("mean", "count", "mask"))
    assert_same(mean, np.ma.array([2, 0], "f4", mask=[0, 1]))
    assert type(count) is type(mask) is np.ndarray
    assert count.tolist() == [3, 0]
    assert_same(mask, x.mask)


@pytest.mark.parametrize("dtype", [">f4", "u2"])
def test_a_list_of_frames_is_a_stack(rng, dtype):
    nddata = pytest.importorskip("astropy.nddata")
    stack = rng.normal(1000, 30, (15, 4, 6)).astype(dtype)
    stack[3, 1, 2] = 60_000
    mask = rng.random(stack.shape) < 0.1
    mask[0] = False
    frames = [nddata.CCDData(stack[0], unit="adu")]
    frames += [nddata.CCDData(stack[i], mask=mask[i], unit="adu") for i in range(1, len(stack))]
    expected = stats.sigma_clip(np.ma.array(stack, "f8", mask=mask), axis=0).mean(0)
    assert expected.max() < 1100
    assert_allclose(clsift.sigma_clip(frames, axis=0), expected, 1e-6)


def test_each_output_has_the_unit_that_fits():
    results = clsift.sigma_clip([[20, 21, 23]] * u.ABmag, output=OUTPUTS)
    units = [getattr(each, "unit", None) for each in results]
    assert units == [u.ABmag, u.ABmag, u.mag, None, u.ABmag, u.ABmag, None]


def test_a_dataset_gives_one_for_each_output(rng):
    xr = pytest.importorskip("xarray")
    x = xr.Dataset({"a": (("site", "time"), rng.normal(size=(2, 30))), "note": ("site", [*"pq"])})
    results = clsift.sigma_clip(x, 1.5, dim="time", output=("std", "mask"))
    for name, result in zip(("std", "mask"), results, strict=True):
        xr.testing.assert_identical(result, clsift.sigma_clip(x, 1.5, dim="time", output=name))


def test_out_may_be_given_for_only_some_outputs():
    out = np.empty(1, "i8")
    mean, count = clsift.sigma_clip([[1.0, 3]], output=("mean", "count"), out=(None, out))
    assert mean == 2 and count is out and out == 2


WRONG = {
    **{
        f"{name} is {value}": {name: value}
        for name in ("sigma", "sigma_low", "sigma_high")
        for value in (0, -1, np.inf, np.nan)
    },
    "rounds is -1": {"rounds": -1},
    "center is 'mode'": {"center": "mode"},
    "spread is 'mad_std'": {"spread": "mad_std"},
    "output is 'sum'.*'mean'": {"output": "sum"},
    "axis is .*repeated": {"axis": (1, 1)},
    "variant.*fast": {"variant": "fast"},
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_value_is_named_and_nothing_is_written(message):
    out = np.full(2, 7.0)
    with pytest.raises(ValueError, match=message):
        clsift.sigma_clip(np.ones((2, 5)), out=out, **WRONG[message])
    assert (out == 7).all()


def test_wrong_tuples_are_named_and_nothing_is_written():
    x, out = np.ones((2, 5)), np.full(2, 7.0)
    for message, output, outs in [
        (r"output\[1\] is 'sum'", ("mean", "sum"), (out, None)),
        ("output is .*each once", ("mean", "mean"), (out, None)),
        ("output is .*one name or more", (), None),
        ("out must be a tuple", ("mean", "std"), out),
        ("out has the type float64", ("mean", "count"), (out, np.empty(2))),
        ("overlap", ("mean", "std"), (out, out)),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            clsift.sigma_clip(x, output=output, out=outs)
    with pytest.raises(ValueError, match=r"past 2\^53"):
        clsift.sigma_clip(2**60 + np.arange(10).reshape(2, 5), out=out)
    assert (out == 7).all()
