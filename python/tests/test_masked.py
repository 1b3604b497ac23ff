"""Masked arrays: a masked value is a NaN that is omitted, and what lies under it never counts."""

import clsift
import numpy as np
import pytest
from every_function import ALL_KINDS, DETECTIONS, SLIDING, STATISTICS, assert_same, each
from reference import EDGES, working_dtype
from strategies import ALL_DTYPES


@pytest.fixture
def x(rng):
    """One row is all masked and one is not masked at all; large values lie under the mask."""
    mask = rng.random((6, 30)) < 0.3
    mask[1], mask[2] = True, False
    given = np.ma.MaskedArray(np.where(mask, 1e9, rng.normal(size=mask.shape)), mask)
    before = given.copy()
    yield given
    np.testing.assert_array_equal(given.data, before.data)
    np.testing.assert_array_equal(given.mask, before.mask)


def masked_at_nan(values):
    return np.ma.MaskedArray(values, np.isnan(values))


def sorted_with_gaps_last(row, descending):
    kept = np.sort(row.compressed())
    result = np.ma.masked_all(len(row), row.dtype.newbyteorder("="))
    result[: len(kept)] = kept[::-1] if descending else kept
    return result


@each(SLIDING, STATISTICS)
@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("nan", [None, "omit", "propagate"])
def test_a_statistic_is_that_of_the_array_with_nan(x, function, axis, nan):
    result = function(x, axis=axis, nan=nan)
    assert isinstance(result, np.ma.MaskedArray)
    assert_same(result, masked_at_nan(function(x.filled(np.nan), axis=axis, nan=nan or "omit")))


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("residual", [False, True])
def test_edges_and_too_few_values(x, edge, residual):
    options = {"edge": edge, "min_count": 4, "residual": residual}
    expected = clsift.sliding_median(x.filled(np.nan), 5, nan="omit", **options)
    assert_same(clsift.sliding_median(x, 5, **options), masked_at_nan(expected))


@pytest.mark.parametrize("axis", [0, 1, None])
def test_the_median_is_numpys(x, axis):
    assert_same(clsift.median(x, axis=axis), np.ma.median(x, axis=axis))


def test_a_single_row_gives_a_scalar_or_the_masked_constant(x):
    assert type(clsift.median(x[0])) is np.float64
    assert clsift.median(x[1]) is np.ma.masked


def test_a_nan_that_is_not_masked_is_omitted_too():
    assert clsift.median(np.ma.array([1, np.nan, 3, 50], mask=[0, 0, 0, 1])) == 2


@each(DETECTIONS, {"hits": lambda x, axis: clsift.detect(x, 1, output="hits", axis=axis)})
@pytest.mark.parametrize("axis", [0, 1, None])
def test_a_masked_value_is_no_hit(x, function, axis):
    result = function(x, axis=axis)
    assert not isinstance(result, np.ma.MaskedArray)
    assert_same(result, function(x.filled(np.nan), axis=axis))


def test_assume_finite_speaks_only_of_the_values_that_are_not_masked(x):
    result = clsift.detect(x, above=1, output="count", assume_finite=True)
    assert_same(result, (x > 1).filled(False).sum(-1))


@pytest.mark.parametrize("large", [2**53, 2**60, 2**60 + 1, -(2**60)])
@pytest.mark.parametrize("axis", [0, 1])
def test_large_integers_are_compared_exactly(large, axis):
    x = np.ma.array([[large, large, large], [large] * 3], mask=[[1, 0, 1], [0, 0, 1]])
    hits = np.moveaxis(~x.mask, axis, -1)
    assert_same(clsift.detect(x, above=large - 1, output="hits", axis=axis), np.argwhere(hits))
    by_row = np.full(len(hits), large + 1)
    assert_same(clsift.detect(x, below=by_row, output="count", axis=axis), hits.sum(-1))
    assert not clsift.detect(x, above=large, below=large, axis=axis).any()


def test_a_threshold_may_be_a_masked_array_only_without_gaps(x):
    assert_same(clsift.detect(x, np.ma.ones(6)), clsift.detect(x, 1))
    with pytest.raises(ValueError, match="above has masked values"):
        clsift.detect(x, clsift.median(x))
    with pytest.raises(ValueError, match="above is masked"):
        clsift.detect(x, np.ma.masked)


def test_outliers(x):
    found = clsift.outliers(x, 9, 1, trim=0.1)
    expected = clsift.outliers(x.filled(np.nan), 9, 1, trim=0.1, nan="omit")
    assert len(found.hits) > 0
    assert_same(found.hits, expected.hits)
    assert_same(found.scores, expected.scores)
    assert_same(found.centers, masked_at_nan(expected.centers))
    assert_same(found.scales, masked_at_nan(expected.scales))


