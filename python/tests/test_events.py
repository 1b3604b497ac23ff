"""From a signal to its cleaned form and its events, and the warnings on the way."""

import clsift
import numpy as np
import pytest
import reference
from every_function import assert_same
from strategies import spiky


def events_of(is_hit, strength, merge_gap):
    entries = []
    for row, flags in enumerate(is_hit):
        hits = np.flatnonzero(flags)
        for group in np.split(hits, np.flatnonzero(np.diff(hits) > merge_gap + 1) + 1):
            if len(group):
                entries.append([row, group[0], group[-1], group[strength[row, group].argmax()]])
    return np.array(entries, "i8").reshape(-1, 4)


@pytest.mark.parametrize("window", [1, 4, 7, 51])
def test_hampel_equals_its_definition(device, rng, window):
    x = spiky(rng, 300).astype("f8")
    options = {"axis": 0, "before": window // 2, "edge": "shrink", "nan": "omit"}
    median = reference.sliding(np.median, x, window, **options)
    mad = reference.sliding(reference.mad, x, window, **options)
    scale = np.where(mad == 0, reference.step_level(x), 1.4826 * mad)
    expected = np.where(np.abs(x - median) > 3 * scale, median, x)
    np.testing.assert_array_equal(clsift.hampel(x, window, device=device), expected)


@pytest.mark.parametrize("noise", ["residual", "difference", "window"])
def test_all_outputs_of_outliers_agree(device, rng, noise):
    x = spiky(rng, (3, 400))
    options = {"side": "both", "noise": noise, "nan": "omit", "device": device}
    found = clsift.outliers(x, 15, 4, **options)
    mask = clsift.outliers(x, 15, 4, output="mask", **options)
    assert_same(np.argwhere(mask), found.hits)
    baseline = clsift.sliding_median(x, 15, nan="omit", device=device)
    assert_same(clsift.outliers(x, 15, 4, output="cleaned", **options), np.where(mask, baseline, x))
    deviations = x - baseline - found.centers[:, None]
    assert_same(found.deviations, deviations[mask])
    for gap in (0, 10):
        assert_same(found.events(gap), events_of(mask, np.abs(deviations), gap))
        events = clsift.outliers(x, 15, 4, output="events", merge_gap=gap, **options)
        assert_same(events, found.events(gap))
    assert clsift.outliers(x, 15, 1e9, **options).events().shape == (0, 4)


def test_the_events_of_detect(rng):
    x = np.round(spiky(rng, (3, 400)))
    above = np.array([1, 2, 30], "f4")
    excess = np.maximum(x - above[:, None], -2 - x)
    result = clsift.detect(x, above, -2, "events", merge_gap=3)
    assert_same(result, events_of(excess > 0, excess, 3))


def test_a_masked_value_is_no_peak_and_wide_integers_stay_exact():
    x = np.ma.array([2**62, 2**62 + 9, 2**62 + 1, 0], mask=[0, 1, 0, 0])
    assert clsift.detect(x, 0, output="events").tolist() == [[0, 0, 0, 0], [0, 2, 2, 2]]
    assert clsift.detect(x, 0, output="events", merge_gap=1).tolist() == [[0, 0, 2, 2]]


@pytest.mark.parametrize(
    ("window", "signal"),
    [
        (101, lambda rng, t: rng.normal(size=len(t)) + t),
        (21, lambda rng, t: rng.normal(size=len(t)) + 20 * t),
        (21, lambda rng, t: rng.normal(size=len(t)) + 100 * np.sin(t / 100)),
        (101, lambda rng, t: np.round(rng.normal(0, 0.3, len(t)))),
        (21, lambda rng, t: np.where(t % 10 == 1, np.nan, rng.normal(size=len(t)))),
    ],
    ids=["slope", "steep slope", "sine", "rounded", "gaps"],
)
def test_only_the_planted_spike_is_a_hit(device, rng, window, signal):
    x = signal(rng, np.arange(5000))
    x[1000] += 1000
    assert clsift.outliers(x, window, 5, side="both", device=device).hits.tolist() == [[0, 1000]]


def test_hampel_leaves_rounded_noise_alone(device, rng):
    x = np.round(rng.normal(0, 0.3, 1000))
    x[500] = 0
    spiked = np.where(np.arange(1000) == 500, 9, x)
    assert_same(clsift.hampel(spiked, device=device), x)


def test_hampel_gives_nan_for_a_sample_without_a_time(device):
    cleaned = clsift.hampel([1, 2, 7, 90, 1, 2], 9, times=[0, 1, np.nan, 2, 3, 4], device=device)
    np.testing.assert_array_equal(cleaned, [1, 2, np.nan, 2, 1, 2])


def test_samples_without_a_time_set_no_noise_level(device, rng):
    x, times = rng.normal(size=300), np.arange(300.0)
    x[50] = 12
    x[100:], times[100:] = 100 * x[100:], np.nan
    found = clsift.outliers(x, 11, 5, times=times, device=device)
    assert found.hits.tolist() == [[0, 50]]
    assert found.scales == clsift.outliers(x[:100], 11, 5, edge="shrink", device=device).scales


def test_nans_that_take_most_of_a_result_are_warned_of(rng):
    x = spiky(rng, (2, 3000))
    # The second call of each takes the shortcut.
    for call in 2 * [
        lambda **options: clsift.sliding_median(x, 201, **options),
        lambda **options: clsift.median(x, **options),
    ]:
        with pytest.warns(clsift.ClsiftWarning, match="nan='omit'") as caught:
            call()
        assert caught[0].filename == __file__
        assert np.isnan(call(nan="propagate")).mean() > 0.9


def test_a_result_that_is_nan_for_another_reason_is_not_warned_of():
    assert np.isnan(clsift.sliding_median(np.ones(5), 5, edge="shrink", min_count=5)).sum() == 4
    mostly_gap = np.append(np.ones(100), np.full(900, np.nan))
    assert np.isnan(clsift.sliding_median(mostly_gap, 3)).sum() == 901
