"""A default axis is refused where the shape suggests another; a named one always works."""

from functools import partial

import clsift
import numpy as np
import pytest
from every_function import DETECTIONS, SLIDING, SORTS, STATISTICS, assert_same, each

WINDOWED = SLIDING | {
    "hampel": partial(clsift.hampel, window=5),
    "outliers": partial(clsift.outliers, window=5, sigma=3, trim=0.0, output="mask"),
}


@each(WINDOWED)
@pytest.mark.parametrize("kind", ["numpy", "list", "masked", "dask"])
def test_a_window_that_covers_the_last_axis(rng, function, kind):
    values = rng.normal(size=(30, 4))
    convert = {"numpy": np.asarray, "list": np.ndarray.tolist, "masked": np.ma.asarray}.get(kind)
    x = (convert or pytest.importorskip("dask.array").from_array)(values)
    with pytest.raises(ValueError, match=r"30x4; name the axis: axis=0 .* axis=-1"):
        function(x)
    assert_same(np.asarray(function(x, axis=0)).T, function(values.T))
    assert_same(np.asarray(function(x, axis=-1))[:4], function(values[:4]))


@pytest.mark.parametrize(
    ("shape", "is_refused"),
    [
        ((9, 4), False),
        ((9, 3), True),
        ((4, 3), True),
        ((3, 3), False),
        ((1, 2), False),
        ((9, 1), True),
        ((9, 2, 3), True),
        ((2,), False),
        ((9, 0), False),
        ((0, 9, 3), False),
    ],
)
def test_a_repeated_call_is_judged_by_its_own_shape(shape, is_refused):
    clsift.sliding_median(np.ones((8,) * len(shape)), 3)
    x = np.ones(shape)
    assert_same(clsift.sliding_median(x, 3, axis=-1), x)
    if is_refused:
        with pytest.raises(ValueError, match="name the axis"):
            clsift.sliding_median(x, 3)
    else:
        assert_same(clsift.sliding_median(x, 3), x)


def test_a_green_image_is_refused_or_stays_green():
    image = np.zeros((6, 7, 3), "f4") + np.float32([0, 255, 0])
    with pytest.raises(ValueError, match=r"colours; name the axes: axis=\(0, 1\)"):
        clsift.sliding_median(image, (3, 3))
    assert_same(clsift.sliding_median(image, (3, 3), axis=(0, 1)), image)
    assert not clsift.sliding_median(image, (3, 3), axis=(-2, -1)).any()


@pytest.mark.parametrize("shape", [(6, 7, 2), (5, 2, 4), (2, 6, 7, 4), (6, 7, 1), (9, 3, 8)])
def test_images_whose_last_axes_are_doubtful(shape):
    with pytest.raises(ValueError, match="name the axes"):
        clsift.sliding_median(np.ones(shape, "f4"), (3, 3))


@pytest.mark.parametrize("shape", [(9, 3), (4, 4, 4), (6, 7, 5), (3, 6, 7), (0, 7, 3)])
def test_images_whose_last_axes_are_plausible(shape):
    x = np.ones(shape, "f4")
    assert_same(clsift.sliding_median(x, (3, 3)), x)


@each(WINDOWED, STATISTICS, DETECTIONS, SORTS)
def test_a_data_array_of_several_dimensions(rng, function):
    x = pytest.importorskip("xarray").DataArray(rng.normal(size=(2, 30)), dims=("site", "time"))
    with pytest.raises(ValueError, match="'site', 'time'.*dim or axis"):
        function(x)
    for named in ({"dim": "time"}, {"axis": -1}):
        assert_same(function(x, **named).values, function(x.values))
    assert_same(function(x[0]).values, function(x.values[0]))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_table_is_never_refused(rng, library):
    values = rng.normal(size=(2, 9))
    frame = pytest.importorskip(library).DataFrame(values)
    expected = clsift.sliding_median(values, 3, axis=0)
    assert_same(clsift.sliding_median(frame, 3).to_numpy(), expected)
