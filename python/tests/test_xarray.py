"""xarray: the values are those for the NumPy array, and the coordinates are the input's."""

import clsift
import numpy as np
import pytest
from every_function import (
    ALL_KINDS,
    CLIPPED,
    CLIPPED_COUNT,
    CLIPPED_MASK,
    DETECTIONS,
    RESHAPING,
    SLIDING,
    STATISTICS,
    assert_same,
    each,
)

xr = pytest.importorskip("xarray")
assert_identical = xr.testing.assert_identical

DIMS = ("site", "time", "band")


@pytest.fixture
def x(rng):
    values = rng.normal(size=(5, 20, 6))
    values[1, 7, 2] = np.nan
    coords = {
        "site": list("edcba"),
        "time": ("time", np.arange(20) * 0.5, {"units": "s"}),
        "height": ("site", [5, 6, 7, 8, 9]),
        "sun": (("time", "site"), rng.random((20, 5))),
        "run": 7,
    }
    given = xr.DataArray(values, coords, DIMS, "flux", {"units": "Jy"})
    before = given.copy(deep=True)
    yield given
    assert_identical(given, before)


@each(SLIDING, CLIPPED_MASK)
@pytest.mark.parametrize("dim", DIMS)
def test_a_sliding_statistic_keeps_all_labels(x, function, dim):
    expected = x.copy(data=function(x.values, axis=DIMS.index(dim)))
    if function in (SLIDING["sliding_rank"], *CLIPPED_MASK.values()):
        expected.attrs = {}
    assert_identical(function(x, dim=dim), expected)
    assert_identical(function(x, axis=DIMS.index(dim)), expected)
    assert_identical(function(x.transpose(..., dim), axis=-1), expected.transpose(..., dim))


@pytest.mark.parametrize(
    ("options", "first"), [({}, 2), ({"trailing": True}, 3), ({"before": 0}, 0)]
)
def test_valid_keeps_the_coordinates_of_the_outputs_own_samples(x, options, first):
    whole = clsift.sliding_median(x, 4, dim="time", **options)
    valid = clsift.sliding_median(x, 4, dim="time", edge="valid", **options)
    assert_identical(valid, whole.isel(time=slice(first, first + 17)))


@pytest.mark.parametrize("center", [False, True])
def test_xarrays_own_rolling(x, center):
    options = {"edge": "shrink", "trailing": not center, "nan": "omit", "min_count": 3}
    expected = x.rolling(time=4, center=center, min_periods=3).median()
    xr.testing.assert_allclose(clsift.sliding_median(x, 4, dim="time", **options), expected)


@each(STATISTICS, CLIPPED, CLIPPED_COUNT, DETECTIONS)
@pytest.mark.parametrize("dim", DIMS)
def test_a_value_for_each_row_loses_the_coordinates_along_it(x, function, dim):
    like = x.max(dim, keep_attrs=True)
    like.attrs = x.attrs if function in (STATISTICS | CLIPPED).values() else {}
    expected = like.copy(data=function(x.values, axis=DIMS.index(dim)))
    assert_identical(function(x, dim=dim), expected)


@pytest.mark.usefixtures("doubts_ignored")
def test_all_values(x):
    expected = x.median(keep_attrs=True)
    xr.testing.assert_allclose(clsift.median(x, axis=None, nan="omit"), expected)
    assert clsift.median(x, axis=None).attrs == x.attrs
    assert_same(clsift.sort(x, axis=None), np.sort(x.values, axis=None))
    assert_same(clsift.argsort(x, axis=None), np.argsort(x.values, axis=None, kind="stable"))


def test_sorted_rows_lose_the_coordinates_along_them(x):
    expected = x.drop_vars(["time", "sun"]).copy(data=np.sort(x.values, axis=1))
    assert_identical(clsift.sort(x, dim="time"), expected)


def test_argsort_has_no_units_and_orders_a_row(x):
    order = clsift.argsort(x, dim="time")
    assert order.attrs == {}
    assert_same(order.values, np.argsort(x.values, axis=1, kind="stable"))
    row = x[0, :, 0]
    assert_identical(row[clsift.argsort(row).values], row.sortby(row))


def test_stacked_dimensions(x):
    stacked = x.drop_vars("sun").stack(pixel=("site", "band"))
    assert_identical(clsift.median(stacked, dim="time"), stacked.median("time", skipna=False))
    assert_identical(clsift.median(stacked, dim="pixel"), stacked.median("pixel", skipna=False))
    valid = clsift.sliding_median(stacked, 3, dim="pixel", edge="valid")
    assert valid.indexes["pixel"].equals(stacked.indexes["pixel"][1:-1])
    assert set(clsift.sort(stacked, dim="pixel").coords) == {"time", "run"}


def test_duplicate_labels_and_no_labels():
    x = xr.DataArray([[3.0, 1, 2], [4, 6, 5]], {"row": [1, 1]}, ("row", "sample"))
    assert_identical(clsift.median(x, dim="sample"), x.median("sample"))
    above = clsift.median(x, dim="sample")
    assert clsift.detect(x, above, output="count", dim="sample").values.tolist() == [1, 1]


def test_a_result_does_not_inherit_the_encoding_that_would_round_it(x):
    packed = x.copy()
    packed.encoding = {"dtype": "int16", "scale_factor": 0.5}
    assert clsift.sliding_median(packed, 4, dim="time").encoding == {}


def test_changing_a_results_labels_leaves_the_inputs(x):
    for function in (SLIDING["sliding_median"], clsift.median, clsift.sort):
        result = function(x, dim="band")
        result.attrs["units"] = "changed"
        result["time"].attrs["units"] = "changed"


