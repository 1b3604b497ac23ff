"""Public data sets, against values that NumPy and SciPy gave in double precision."""

import os
from pathlib import Path

import clsift
import numpy as np
import pytest

FOLDER = os.environ.get("CLSIFT_DATA_DIR")
pytestmark = pytest.mark.skipif(not FOLDER, reason="CLSIFT_DATA_DIR is not set")


def test_ecg_baseline(device):
    ecg = np.load(Path(FOLDER, "ecg_12_leads.npy"))
    baseline = clsift.sliding_trimmed_mean(ecg, 208, 0.25, axis=0, device=device)
    expected = [-302.58653846, 151.73076923, -314.56730769]
    np.testing.assert_allclose(baseline[[104, 20000, 38296], [0, 1, 11]], expected, 4e-6)


def test_ecg_has_52_beats_in_each_lead(device):
    ecg = np.load(Path(FOLDER, "ecg_12_leads.npy"))
    beats = clsift.outliers(ecg, 101, 10, axis=0, side="both", device=device).events(100)
    assert np.bincount(beats[:, 0]).tolist() == [52] * 12


def test_big_endian_light_curve_with_gaps(device):
    flux = np.load(Path(FOLDER, "kepler_flux.npy"))
    trend = clsift.sliding_median(flux, 201, nan="omit", device=device)
    expected = [93071.78125, 92542.33984375, 92933.09765625]
    np.testing.assert_allclose(trend[[100, 2000, 4000]], expected, 1e-7)


def test_only_the_flares_of_a_spotted_star_stand_out(device):
    flux = np.load(Path(FOLDER, "kepler_flux.npy"))
    found = [clsift.outliers(flux, window, 5, side="both", device=device) for window in (5, 13)]
    assert [len(each.hits) for each in found] == [10, 20]


def test_pulsar(device):
    series = np.load(Path(FOLDER, "pulsar_series.npy"))
    assert len(clsift.outliers(series[:30_000], 101, 5, side="both", device=device).hits) == 365
    assert clsift.median(series, device=device) == 444826
    assert clsift.mad(series, device=device) == 1474.5
    assert clsift.detect(series, 455756, output="count", device=device) == 2962
    assert clsift.detect(series.reshape(1024, 128), 455756, device=device).sum() == 169


def test_lottery(device):
    draws = np.loadtxt(Path(FOLDER, "take5_draws.csv"), delimiter=",", skiprows=1)
    counts = [clsift.match(draws, draws[0], k, "count", device=device) for k in (3, 4, 5)]
    assert counts == [100, 6, 1]
