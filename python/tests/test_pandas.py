"""pandas: the values are those for the NumPy array, and the labels are the input's."""

import clsift
import numpy as np
import pytest
from every_function import (
    ALL_KINDS,
    CLIPPED,
    CLIPPED_COUNT,
    CLIPPED_MASK,
    DETECTIONS,
    SLIDING,
    STATISTICS,
    assert_same,
    each,
)

pd = pytest.importorskip("pandas")
assert_series = pd.testing.assert_series_equal
assert_frame = pd.testing.assert_frame_equal

LABELS = {
    "times": (pd.date_range("2020", periods=24, tz="UTC", name="when"), pd.Index(list("abcdef"))),
    "duplicates": (pd.Index([3, 1, 2] * 8), pd.Index(list("aabbca"), name="lead")),
    "levels": (
        pd.MultiIndex.from_product([range(6), list("wxyz")], names=["run", "step"]),
        pd.MultiIndex.from_product([list("ba"), range(3)], names=["site", "sensor"]),
    ),
}


@pytest.fixture(params=LABELS)
def frame(request, rng):
    values = rng.normal(size=(24, 6))
    values[[3, 4, 17], [0, 0, 2]] = np.nan
    given = pd.DataFrame(values, *LABELS[request.param])
    before = given.copy()
    yield given
    assert_frame(given, before, check_exact=True)


@pytest.fixture
def series(frame):
    return frame.iloc[:, 0]


@pytest.fixture
def table():
    return pd.DataFrame({"a": [1.0, 5, 9], "b": [10.0, 50, 90], "c": [100.0, 500, 900]})


@each(SLIDING, CLIPPED_MASK, {"argsort": clsift.argsort})
def test_a_value_for_each_sample_keeps_all_labels(frame, series, function):
    for axis, options in [(0, {}), (0, {"axis": "index"}), (1, {"axis": "columns"})]:
        expected = pd.DataFrame(function(frame.to_numpy(), axis=axis), *frame.axes)
        assert_frame(function(frame, **options), expected, check_exact=True)
    expected = pd.Series(function(series.to_numpy()), series.index, name=series.name)
    assert_series(function(series), expected, check_exact=True)


@each(STATISTICS, CLIPPED, CLIPPED_COUNT, DETECTIONS)
@pytest.mark.usefixtures("doubts_ignored")
def test_a_value_for_each_row_has_the_other_axis(frame, series, function):
    assert_series(function(frame), pd.Series(function(frame.to_numpy().T), frame.columns))
    assert_series(function(frame, axis=-1), pd.Series(function(frame.to_numpy()), frame.index))
    assert_same(function(series), function(series.to_numpy()))
    assert_same(function(frame.iloc[5:9], axis=None), function(frame.to_numpy()[5:9].ravel()))


@pytest.mark.parametrize("window", [1, 4, 5, 40])
@pytest.mark.parametrize("center", [False, True])
def test_pandas_own_rolling(frame, window, center):
    options = {"edge": "shrink", "trailing": not center, "nan": "omit"}
    for least in {1, window}:
        rolling = frame.rolling(window, min_periods=least, center=center)
        median = clsift.sliding_median(frame, window, min_count=least, **options)
        assert_frame(median, rolling.median(), rtol=1e-13)
        quantile = clsift.sliding_quantile(frame, window, 0.3, min_count=least, **options)
        assert_frame(quantile, rolling.quantile(0.3), rtol=1e-13)
        mean = clsift.sliding_trimmed_mean(frame, window, 0, min_count=least, **options)
        assert_frame(mean, rolling.mean(), rtol=1e-13)


def test_pandas_own_statistics(frame):
    assert_series(clsift.median(frame), frame.median(skipna=False))
    assert_series(clsift.median(frame, nan="omit", axis=1), frame.median(axis=1))
    assert_series(clsift.quantile(frame, 0.3, nan="omit"), frame.quantile(0.3).rename(None))


@pytest.mark.parametrize(
    ("options", "first"), [({}, 2), ({"trailing": True}, 3), ({"before": 0}, 0)]
)
def test_valid_keeps_the_labels_of_the_outputs_own_samples(frame, series, options, first):
    def valid(x, **axis):
        return clsift.sliding_median(x, 4, edge="valid", **options, **axis)

    def whole(x, **axis):
        return clsift.sliding_median(x, 4, **options, **axis)

    assert_frame(valid(frame), whole(frame).iloc[first : first + 21])
    assert_frame(valid(frame, axis=1), whole(frame, axis=1).iloc[:, first : first + 3])
    assert_series(valid(series), whole(series).iloc[first : first + 21])


