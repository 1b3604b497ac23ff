"""Rows along any number of axes, and `keepdims`."""

from functools import partial

import clsift
import numpy as np
import pytest
from every_function import CLIPPED, CLIPPED_COUNT, STATISTICS, assert_same, each
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from strategies import signals

pytestmark = pytest.mark.filterwarnings("ignore:All-NaN slice")
AXES = [(), (0,), (1,), (0, 1), None]


@given(signal=signals(["f4", ">f4"]), data=st.data(), keepdims=st.booleans())
def test_quantiles_equal_numpy(device, signal, data, keepdims):
    x, _ = signal
    axes = data.draw(st.lists(st.integers(-x.ndim, x.ndim - 1), unique_by=lambda a: a % x.ndim))
    options = {"axis": data.draw(st.sampled_from([tuple(axes), None])), "keepdims": keepdims}
    expected = np.nanquantile(x.astype("f8"), [0.25, 0.5], **options).astype("f4")
    for _ in range(2):
        assert_same(clsift.quantile(x, (0.25, 0.5), nan="omit", device=device, **options), expected)
        assert_same(clsift.median(x, nan="omit", device=device, **options), expected[1])


@each(STATISTICS, CLIPPED, CLIPPED_COUNT)
def test_boxes_of_an_image_are_rows(rng, function):
    boxes = rng.normal(size=(3, 8, 5, 6))
    expected = function(boxes.transpose(0, 2, 1, 3).reshape(3, 5, 48))
    for axis in [(1, 3), [-1, 1], np.array([1, 3])]:
        assert_allclose(function(boxes, axis=axis), expected, 0, 1e-14, strict=True)
    out = np.empty((3, 1, 5, 1), expected.dtype)
    assert function(boxes, axis=(1, 3), keepdims=True, out=out) is out
    assert_allclose(out[:, 0, :, 0], expected, 0, 1e-14)


@each(STATISTICS, CLIPPED)
@pytest.mark.parametrize(
    ("axis", "message"), [((1, 1), "axis.*repeated"), ((0, -2), "repeated"), ((0, 2), "axis 2")]
)
def test_wrong_axes_write_nothing(function, axis, message):
    out = np.full(3, 7.0)
    with pytest.raises(ValueError, match=message):
        function(np.ones((3, 3)), axis=axis, out=out)
    assert (out == 7).all()


def test_all_values_of_no_dimension_or_of_many():
    for ndim in (0, 9):
        x = np.arange(2.0**ndim).reshape((2,) * ndim)
        for _ in range(2):
            assert_same(clsift.median(x, axis=None), np.median(x))
    assert clsift.sigma_clip(4.0, axis=None, output=("mean", "mask")) == (4, False)


@pytest.mark.parametrize("axis", AXES, ids=str)
@pytest.mark.parametrize("keepdims", [False, True])
def test_masks_and_units(rng, axis, keepdims):
    x = np.ma.masked_less(rng.normal(size=(4, 5)), -0.5)
    median = partial(clsift.median, axis=axis, keepdims=keepdims)
    expected = np.nanmedian(x.filled(np.nan), axis, keepdims=keepdims)
    assert_same(median(x), np.ma.masked_invalid(expected))
    km = pytest.importorskip("astropy.units").km
    assert_same(median(x.data * km).to_value(km), median(x.data))


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("axis", AXES, ids=str)
def test_a_table_that_keeps_its_dimensions(rng, library, axis):
    values = rng.normal(size=(5, 2))
    frame = pytest.importorskip(library).DataFrame({"a": values[:, 0], "b": values[:, 1]})
    result = clsift.median(frame, axis=axis, keepdims=True)
    assert type(result) is type(frame)
    assert_same(result.to_numpy(), np.median(values, axis, keepdims=True))
    assert (list(result.columns) == ["a", "b"]) == (axis in [(), (0,)])
    several = clsift.quantile(frame, [0, 0.5], axis=axis, keepdims=True)
    assert_same(several.to_numpy()[:, 1::2], result.to_numpy())
    assert clsift.median(frame["a"], keepdims=True).to_list() == [np.median(values[:, 0])]
    assert clsift.median(frame, axis=("index", "columns")) == np.median(values)


@pytest.fixture
def cube(rng):
    xr = pytest.importorskip("xarray")
    coords = {"time": np.arange(4), "y": [5, 6, 7], "area": (("y", "x"), rng.random((3, 5)))}
    return xr.DataArray(rng.normal(size=(4, 3, 5)), coords, ("time", "y", "x"), "flux")


@pytest.mark.parametrize("dim", [("x", "y"), ["time"], ("time", "y", "x"), ()], ids=str)
@pytest.mark.parametrize("keepdims", [False, True])
def test_dimensions_equal_xarray(cube, dim, keepdims):
    xr = pytest.importorskip("xarray")
    expected = cube.reduce(np.median, dim, keepdims=keepdims)
    xr.testing.assert_identical(clsift.median(cube, dim=dim, keepdims=keepdims), expected)
    several = clsift.quantile(cube, [0.5, 1], dim=dim, keepdims=keepdims)
    xr.testing.assert_allclose(several.sel(quantile=0.5, drop=True), expected)


def test_a_datasets_variable_loses_those_of_the_dimensions_that_it_has(cube):
    xr = pytest.importorskip("xarray")
    data = xr.Dataset({"flux": cube, "sun": cube[:, 0, 0].drop_vars(["y", "area"]), "run": 7.0})
    for dim in [("time", "x"), ("x", "y")]:
        xr.testing.assert_identical(clsift.median(data, dim=dim), data.median(dim))
    for x in (cube, data):
        with pytest.raises(ValueError, match="dim is .*repeated"):
            clsift.median(x, dim=("x", "x"))
        with pytest.raises(ValueError, match="dim is .*'depth'"):
            clsift.median(x, dim=("x", "depth"))
        with pytest.raises((TypeError, ValueError), match="axis"):
            clsift.median(x, dim=("x", "y"), axis=None)