def test_thresholds_go_by_dimension(x):
    for above in (
        clsift.median(x, dim="time", nan="omit").T,
        xr.DataArray([0, 0.5, 1, 1.5, 2], {"site": x.site}),
        xr.DataArray(np.linspace(0, 1, 6), dims="band"),
        xr.DataArray(0.5),
    ):
        found = clsift.detect(x, above, output="count", dim="time")
        assert_same(found.values, (x > above).sum("time").values)
    assert clsift.detect(x, 99, skip=x.height > 7, dim="time").sum() == 12


def test_thresholds_with_other_labels_are_refused(x):
    with pytest.raises(ValueError, match="site"):
        clsift.detect(x, x.height.sortby("site"), dim="time")
    with pytest.raises(ValueError, match="band"):
        clsift.detect(x, xr.DataArray([1, 2], dims="band"), dim="time")
    with pytest.raises(ValueError, match="above has the dimensions"):
        clsift.detect(x, x.time, dim="time")


def test_hits_and_outliers(x):
    hits = clsift.detect(x, 2, output="hits", dim="time")
    assert_same(hits, clsift.detect(x.values, 2, output="hits", axis=1))
    found = clsift.outliers(x, 9, 2, trim=0.1, dim="time")
    expected = clsift.outliers(x.values, 9, 2, trim=0.1, axis=1)
    like = clsift.median(x, dim="time")
    assert_same(found.hits, expected.hits)
    assert_same(found.scores, expected.scores)
    assert_identical(found.centers, like.copy(data=expected.centers))
    assert_identical(found.scales, like.copy(data=expected.scales))


def test_match_labels_the_queries_and_checks_the_labels_of_their_ranges():
    rows = xr.DataArray([[1, 2, 3], [4, 5, 6], [1, 2, 3]], dims=("draw", "ball"))
    queries = xr.DataArray([[3, 2, 1], [1, 2, 3]], {"ticket": ["p", "q"]}, ("ticket", "ball"))
    ranges = xr.DataArray([[0, 3], [1, 3]], {"ticket": ["p", "q"]}, ("ticket", "end"))
    for given in (ranges, ranges.T):
        found = clsift.match(rows, queries, output="first", ranges=given)
        assert_identical(found, xr.DataArray([0, 2], queries.coords, "ticket"))
    with pytest.raises(ValueError, match="ticket"):
        clsift.match(rows, queries, ranges=ranges[::-1])


@each(ALL_KINDS)
@pytest.mark.parametrize("empty", ["site", "time"])
def test_empty_ones(x, function, empty):
    x = x.isel({empty: slice(0)})
    assert_same(function(x, dim="time").values, function(x.values, axis=1))


@pytest.fixture
def dataset(x):
    variables = {"a": x, "note": ("site", list("vwxyz")), "b": -x[0, :, 0].reset_coords(drop=True)}
    return xr.Dataset(variables, {"unused": [1, 2]}, {"title": "survey"})


@each(ALL_KINDS, RESHAPING, {"hampel": clsift.hampel})
def test_a_dataset_goes_variable_by_variable(dataset, function):
    result = function(dataset, dim="time")
    assert list(result) == ["a", "note", "b"]
    assert result.attrs == dataset.attrs and "unused" in result.coords
    assert_identical(result["note"], dataset["note"])
    for name in "ab":
        assert_identical(result[name], function(dataset[name], dim="time"))


def test_a_datasets_thresholds_hits_and_rectangles(dataset):
    above = clsift.median(dataset, dim="time", nan="omit")
    assert clsift.detect(dataset, above, output="count", dim="time")["b"] == 10
    hits = clsift.detect(dataset, 1, output="hits", dim="time")
    assert list(hits) == ["a", "b"]
    assert_same(hits["b"], clsift.detect(dataset["b"].values, 1, output="hits"))
    smooth = clsift.sliding_median(dataset, (3, 3), dim=("time", "band"), edge="valid")
    assert smooth["a"].shape == (5, 18, 4)
    assert_identical(smooth["b"], dataset["b"][1:-1])


def test_a_dataset_needs_a_dimension_that_holds_numbers(dataset):
    for options in ({}, {"axis": -1}):
        with pytest.raises(ValueError, match="name one with dim"):
            clsift.median(dataset, **options)
    with pytest.raises(ValueError, match="which no variable has"):
        clsift.median(dataset, dim="depth")
    with pytest.raises(TypeError, match="the variable 'note' has the type"):
        clsift.median(dataset, dim="site")
    assert clsift.median(xr.Dataset({"a": ("time", [1, 5, 2])}))["a"] == 2


@each(SLIDING, STATISTICS, RESHAPING)
def test_an_unnamed_array_on_dask_stays_unnamed(x, function):
    pytest.importorskip("dask")
    assert function(x.rename(None).chunk(time=10), dim="time").name is None


def test_wrong_arguments(x):
    with pytest.raises(ValueError, match="dim is 'depth'"):
        clsift.median(x, dim="depth")
    with pytest.raises(ValueError, match="it must be one of"):
        clsift.sort(x, dim=["site", "time"])
    with pytest.raises(TypeError, match="axis and dim"):
        clsift.median(x, dim="time", axis=1)
    with pytest.raises(TypeError, match="dim='time'"):
        clsift.median(x, axis="time")
    with pytest.raises(TypeError, match="out doesn't go"):
        clsift.sort(x, dim="time", out=np.empty(x.shape))
    with pytest.raises(TypeError, match="labels"):
        clsift.sort_by_key(x, x, axis=0)
    with pytest.raises(TypeError, match="has the type"):
        clsift.median(x.site)
