"""Windows in time and by ranges, with pandas as the oracle."""

from datetime import datetime, timedelta
from functools import partial

import clsift
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import mad

pd = pytest.importorskip("pandas")

pytestmark = pytest.mark.filterwarnings("ignore:no window of")

# Ours, and the same of pandas' rolling windows.
ROLLING = {
    "median": (clsift.sliding_median, lambda r: r.median()),
    "quantile": (
        partial(clsift.sliding_quantile, q=0.3, method="higher"),
        lambda r: r.quantile(0.3, interpolation="higher"),
    ),
    "mean": (partial(clsift.sliding_trimmed_mean, trim=0), lambda r: r.mean()),
    "mad": (clsift.sliding_mad, lambda r: r.apply(lambda v: mad(v[~np.isnan(v)]), raw=True)),
}


def timed_series(rng, length, unit="s"):
    """With equal time stamps, pauses and NaN."""
    ticks = np.cumsum(rng.choice([0, 0, 1, 1, 2, 30], length))
    values = rng.integers(-9, 9, length).astype(float)
    values[rng.random(length) < 0.15] = np.nan
    return pd.Series(values, pd.DatetimeIndex(ticks.astype(f"M8[{unit}]")), name="flux")


@settings(max_examples=300)
@given(
    seed=st.integers(0, 2**32),
    name=st.sampled_from(sorted(ROLLING)),
    span=st.integers(1, 40),
    unit=st.sampled_from(["s", "ms", "ns"]),
    trailing=st.booleans(),
    closed=st.sampled_from([None, "right", "left", "both", "neither"]),
    min_count=st.integers(1, 3),
    falls=st.booleans(),
    missing=st.sampled_from([0, 0, 0.3]),
)
def test_windows_in_time_equal_pandas(
    device, seed, name, span, unit, trailing, closed, min_count, falls, missing
):
    rng = np.random.default_rng(seed)
    x = timed_series(rng, seed % 80 + 1, unit)
    is_timed = rng.random(len(x)) >= missing
    ours, theirs = ROLLING[name]
    expected = pd.Series(np.nan, x.index.where(is_timed), name=x.name)
    expected[is_timed] = theirs(
        x[is_timed].rolling(f"{span}{unit}", min_count, not trailing, closed=closed)
    ).to_numpy()
    order = slice(None, None, -1 if falls and expected.index.nunique() > 1 else 1)
    options = {"trailing": trailing, "closed": closed, "min_count": min_count}
    x = x.set_axis(expected.index)[order]
    result = ours(x, f"{span}{unit}", nan="omit", device=device, **options)
    pd.testing.assert_series_equal(result, expected[order], atol=1e-12)


def test_every_kind_of_time_gives_the_same_windows(rng):
    x = timed_series(rng, 60)
    values, ticks = x.to_numpy(), x.index.to_numpy().astype("i8")
    expected = clsift.sliding_median(x, "5s", nan="omit").to_numpy()
    for times, span in [
        (x.index, timedelta(seconds=5)),
        (x.index.tz_localize("UTC").tz_convert("Asia/Tokyo"), pd.Timedelta("5s")),
        (x.index.to_series(), np.timedelta64(5000, "ms")),
        (x.index.to_pydatetime().tolist(), "5 s"),
        (list(x.index.tz_localize("UTC").tz_convert("Asia/Tokyo").to_pydatetime()), "5000ms"),
        ([pd.Timestamp(int(tick), tz="UTC") for tick in ticks], "5ns"),
        ([timedelta(hours=int(tick)) for tick in ticks], "5h"),
        (ticks.astype(object), 5),
        (ticks.astype("m8[m]"), "5min"),
        (ticks.astype("M8[D]"), "5D"),
        (ticks.astype("M8[D]"), "4.5d"),
        (ticks + 2**62, 5),
        (ticks.astype("u8") + np.uint64(2**63 - 20), 5.0),
        (ticks.astype(">f4") / 4, 1.25),
        (ticks / 10, 0.5),
        ((ticks * 0.06).astype("f4"), 0.3),
        (ticks * 0.06, np.float32(0.3)),
        ((7 * ticks).astype("M8[D]"), "5W"),
        (ticks.astype("m8[us]"), "5us"),
    ]:
        result = clsift.sliding_median(values, span, times=times, nan="omit")
        np.testing.assert_array_equal(result, expected, str(span))


