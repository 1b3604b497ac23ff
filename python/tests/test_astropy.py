"""astropy's arrays keep their masks and their units."""

import pickle
from functools import partial

import clsift
import numpy as np
import pytest
from every_function import (
    CLIPPED,
    CLIPPED_COUNT,
    CLIPPED_MASK,
    DETECTIONS,
    SLIDING,
    STATISTICS,
    assert_same,
    each,
)

u = pytest.importorskip("astropy.units")
nddata, table = map(pytest.importorskip, ["astropy.nddata", "astropy.table"])
Masked = pytest.importorskip("astropy.utils.masked").Masked

outliers = partial(clsift.outliers, window=5, sigma=1, trim=0.0)
WITH_UNIT = {
    **{name: function for name, function in SLIDING.items() if name != "sliding_rank"},
    **STATISTICS,
    **CLIPPED,
    "sort": clsift.sort,
    "hampel": clsift.hampel,
    "quantiles": partial(clsift.quantile, q=[0.2, 0.7]),
    "sliding_quantiles": partial(clsift.sliding_quantile, window=4, q=[0.2, 0.7]),
    "residual": partial(clsift.sliding_median, window=5, residual=True),
    "ranges": partial(clsift.sliding_median, window=None, ranges=[[0, 5], [2, 9]]),
    "rectangle": partial(clsift.sliding_median, window=(3, 3)),
    "cleaned": partial(outliers, output="cleaned"),
    "centers": lambda x: outliers(x).centers,
    "scales": lambda x: outliers(x).scales,
    "deviations": lambda x: outliers(x).deviations,
}
WITHOUT_UNIT = {
    **DETECTIONS,
    **CLIPPED_COUNT,
    **CLIPPED_MASK,
    "sliding_rank": SLIDING["sliding_rank"],
    "argsort": clsift.argsort,
    "ratio": partial(clsift.sliding_median, window=5, ratio=True),
    "mask": partial(outliers, output="mask"),
    "events": partial(outliers, output="events"),
    "scores": lambda x: outliers(x).scores,
}
MASKED = {
    "Masked": lambda x: Masked(x.data, x.mask),
    "CCDData": lambda x: nddata.CCDData(x.data, mask=x.mask, unit="adu"),
    "NDData": lambda x: nddata.NDData(x.data, mask=x.mask.astype("u1")),
    "MaskedColumn": table.MaskedColumn,
    "rows": lambda x: [Masked(row.data, row.mask) for row in x],
    "frames": lambda x: [nddata.CCDData(row.data, mask=row.mask, unit="adu") for row in x],
}


@pytest.fixture
def x(rng):
    mask = rng.random((3, 30)) < 0.2
    return np.ma.MaskedArray(np.where(mask, 1e9, rng.normal(size=mask.shape)), mask)


def numbers_of(result):
    return np.ma.MaskedArray(np.asarray(result), getattr(result, "mask", False))


@each(WITH_UNIT, WITHOUT_UNIT)
def test_a_mask_counts_as_numpys(x, function):
    for convert in MASKED.values():
        assert_same(function(convert(x)), function(x))


def test_nddata_without_a_mask_or_with_one_flag(x):
    assert_same(clsift.median(nddata.CCDData(x.data, unit="adu")), np.median(x.data, -1))
    assert clsift.median(nddata.NDData(x.data, mask=True)).mask.all()


@each(WITH_UNIT)
def test_a_unit_is_kept(x, function):
    for given, plain, kind in [
        (x.data * u.km, x.data, u.Quantity),
        (Masked(x.data * u.km, x.mask), x, u.Quantity),
        (np.ma.MaskedArray(x.data * u.km, x.mask), x, u.Quantity),
        (table.Column(x.data, unit="km"), x.data, table.Column),
        (table.MaskedColumn(x, unit="km"), x, table.Column),
    ]:
        result = function(given)
        assert isinstance(result, kind) and result.unit == u.km
        assert_same(numbers_of(result), function(plain))


@each(WITHOUT_UNIT)
def test_positions_flags_and_ratios_have_no_unit(x, function):
    result = function(x.data * u.km)
    assert type(result) is np.ndarray
    assert_same(result, function(x.data))


@each(WITH_UNIT, WITHOUT_UNIT)
def test_dask_blocks_with_a_unit(x, function):
    da = pytest.importorskip("dask.array")
    # Small integers, whose biweight has the same bits whichever kernel a block gets.
    given = np.round(8 * x.data).clip(-99, 99) * u.km
    result = pickle.loads(pickle.dumps(function(da.from_array(given, (2, 16))))).compute()
    expected = function(given)
    assert type(result) is type(expected)
    np.testing.assert_array_equal(result, expected)


def test_a_quantity_in_a_data_array():
    xr = pytest.importorskip("xarray")
    x = xr.DataArray([[1, 5, 9], [2, 6, 7]] * u.km, dims=("site", "time"))
    assert (clsift.quantile(x, [0.5], dim="time").data == [[5000, 6000]] * u.m).all()
    above = xr.DataArray([8000, 1000] * u.m, dims="site")
    assert clsift.detect(x, above, output="count", dim="time").values.tolist() == [1, 3]


