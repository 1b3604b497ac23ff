"""Hits and events as a table, with the labels of pandas and xarray."""

from functools import partial

import clsift
import numpy as np
import pytest

pd, xr = map(pytest.importorskip, ["pandas", "xarray"])

DAYS = pd.date_range("2024-03-01", periods=40, tz="Europe/Oslo")
detect = partial(clsift.detect, above=10, output="hits", table=True)
outliers = partial(clsift.outliers, window=9, sigma=8, table=True)


@pytest.fixture
def frame(rng):
    values = rng.uniform(-1, 1, (40, 2))
    values[[30, 7, 8], [0, 1, 1]] = 50, 60, 70
    return pd.DataFrame(values, DAYS, ["inlet", "outlet"])


@pytest.fixture
def cube(rng):
    values = rng.uniform(-1, 1, (2, 40, 3))
    values[[0, 1], [30, 7], [2, 0]] = 50, 60
    coords = {"site": ["north", "south"], "time": DAYS.tz_localize(None)}
    return xr.DataArray(values, coords, ("site", "time", "band"))


def assert_columns(table, **columns):
    assert list(table.to_dict("list").items()) == [(k, list(v)) for k, v in columns.items()]


def test_hits_have_the_programs_columns(frame):
    places = {"row": [0, 1, 1], "position": [30, 7, 8]}
    labels = {"time": DAYS[[30, 7, 8]], "column": ["inlet", "outlet", "outlet"]}
    assert_columns(detect(frame), **places, **labels)
    scores = outliers(frame, table=False).scores
    assert_columns(outliers(frame), **places, value=[50, 60, 70], score=scores, **labels)


@pytest.mark.parametrize("function", [detect, outliers], ids=["detect", "outliers"])
def test_an_event_has_the_time_of_its_peak(frame, function):
    assert_columns(
        function(frame, output="events"),
        row=[0, 1],
        first=[30, 7],
        last=[30, 8],
        peak=[30, 8],
        time=DAYS[[30, 8]],
        column=["inlet", "outlet"],
    )


@pytest.mark.parametrize("axis", [0, 1, None])
def test_the_labels_lead_to_the_hit_along_any_axis(frame, axis):
    x = frame.T if axis == 1 else frame
    table = detect(x, axis=axis)
    assert sorted(frame.loc[hit.time, hit.column] for hit in table.itertuples()) == [50, 60, 70]
    assert (table[["row", "position"]].to_numpy() == detect(x, axis=axis, table=False)).all()


def test_a_series_and_labels_of_several_levels(frame):
    assert_columns(
        detect(frame["inlet"]), row=[0], position=[30], time=DAYS[[30]], column=["inlet"]
    )
    assert "column" not in detect(frame["inlet"].rename(None))
    frame.columns = pd.MultiIndex.from_product([["pump"], frame.columns])
    assert detect(frame)["column"][0] == ("pump", "inlet")


def test_no_hits_give_the_same_columns(frame, cube):
    for x, options in [(frame, {}), (cube, {"dim": "time"}), (cube.chunk(), {"dim": "time"})]:
        none, some = outliers(x, sigma=1e9, **options), outliers(x, **options)
        assert len(none) == 0 and none.dtypes.equals(some.dtypes)
    assert detect(frame.iloc[:0]).shape == (0, 4)


def test_given_times_take_the_place_of_the_index(frame):
    u, time = map(pytest.importorskip, ["astropy.units", "astropy.time"])
    frame, numbers = frame.reset_index(drop=True), np.arange(40) * 0.5
    for times, span in [
        (pd.Series(DAYS), "9D"),
        (list(DAYS), "9D"),
        (numbers.astype(">f8"), 4.5),
        (xr.DataArray(numbers, dims="time"), 4.5),
        (numbers * u.day, "108h"),
        (time.Time(60_000 + numbers, format="mjd"), "108h"),
    ]:
        for table in (detect(frame, times=times), outliers(frame, window=span, times=times)):
            assert list(table["time"]) == [times[30], times[7], times[8]]


@pytest.mark.parametrize("is_lazy", [False, True])
def test_xarray_gives_a_column_for_each_dimension(cube, is_lazy):
    places = {"row": [2, 3], "position": [30, 7]}
    labels = {"time": cube.indexes["time"][[30, 7]], "site": ["north", "south"], "band": [2, 0]}
    scores = outliers(cube, dim="time", table=False).scores
    if is_lazy:
        cube = cube.chunk(time=15, band=2)
    assert_columns(detect(cube, dim="time"), **places, **labels)
    assert_columns(outliers(cube, dim="time"), **places, value=[50, 60], score=scores, **labels)
    assert detect(cube, axis=None)[list(labels)].equals(pd.DataFrame(labels))
    assert_columns(detect(xr.Dataset({"flux": cube}), dim="time")["flux"], **places, **labels)


def test_a_dimension_whose_name_is_taken():
    image = xr.DataArray([[0, 0], [0, 20]], {"row": [5, 6]}, ("row", "col"))
    assert_columns(detect(image, dim="col"), row=[1], position=[1], row_=[6])


def test_what_cannot_be_a_table_is_refused(frame):
    with pytest.raises(TypeError, match="table needs the labels"):
        detect(frame.to_numpy())
    with pytest.raises(ValueError, match="table needs output='hits' .* is 'mask'"):
        outliers(frame, output="mask")
    with pytest.raises(ValueError, match="times goes only with table"):
        detect(frame, table=False, times=DAYS)
    with pytest.raises(ValueError, match="times has the shape"):
        detect(frame, times=DAYS[1:])