def oldest(times, span, samples=None):
    """Of each trailing window, as a position."""
    positions = np.arange(samples or len(times), dtype=float)
    return clsift.sliding_quantile(positions, span, 0, times=times, trailing=True).tolist()


def test_every_kind_of_missing_time_is_left_out():
    big = 2**62
    for times, span in [
        ([0, np.nan, 1, 2], 2),
        ([0, None, 1, 2], 2),
        (np.ma.array([0, -9, 1, 2], mask=[0, 1, 0, 0]), 2),
        (pd.Series([big, pd.NA, big + 1, big + 2], dtype="Int64"), 2),
        (np.array([0, "NaT", 1, 2], "m8[s]"), "2s"),
        ([DAY, pd.NaT, DAY + timedelta(1), DAY + timedelta(2)], "2D"),
    ]:
        np.testing.assert_array_equal(oldest(times, span), [0, np.nan, 0, 2], str(times))


def test_a_nan_without_a_time_does_not_spread():
    result = clsift.sliding_median([1, np.nan, 3], 4, times=[0, np.nan, 1], residual=True)
    np.testing.assert_array_equal(result, [-1, np.nan, 1])


def test_huge_spans_and_far_dates_do_not_wrap():
    days = np.array(["2024-01-01", "2024-01-02", "2124-01-01"], "M8[ns]")
    for span in [timedelta.max, timedelta(213_503_983), np.timedelta64(2**62, "W"), "9999999w"]:
        assert oldest(days, span) == [0, 0, 0]
    assert oldest([timedelta(0), timedelta(213_503_983), timedelta.max], "300000000d") == [0, 0, 2]
    fine = pd.Timestamp("2024-01-01 00:00:00.000000001")
    for far in [datetime(2300, 1, 1), np.datetime64("2300-01-01")]:
        assert oldest([fine, fine + pd.Timedelta(1), far], "1D") == [0, 0, 2]
        assert oldest([fine.to_numpy(), far], "110000D") == [0, 0]
    with pytest.raises(ValueError, match="too far apart"):
        oldest([fine, fine + pd.Timedelta(1), datetime.max], "1D")


def test_astropys_times_and_spans():
    u = pytest.importorskip("astropy.units")
    from astropy.time import Time, TimeDelta
    from astropy.utils.masked import Masked

    steps = np.arange(40)
    expected = np.maximum(steps - 2, 0).tolist()
    start = Time("2020-01-01", scale="tai")
    for times, span in [
        (steps * 0.1 * u.day, 0.3),
        (steps * 0.1 * u.day, 7.2 * u.h),
        (steps * 0.1 * u.day, "7.2h"),
        (steps * 0.1 * u.nm, 3 * u.AA),
        (steps.astype("M8[2s]"), 0.1 * u.min),
        (Time(2_459_000 + steps * 0.1, format="jd", scale="tdb"), 0.3 * u.day),
        (Time(1.3e9 + steps * 0.1, format="gps"), "300ms"),
        (start + steps * u.us, "3us"),
        (start + steps * 10 * u.yr, TimeDelta(30 * u.yr)),
        (TimeDelta(steps * 0.1, format="sec"), "0.3s"),
    ]:
        assert oldest(times, span) == expected, repr(span)
    gap = Masked([0.0, 7, 1, 2], [False, True, False, False])
    for times in [gap * u.day, Time(59_000 + gap, format="mjd", scale="tai")]:
        np.testing.assert_array_equal(oldest(times, "2D"), [0, np.nan, 0, 2])
    with pytest.raises(ValueError, match="no distance in nm"):
        oldest(steps * u.nm, "3s")
    with pytest.raises(ValueError, match="give it a unit"):
        oldest(start + steps * u.s, 3)