def test_attrs_go_to_the_results_that_have_the_inputs_units(table):
    table.attrs = {"units": "mV"}
    for function in (SLIDING["sliding_median"], clsift.median, clsift.sort):
        assert function(table).attrs == {"units": "mV"}
        assert function(table).attrs is not table.attrs
    assert clsift.sliding_median(table["a"], 3).attrs == {"units": "mV"}
    assert clsift.argsort(table).attrs == clsift.detect(table, 1).attrs == {}


def test_renaming_a_results_axes_leaves_the_inputs(table):
    clsift.sliding_median(table, 3).index.name = "changed"
    clsift.sliding_median(table["a"], 3).index.name = "changed"
    clsift.sort(table).columns.name = "changed"
    clsift.median(table).index.name = "changed"
    assert table.index.name is None
    assert table.columns.name is None


@pytest.mark.parametrize("descending", [False, True])
def test_sort(frame, series, descending):
    expected = series.sort_values(ascending=not descending, kind="stable")
    assert_series(clsift.sort(series, descending), expected)
    values = frame.to_numpy()
    by_column = pd.DataFrame(clsift.sort(values, descending, axis=0), columns=frame.columns)
    assert_frame(clsift.sort(frame, descending), by_column)
    by_line = pd.DataFrame(clsift.sort(values, descending), frame.index)
    assert_frame(clsift.sort(frame, descending, axis=1), by_line)
    assert_same(clsift.sort(frame, descending, axis=None), clsift.sort(values.ravel(), descending))


def test_hits_are_a_columns_number_and_a_position(frame):
    assert_same(clsift.detect(frame, 1, output="hits"), np.argwhere(frame.to_numpy().T > 1))


def test_outliers(frame, series):
    found = clsift.outliers(frame, 9, 1, trim=0.1)
    expected = clsift.outliers(frame.to_numpy().T, 9, 1, trim=0.1)
    assert_same(found.hits, expected.hits)
    assert_same(found.scores, expected.scores)
    assert_series(found.centers, pd.Series(expected.centers, frame.columns))
    assert_series(found.scales, pd.Series(expected.scales, frame.columns))
    assert clsift.outliers(series, 9, 1, trim=0.1).scales == expected.scales[0]


def test_labelled_thresholds_go_by_label(table):
    above = pd.Series({"c": 1000, "other": 0, "a": 0, "b": 20})
    assert clsift.detect(table, above, output="count").to_dict() == {"a": 3, "b": 2, "c": 0}
    assert clsift.detect(table, above.astype("Int64"), output="count").tolist() == [3, 2, 0]
    by_line = pd.Series([0, 20, 1000], index=[2, 1, 0])
    assert clsift.detect(table, by_line, output="count", axis=1).tolist() == [0, 2, 3]
    skip = pd.Series({"c": True, "b": False, "a": False})
    assert clsift.detect(table, 1e6, skip=skip).tolist() == [False, False, True]


def test_a_result_serves_as_a_threshold(frame):
    medians = clsift.median(frame, nan="omit")
    expected = (frame.to_numpy() > medians.to_numpy()).sum(0)
    assert_series(clsift.detect(frame, medians, output="count"), pd.Series(expected, frame.columns))


@pytest.mark.parametrize("labels", [list("ab"), list("abca"), [0, 1, 2]])
def test_thresholds_with_other_labels_are_refused(table, labels):
    with pytest.raises(ValueError, match="each row's label once"):
        clsift.detect(table, pd.Series(1.0, labels))


def test_a_missing_threshold_or_flag_is_refused(table):
    with pytest.raises(ValueError, match="NaN"):
        clsift.detect(table, pd.Series([1, None, 3], table.columns, "Int64"))
    with pytest.raises(ValueError, match="skip has missing values"):
        clsift.detect(table, 1e6, skip=pd.Series([False, None, False], table.columns, "boolean"))