def test_single_values_and_types():
    assert clsift.median([1, 5, 9] * u.km) == 5000 * u.m
    assert clsift.median(Masked([1, 5] * u.km, True)).mask
    assert clsift.sort(u.Quantity([2**60 + 1, 2**60], "ns", "i8")).value[1] == 2**60 + 1
    keys, values = clsift.sort_by_key([2, 1] * u.km, [3, 4] * u.s)
    assert (keys[0], values[0]) == (1 * u.km, 4 * u.s)


@pytest.mark.parametrize("unit", ["km", "e-/s"])
@pytest.mark.parametrize("kind", [table.Column, table.MaskedColumn])
def test_a_column_can_be_divided_by_its_own_statistics(kind, unit):
    flux = kind([2.0, 4, 8], "flux", unit=unit)
    assert np.asarray(flux / clsift.median(flux)).tolist() == [0.5, 1, 2]
    assert np.asarray(flux / clsift.sliding_median(flux, 3)).tolist() == [1, 1, 1]


def test_a_difference_of_magnitudes_has_no_zero_point():
    x = [10, 11, 15] * u.ABmag
    assert clsift.median(x) == 11 * u.ABmag
    assert clsift.mad(x) == 1 * u.mag
    assert clsift.sliding_median(x, 3, residual=True).unit == u.mag


def test_thresholds_fill_rows_and_queries_are_converted():
    km = [[1, 7, 9], [2, 3, 20]] * u.km
    count = partial(clsift.detect, output="count")
    for above in (8000 * u.m, 8, [8000, 8000] * u.m, [8 * u.km, 8000 * u.m]):
        assert count(km, above).tolist() == [1, 1]
    assert count(km, below=table.Column([8000, 2500], unit="m")).tolist() == [2, 1]
    assert count(nddata.CCDData(km), 8000 * u.m).tolist() == [1, 1]
    assert count([0.1, 0.7], 50 * u.percent) == 1
    for window in (3, (1, 3)):
        lowest = clsift.sliding_quantile(km, window, 0, edge="constant", fill=500 * u.m)
        assert lowest[0].value.tolist() == [0.5, 1, 0.5]
    assert (clsift.median([km[0], km[1].to("m")]) == [7, 3] * u.km).all()
    assert clsift.median([1 * u.km, np.ma.masked, 3000 * u.m]) == 2 * u.km
    assert clsift.match([[1000, 2000]] * u.m, [1, 2] * u.km, 2)


def test_out_has_the_results_unit():
    x = [3, 1, 2] * u.km
    assert clsift.argsort(x, out=np.empty(3, "i8")).tolist() == [1, 2, 0]
    assert clsift.sort(x, out=x) is x
    assert x.value.tolist() == [1, 2, 3]


km = [1, 7, 9] * u.km
REFUSED = {
    "above has the unit 's'.*'km'": lambda: clsift.detect(km, 1 * u.s),
    "below has the unit 'm'.*plain": lambda: clsift.detect(km.value, below=1 * u.m),
    "above is masked": lambda: clsift.detect(km, Masked(1 * u.km, True)),
    "fill has the unit": lambda: clsift.sliding_median([1, 2], 3, edge="constant", fill=1 * u.m),
    "an item of x has the unit 's'": lambda: clsift.median([km, km.value * u.s]),
    "items with a unit and items without": lambda: clsift.median([km, km.value]),
    "ranges has the unit": lambda: clsift.sliding_median(km, None, ranges=[[0, 1]] * u.s),
    "queries has the unit": lambda: clsift.match([[1, 7, 9]], km),
    "queries has masked values": lambda: clsift.match([[1, 7]], Masked([1, 7], [True, False])),
    "out has no unit": lambda: clsift.sort(km, out=np.empty(3)),
    "out has the unit 'm'": lambda: clsift.hampel(km, out=np.empty(3) * u.m),
    "the result has no unit": lambda: clsift.sort(km.value, out=np.empty(3) * u.m),
    "out must be without a mask": lambda: clsift.sort(km.value, out=Masked(np.empty(3))),
    "no masked array": lambda: clsift.sort_by_key(km, Masked(km)),
    "astropy Table": lambda: clsift.median(table.Table([km])),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_would_lose_a_unit_or_a_mask_is_refused(message):
    with pytest.raises((TypeError, ValueError), match=message):
        REFUSED[message]()


def test_the_units_of_other_packages_are_refused():
    class WithUnits(np.ndarray):
        units = u.m

    x = np.ones(3).view(WithUnits)
    for call in (
        lambda: clsift.median(x),
        lambda: clsift.median([x, x]),
        lambda: clsift.median(np.ma.MaskedArray(x)),
        lambda: clsift.detect(np.ones((3, 2)), x),
        lambda: clsift.sort(np.ones(3), out=x),
    ):
        with pytest.raises(TypeError, match="only astropy's units"):
            call()