@pytest.mark.parametrize("start", [0, 1_700_000_000_000_001, 1_700_000_000_000_000_001])
@pytest.mark.parametrize("library", ["list", "pandas", "polars", "pyarrow"])
def test_whole_times_with_gaps_stay_exact(library, start):
    times = [start, start + 1, None, start + 3, start + 4]
    if library == "list":
        times[2] = np.nan
    elif library == "pandas":
        times = pd.Series(times, dtype="Int64")
    else:
        module = pytest.importorskip(library)
        times = module.Series(times) if library == "polars" else module.array(times)
    np.testing.assert_array_equal(oldest(times, 2), [0, 0, np.nan, 3, 3])


def test_times_keep_their_mask_and_unit_in_any_container():
    u = pytest.importorskip("astropy.units")
    xr = pytest.importorskip("xarray")
    da = pytest.importorskip("dask.array")
    from astropy.nddata import CCDData, NDData
    from astropy.time import Time

    hours, mask = np.array([0.0, 12, 24, 48]) * u.h, np.array([False, True, False, False])
    masked = np.ma.MaskedArray(hours, mask)
    for times in [
        CCDData(hours, mask=mask),
        NDData(hours, mask=mask),
        masked,
        xr.Variable("t", da.ma.masked_array(da.from_array(hours.value / 24, 2), mask)),
        [0 * u.h, np.ma.masked, 1 * u.day, 48 * u.h],
    ]:
        span = 2 if isinstance(times, xr.Variable) else "2d"
        np.testing.assert_array_equal(oldest(times, span, 4), [0, np.nan, 0, 2])
    for times in [xr.Variable("t", hours), list(Time("2020-01-01", scale="tai") + hours)]:
        assert oldest(times, "2d") == [0, 0, 0, 1]
    assert oldest(np.arange(5) * 0.1 * u.day, np.float32(0.3) * u.day) == [0, 0, 0, 1, 2]


def test_times_whose_labels_contradict_their_positions_are_refused():
    xr = pytest.importorskip("xarray")
    frame = pd.DataFrame({"t": [2, 0, 1], "x": [5.0, 1, 3]})
    with pytest.raises(ValueError, match="another order"):
        clsift.sliding_median(frame.x, 2, times=frame.t.sort_values(), trailing=True)
    frame = frame.sort_values("t")
    for times in [frame.t, frame.t.set_axis(list("abc")), frame.t.set_axis(DAYS)]:
        assert clsift.sliding_median(frame.x, 2, times=times, trailing=True).tolist() == [1, 2, 4]
    square = xr.DataArray(np.ones((3, 3)), {"t": [0, 1, 2], "site": [4, 5, 6]}, ("site", "t"))
    with pytest.raises(ValueError, match="another order"):
        clsift.sliding_median(square, 2, dim="t", times=square.t[::-1])
    with pytest.raises(ValueError, match="runs along 'site'"):
        clsift.sliding_median(square, 2, dim="t", times=square.site)


@pytest.mark.filterwarnings("error")
def test_missing_times_are_not_blamed_on_a_nan_among_the_values():
    x, times = np.arange(100.0), np.arange(100.0)
    x[0] = times[30:] = np.nan
    assert np.isnan(clsift.sliding_median(x, 3, times=times)).sum() == 72
    times[:90] = np.arange(90)
    with pytest.warns(clsift.ClsiftWarning, match="90% of the result"):
        clsift.sliding_median(x, 500, times=times)


@pytest.mark.filterwarnings("error")
def test_a_span_that_does_nothing_is_warned_of():
    times = np.arange(5).astype("M8[D]")
    with pytest.warns(clsift.ClsiftWarning, match="more than one sample"):
        clsift.sliding_median(np.ones(5), "3s", times=times)
    with pytest.warns(clsift.ClsiftWarning, match="more than 3 samples, and a result needs 4"):
        clsift.sliding_median(np.ones(5), "3D", times=times, min_count=4)
    clsift.sliding_median(np.ones(5), "3D", times=times, min_count=3)