def test_match_labels_the_queries_and_aligns_their_ranges():
    rows = pd.DataFrame([[1, 2, 3], [4, 5, 6], [1, 2, 3]], index=[30, 20, 10])
    queries = pd.DataFrame([[3, 2, 1], [1, 2, 3]], index=["p", "q"])
    assert_series(clsift.match(rows, queries, output="count"), pd.Series({"p": 2, "q": 2}))
    assert clsift.match(rows, rows.loc[20], output="first") == 1
    ranges = pd.DataFrame([[1, 3], [0, 3]], index=["q", "p"])
    found = clsift.match(rows, queries, output="first", ranges=ranges)
    assert_series(found, pd.Series({"p": 0, "q": 2}))


NULLABLE = ["Int8", "UInt16", "Int64", "Float32", "Float64", "boolean", "Sparse[float64]"]


@pytest.mark.parametrize("dtype", NULLABLE)
@pytest.mark.parametrize("gap", [1, None])
def test_a_missing_value_is_a_nan(dtype, gap):
    plain = pd.Series([1, 0, gap, 1, 1, 0], dtype=float)
    x = plain.astype(dtype)
    for nan in ("propagate", "omit"):
        expected = clsift.sliding_median(plain, 2, nan=nan)
        assert_series(clsift.sliding_median(x, 2, nan=nan), expected, check_dtype=False)
        in_frame = clsift.sliding_median(pd.DataFrame({"x": x, "y": range(6)}), 2, nan=nan)
        assert_series(in_frame["x"], expected.rename("x"))
        np.testing.assert_array_equal(clsift.sliding_median(x.array, 2, nan=nan), expected)
    assert clsift.detect(x, above=-1, output="count") == plain.count()
    assert_series(clsift.sort(x), x.take(plain.sort_values(kind="stable").index))


def test_mixed_columns_get_a_common_type():
    x = pd.DataFrame({"i": [3, 1, 2], "f": np.float32([0.5, 2.5, 1.5]), "b": [True, False, True]})
    assert_series(clsift.median(x), pd.Series({"i": 2, "f": 1.5, "b": 1}))
    assert clsift.median(x[["f", "b"]]).dtype == np.float32


def test_a_sorted_frame_keeps_its_columns_types():
    x = pd.DataFrame({"i": pd.array([3, None, 2], "Int8"), "f": np.float32([2, 1, 0])}, [7, 8, 9])
    x.attrs = {"units": "mV"}
    expected = pd.DataFrame({"i": pd.array([2, 3, None], "Int8"), "f": np.float32([0, 1, 2])})
    assert_frame(clsift.sort(x), expected)
    assert clsift.sort(x).attrs == x.attrs


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(["1", "2"]),
        pd.Series([1, 2], dtype=object),
        pd.Series([1, 2], dtype="category"),
        pd.Series([1j, 2]),
        pd.Series(pd.to_timedelta([1, 2])),
        pd.Series(pd.date_range("2020", periods=2)),
        pd.Series(pd.date_range("2020", periods=2, tz="UTC")),
        pd.Series(pd.period_range("2020", periods=2)),
    ],
    ids=lambda column: str(column.dtype),
)
def test_a_column_that_holds_no_numbers_is_named(column):
    with pytest.raises(TypeError, match="the column 'odd' has the type"):
        clsift.median(pd.DataFrame({"fine": [1.0, 2.0], "odd": column}))
    with pytest.raises(TypeError, match="the Series has the type"):
        clsift.median(column)


@each(ALL_KINDS)
def test_empty_ones(table, function):
    for x in (table.iloc[:0], table.iloc[:, :0], pd.DataFrame(), table["a"].iloc[:0]):
        expected = function(x.to_numpy(float), axis=0)
        assert_same(np.asarray(function(x), expected.dtype), expected)


def test_wrong_arguments(table):
    with pytest.raises(ValueError, match="axis"):
        clsift.median(table, axis="a")
    with pytest.raises(ValueError, match="axis"):
        clsift.median(table["a"], axis="columns")
    with pytest.raises(TypeError, match="axis is None"):
        clsift.sliding_median(table, 3, axis=None)
    with pytest.raises(TypeError, match="dim is"):
        clsift.median(table, dim="a")
    with pytest.raises(TypeError, match="out doesn't go"):
        clsift.sort(table, out=np.empty((3, 3)))
    with pytest.raises(TypeError, match="labels"):
        clsift.sort_by_key(table["a"], table["b"])


def test_by_group(table):
    result = table.groupby([0, 1, 0])["a"].transform(clsift.sliding_median, 2, trailing=True)
    assert result.tolist() == [1, 5, 5]