@pytest.mark.parametrize("descending", [False, True])
def test_masked_values_sort_last(x, descending):
    expected = np.ma.stack([sorted_with_gaps_last(row, descending) for row in x])
    assert_same(clsift.sort(x, descending), expected)
    assert_same(clsift.sort(x.T, descending, axis=0), expected.T)
    assert_same(clsift.sort(x, descending, axis=None), sorted_with_gaps_last(x.ravel(), descending))
    assert_same(np.take_along_axis(x, clsift.argsort(x, descending), -1), expected)


def test_masked_values_keep_their_order_and_follow_nan():
    x = np.ma.array([9, np.nan, 5, 2, np.inf, 1], mask=[1, 0, 0, 1, 0, 0])
    assert clsift.argsort(x).tolist() == [5, 2, 4, 1, 0, 3]
    assert clsift.argsort(x, descending=True).tolist() == [4, 2, 5, 1, 0, 3]


@pytest.mark.parametrize("dtype", ALL_DTYPES)
@pytest.mark.parametrize("mask", ["nomask", "soft", "hard"])
def test_every_type_and_kind_of_mask(rng, dtype, mask):
    values = rng.integers(0, 9, 20).astype(dtype)
    gaps = np.ma.nomask if mask == "nomask" else rng.random(20) < 0.3
    for array in (values, gaps) if mask != "nomask" else (values,):
        array.flags.writeable = False
    x = np.ma.MaskedArray(values, gaps, hard_mask=mask == "hard")
    with_nan = x.astype(working_dtype(dtype)).filled(np.nan)
    expected = masked_at_nan(clsift.sliding_median(with_nan, 3, nan="omit"))
    assert_same(clsift.sliding_median(x, 3), expected)
    assert_same(clsift.median(x), np.nanmedian(with_nan))
    assert clsift.detect(x, above=0.5, output="count") == (with_nan > 0.5).sum()
    assert clsift.detect(x, above=-1, output="count") == x.count()
    assert_same(clsift.sort(x), sorted_with_gaps_last(x, False))


@each(SLIDING, {"sort": clsift.sort})
def test_a_result_shares_nothing_with_the_input(x, function):
    result = function(x)
    assert not np.shares_memory(result.data, x.data)
    assert not np.shares_memory(result.mask, x.mask)


@each(ALL_KINDS)
@pytest.mark.parametrize("shape", [(0, 4), (4, 0), (0,)])
def test_empty_arrays(function, shape):
    assert np.shape(function(np.ma.zeros(shape))) == np.shape(function(np.zeros(shape)))


@each(SLIDING, STATISTICS, {"sort": clsift.sort, "hampel": clsift.hampel})
def test_the_fill_value_is_kept(function):
    x = np.ma.masked_equal([[3, -99, 1, 8, 5, 4], [-99] * 6], -99)
    lazy = pytest.importorskip("dask.array").from_array(x, (1, 3))
    for result in (function(x), function(list(x)), function(lazy).compute()):
        assert (result.filled()[1] == -99).all()
    default = True if function is clsift.sort else 1e20
    assert function(np.ma.array(x.data > 4, mask=x.mask)).fill_value == default


def test_a_mask_that_an_object_gives_when_it_is_read_is_kept(x):
    class VariableInAFile:
        units = "K"

        def __array__(self, dtype=None, copy=None):
            return x

    assert_same(clsift.median(VariableInAFile()), clsift.median(x))


def test_a_list_keeps_the_masks_of_its_items(x):
    expected = clsift.median(x)
    assert_same(clsift.median(list(x)), expected)
    assert_same(clsift.median([list(x[:3]), tuple(x[3:])]), expected.reshape(2, 3))
    assert clsift.median([1, np.ma.masked, 3]) == 2
    assert clsift.median([[1, np.ma.masked, 3], [4, 5, 6]]).tolist() == [2, 5]


def test_match_takes_masked_arrays_only_without_gaps():
    rows = np.ma.array([[1, 2, 3], [4, 5, 6]])
    assert clsift.match(rows, rows[1:], output="first").tolist() == [1]
    gaps = np.ma.masked_equal(rows, 5)
    with pytest.raises(ValueError, match="rows has masked values"):
        clsift.match(gaps, rows)
    with pytest.raises(ValueError, match="queries has masked values"):
        clsift.match(rows, gaps)


def test_what_would_lose_a_mask_is_refused(x):
    with pytest.raises(TypeError, match="masked"):
        clsift.sort_by_key(x, x.data)
    with pytest.raises(TypeError, match="masked"):
        clsift.sort_by_key(x.data, x)
    with pytest.raises(TypeError, match="masked"):
        clsift.sliding_median(x, 3, out=np.empty(x.shape))
    with pytest.raises(TypeError, match="out must be"):
        clsift.sliding_median(x.data, 3, out=np.ma.empty(x.shape))
