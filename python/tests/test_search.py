"""Detect, outliers and match on NumPy's arrays."""

import clsift
import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from strategies import LAYOUTS, signals


@given(
    signal=signals(["f4", ">f4", "i2"]),
    output=st.sampled_from(["any", "count", "first", "hits"]),
    above=st.integers(-5, 25) | st.floats(-5, 25, width=32),
    below=st.none() | st.integers(-25, 0),
    by_row=st.booleans(),
)
def test_detect_equals_numpy(device, signal, output, above, below, by_row):
    x, axis = signal
    if by_row:
        above = above + np.arange(x.size // x.shape[axis], dtype="f4").reshape(x.sum(axis).shape)
    limit = np.expand_dims(above, axis) if by_row else np.float64(above)
    is_hit = (x > limit) | (x < (-np.inf if below is None else below))
    result = clsift.detect(x, above, below, output, axis=axis, device=device)
    assert_array_equal(result, reference.detect(is_hit, axis, output), strict=True)


@pytest.mark.parametrize(
    ("values", "dtype", "above", "count"),
    [
        ([2**53, 2**53 + 1, 2**53 + 2], "i8", 2**53 + 1, 1),
        ([2**53, 2**53 + 1, 2**53 + 2], "i8", np.int64(2**53 + 1), 1),
        ([2**64 - 2, 2**64 - 1], "u8", 2**64 - 2, 1),
        ([2**64 - 1], "u8", 2**64, 0),
        ([-(2**63)], "i8", -(2**63) - 1, 1),
        ([1e30, 1e20], "f4", 10**25, 1),
        ([3e38], "f4", 10**400, 0),
        ([0.1], "f4", 0.1, 0),
        ([0.3], "f2", 0.3, 0),
        ([[0.3]], "f2", [0.3], 0),
        ([60000], "f2", 1e9, 0),
        ([True, False], "?", 0, 1),
    ],
)
def test_thresholds_are_exact_or_rounded_to_a_floats_type(values, dtype, above, count):
    assert clsift.detect(np.array(values, dtype), above, output="count") == count


def test_more_hits_than_the_first_guess_are_all_listed(rng):
    x = rng.random((3, 100_000), "f4")
    assert_array_equal(clsift.detect(x, 0.1, output="hits"), np.argwhere(x > 0.1))
    found = clsift.outliers(x, 9, 0, side="both", edge="valid")
    residuals = clsift.sliding_median(x, 9, residual=True, edge="valid")
    assert_array_equal(found.hits, np.argwhere(residuals != found.centers[:, None]) + [0, 4])
    assert len(found.scores) == len(found.hits) > 200_000


def test_skipped_rows_stay_set():
    x = np.array([[1, 9], [1, 2], [1, 2]], "f4")
    skip = np.array([False, True, False])
    assert_array_equal(clsift.detect(x, 5, skip=skip), [True, True, False])
    assert_array_equal(skip, [False, True, False])
    assert clsift.detect(x, 5, skip=skip, out=skip) is skip
    assert_array_equal(skip, [True, True, False])


@pytest.mark.parametrize("side", ["above", "below", "both"])
@pytest.mark.parametrize(
    ("baseline", "function", "arguments"),
    [
        ({}, clsift.sliding_median, ()),
        ({"trim": 0.25}, clsift.sliding_trimmed_mean, (0.25,)),
        ({"quantile": 0.3}, clsift.sliding_quantile, (0.3,)),
        ({"ranks": (5, 9)}, clsift.sliding_rank_mean, (5, 9)),
    ],
)
def test_outliers_follow_their_definition(device, rng, side, baseline, function, arguments):
    x = rng.standard_t(2, (300, 2, 3))
    x[rng.random(x.shape) < 0.01] = np.nan
    options = {"axis": 0, "edge": "valid", "before": 4, "nan": "omit", "variant": "general"}
    found = clsift.outliers(x, 15, 3, side=side, device=device, **baseline, **options)
    residuals = function(x, 15, *arguments, residual=True, device=device, **options)
    centers = np.nanmedian(residuals, 0)
    scales = 1.4826 * np.nanmedian(np.abs(residuals - centers), 0)
    scales = np.maximum(scales, reference.step_level(x))
    scores = (residuals - centers) / scales
    is_hit = {"above": scores, "below": -scores, "both": np.abs(scores)}[side] > 3
    assert is_hit.any()
    assert_array_equal(found.hits, reference.detect(is_hit, 0, "hits") + [0, 4], strict=True)
    in_order = np.moveaxis(scores, 0, -1)[np.moveaxis(is_hit, 0, -1)]
    np.testing.assert_allclose(found.scores, in_order, 1e-12)
    np.testing.assert_allclose(found.centers, centers, atol=1e-12)
    np.testing.assert_allclose(found.scales, scales, 1e-12)


def test_rows_without_noise_are_warned_of(rng):
    x = rng.random((3, 50))
    x[1] = 7
    with pytest.warns(clsift.ClsiftWarning, match="is 0 in row 1,"):
        clsift.outliers(x, 9, 5)


@given(
    seed=st.integers(0, 2**32),
    at_least=st.integers(2, 3),
    output=st.sampled_from(["any", "count", "first"]),
    dtype=st.sampled_from(["u4", ">u4", "i8", "u1", "f8"]),
    layout=st.sampled_from(sorted(LAYOUTS)),
    limit=st.sampled_from(["none", "range", "ranges"]),
)
def test_match_equals_sets(device, seed, at_least, output, dtype, layout, limit):
    rng = np.random.default_rng(seed)
    rows, queries = rng.integers(0, 15, (40, 5)), rng.integers(0, 15, (6, 4))
    ranges = np.sort(rng.integers(0, 41, (6, 2)))
    if limit != "ranges":
        ranges[:] = ranges[0] if limit == "range" else (0, 40)
    options = {"none": {}, "range": {"range": ranges[0]}, "ranges": {"ranges": ranges}}[limit]
    given_rows = LAYOUTS[layout](rows.astype(dtype))
    result = clsift.match(given_rows, queries, at_least, output, device=device, **options)
    assert_array_equal(
        result, reference.match(rows, queries, at_least, output, ranges), strict=True
    )


def test_a_single_query_gives_a_scalar():
    result = clsift.match([[1, 2, 3, 4, 5], [1, 2, 9, 8, 7]], [1, 2, 3, 0], output="count")
    assert np.isscalar(result) and result == 1
