"""Windows in time and by ranges, with pandas as the oracle."""

from datetime import timedelta

import clsift
import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

pd = pytest.importorskip("pandas")

ROLLING = {
    "median": (clsift.sliding_median, lambda rolling: rolling.median()),
    "quantile": (
        lambda x, span, **options: clsift.sliding_quantile(x, span, 0.3, "higher", **options),
        lambda rolling: rolling.quantile(0.3, interpolation="higher"),
    ),
    "mean": (
        lambda x, span, **options: clsift.sliding_trimmed_mean(x, span, 0, **options),
        lambda rolling: rolling.mean(),
    ),
    "mad": (
        clsift.sliding_mad,
        lambda rolling: rolling.apply(lambda v: reference.mad(v[~np.isnan(v)]), raw=True),
    ),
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
)
def test_windows_in_time_equal_pandas(device, seed, name, span, unit, trailing, closed, min_count):
    x = timed_series(np.random.default_rng(seed), seed % 80 + 1, unit)
    ours, theirs = ROLLING[name]
    options = {"trailing": trailing, "closed": closed, "min_count": min_count}
    result = ours(x, f"{span}{unit}", nan="omit", device=device, **options)
    expected = theirs(x.rolling(f"{span}{unit}", min_count, not trailing, closed=closed))
    pd.testing.assert_series_equal(result, expected, atol=1e-12)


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
    ]:
        result = clsift.sliding_median(values, span, times=times, nan="omit")
        np.testing.assert_array_equal(result, expected, str(span))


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
        (2, {"times": [1, np.nan, 2]}, r"times\[1\] is nan"),
        ("1D", {"times": np.array(["NaT", "2024", "2025"], "M8[D]")}, r"times\[0\] is NaT"),
        (2, {"times": [1, None, 2]}, r"times\[1\] is None"),
        ("1D", {"times": [DAY, pd.NaT, DAY]}, r"times\[1\] is NaT"),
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