def test_labels_give_the_times_along_the_axis(rng):
    xr = pytest.importorskip("xarray")
    x = timed_series(rng, 30).fillna(0)
    expected = x.rolling("7s").median()
    table = pd.DataFrame({"a": x, "b": -x}).T
    np.testing.assert_array_equal(
        clsift.sliding_median(table, "7s", axis=1, trailing=True), [expected, -expected]
    )
    array = xr.DataArray(x.to_numpy(), {"time": x.index}, "time")
    result = clsift.sliding_median(array, "7s", trailing=True)
    xr.testing.assert_identical(result, array.copy(data=expected))
    zoned = array.assign_coords(time=x.index.tz_localize("Asia/Tokyo"))
    for times in [None, zoned.time]:
        result = clsift.sliding_median(zoned, "7s", times=times, trailing=True)
        np.testing.assert_array_equal(result, expected)


def test_a_multi_index_is_told_to_give_a_level():
    x = pd.Series([1.0, 2], pd.MultiIndex.from_arrays([[0, 0], DAYS[:2]], names=["site", "day"]))
    with pytest.raises(TypeError, match=r"get_level_values\('day'\)"):
        clsift.sliding_median(x, "3D")


def test_ranges_give_blocks_whose_labels_are_dropped():
    x = pd.Series([1.0, 9, 2, 7, 5, 6], list("abcdef"))
    result = clsift.sliding_median(x, None, ranges=[[0, 3], [3, 3], [3, 6]])
    pd.testing.assert_series_equal(result, pd.Series([2, np.nan, 6]))


DAYS = np.array(["2024-01-01", "2024-01-03", "2024-01-02"], "M8[D]")
DAY = pd.Timestamp("2024-01-01")


@pytest.mark.parametrize(
    ("window", "options", "words"),
    [
        (2, {"times": [1, 3, 2]}, r"times\[2\] is 2, after 3"),
        ("1D", {"times": DAYS}, r"times\[2\] is 2024-01-02, after 2024-01-03"),
        (2, {"times": [3, 1, 2]}, r"times\[2\] is 2, after 1"),
        (2, {"times": [1, np.inf, np.inf]}, r"times\[1\] is inf"),
        (None, {"ranges": [[0, 1], [-1, -1]]}, "one for each"),
        ("1D", {"times": [DAY, DAY, 7]}, r"times\[2\] is 7"),
        ("1D", {"times": [DAY, DAY.tz_localize("UTC"), DAY]}, "time zone"),
        (2, {"times": [1, 2]}, "each of the 3 samples"),
        ("2s", {"times": [1, 2, 3]}, "without a unit"),
        (2, {"times": np.sort(DAYS)}, "give it a unit"),
        ("2 weeks", {"times": np.sort(DAYS)}, "ms, s, min"),
        (np.timedelta64(1, "M"), {"times": np.sort(DAYS)}, "no fixed length"),
        (0, {"times": [1, 2, 3]}, "above 0"),
        ("2s", {}, "needs the samples' times"),
        (2, {"closed": "left"}, "only with a window in time"),
        (2, {"times": [1, 2, 3], "edge": "wrap"}, "always shrink"),
        (2, {"times": [1, 2, 3], "before": 1}, "before"),
        (2, {"ranges": [[0, 1]]}, "must be None"),
        (None, {"ranges": [[0, 2], [0, 1]]}, r"ranges\[1\] is 0:1, after 0:2"),
        (None, {"ranges": [[0, 4]]}, "a row has 3 samples"),
        (None, {"ranges": [0, 1]}, r"\(outputs, 2\)"),
    ],
)
def test_bad_times_and_ranges_are_refused(window, options, words):
    out = np.zeros(len(options.get("ranges", "abc")))
    with pytest.raises(ValueError, match=words):
        clsift.sliding_median(np.ones(3), window, out=out, **options)
    assert not out.any()


@pytest.mark.parametrize("times", [["1", "2"], pd.period_range("2024", periods=2)])
def test_text_and_periods_are_not_guessed_at(times):
    with pytest.raises(TypeError, match="to_datetime"):
        clsift.sliding_median(np.ones(2), "1D", times=times)
