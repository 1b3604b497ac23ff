"""Dask: however an array is cut, a lazy result is the one for the whole array."""

import math
import pickle
import warnings
from functools import partial
from itertools import pairwise

import clsift
import numpy as np
import pytest
from every_function import ALL_KINDS, SORTS, STATISTICS, assert_same, each
from hypothesis import given, settings
from hypothesis import strategies as st
from processes import run_python
from reference import EDGES
from strategies import spiky

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")


@pytest.fixture(autouse=True)
def one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def cuts(length, most=4):
    """The sizes of the chunks along one axis; some may be 0."""
    ends = st.lists(st.integers(0, length), max_size=most).map(sorted)
    uneven = ends.map(lambda ends: tuple(b - a for a, b in pairwise([0, *ends, length])))
    return uneven | st.just((1,) * length) if 0 < length <= 3 * most else uneven


def lazily(draw, x, long_axis=None):
    chunks = [draw(cuts(n, 4 if axis == long_axis else 1)) for axis, n in enumerate(x.shape)]
    return da.from_array(x, tuple(chunks), asarray=False)


def generator(draw):
    return np.random.default_rng(draw(st.integers(0, 1000)))


@st.composite
def arrays(draw, kinds=("float", "nan", "integer", "masked")):
    """An array, the same in chunks, and an axis."""
    shape = draw(st.lists(st.sampled_from([2, 3, 1, 4, 2, 3, 0]), max_size=2))
    axis = draw(st.integers(0, len(shape)))
    shape.insert(axis, draw(st.sampled_from([24, 40, 11, 7, 17, 3, 2, 1, 0])))
    kind, rng = draw(st.sampled_from(kinds)), generator(draw)
    x = rng.integers(-9, 10, shape).astype(np.int64 if kind == "integer" else np.float32)
    if kind in ("nan", "masked"):
        x[rng.random(shape) < 0.08] = np.nan
    if kind == "masked":
        x = np.ma.MaskedArray(x, rng.random(shape) < 0.25)
    return x, lazily(draw, x, axis), draw(st.sampled_from([axis, axis - len(shape)]))


@st.composite
def window_options(draw, edge):
    window = draw(st.integers(1, 9) | st.integers(1, 45))
    places = [st.just({}), st.just({"trailing": True})]
    places.append(st.fixed_dictionaries({"before": st.integers(0, window - 1)}))
    return {
        "window": window,
        "edge": edge,
        "fill": 2.5 if edge == "constant" else 0,
        "nan": draw(st.sampled_from([None, "omit", "propagate"])),
        "min_count": draw(st.just(1) | st.integers(1, window)),
        **draw(st.one_of(places)),
    }


def computed(lazy):
    """Compute an array, and check that each block is as it was declared."""
    assert isinstance(lazy, da.Array)
    whole, blocks = dask.compute(lazy, list(lazy.to_delayed().flat))
    for index, block in zip(np.ndindex(lazy.numblocks), blocks, strict=True):
        declared = [sizes[each] for sizes, each in zip(lazy.chunks, index, strict=True)]
        assert all(math.isnan(a) or a == b for a, b in zip(declared, block.shape, strict=True))
        assert block.dtype == lazy.dtype or block is np.ma.masked
        if lazy.ndim > 0:
            assert np.ma.isMaskedArray(block) == np.ma.isMaskedArray(lazy._meta)
    return whole


def check(function, whole_arguments, lazy_arguments):
    """The lazy call gives the same result, or the same error at once."""
    try:
        expected = function(*whole_arguments)
    except ValueError as error:
        with pytest.raises(ValueError) as raised:
            function(*lazy_arguments)
        assert str(raised.value) == str(error)
    else:
        assert_same(computed(function(*lazy_arguments)), expected)


# The values are small integers, whose sums are exact, so means are equal too.
@pytest.mark.parametrize("edge", [*EDGES, None])
@settings(max_examples=60)
@given(data=st.data(), array=arrays(), residual=st.booleans())
@pytest.mark.usefixtures("doubts_ignored")
def test_sliding_statistics(edge, data, array, residual):
    x, lazy, axis = array
    options = data.draw(window_options(edge))
    ranks = {"first": options["window"] // 3, "last": options["window"] // 2}
    functions = [
        clsift.sliding_median,
        partial(clsift.sliding_quantile, q=0.25),
        partial(clsift.sliding_trimmed_mean, trim=0.2),
        partial(clsift.sliding_rank_mean, **ranks),
    ]
    function = data.draw(st.sampled_from(functions))
    check(partial(function, axis=axis, residual=residual, **options), [x], [lazy])


SAMPLES = 120
TIMES = np.cumsum(np.random.default_rng(0).choice([0, 1, 1, 9], SAMPLES))
BLOCKS = np.array([[0, 0], [0, 50], [45, 70], [100, 100], [SAMPLES, SAMPLES]])
LAGGED = np.clip(np.arange(SAMPLES)[:, None] + [-40, -30], 0, None)
OUTLIERS = partial(clsift.outliers, window=15, sigma=3, side="both", nan="omit")
QUANTILE = partial(clsift.sliding_quantile, nan="omit")
COMPOUND_CALLS = {
    "quantiles": partial(QUANTILE, window=6, q=[0.1, 0.5]),
    "quantiles, valid": partial(QUANTILE, window=6, q=[0.1, 0.5], edge="valid"),
    "quantiles, wrapped": partial(QUANTILE, window=6, q=[0.1], edge="wrap", ratio=True),
    "quantiles of rows": partial(clsift.quantile, q=[0.1, 0.5], nan="omit"),
    "span": partial(QUANTILE, window=20, q=[0.1, 0.5], times=TIMES, closed="left"),
    "ranks before": partial(clsift.sliding_rank, window=None, ranges=LAGGED, nan="omit"),
    "ranks in time": partial(
        clsift.sliding_rank, window=20, times=TIMES, closed="left", nan="omit"
    ),
    "blocks": partial(QUANTILE, window=None, q=0.5, ranges=BLOCKS),
    "no ranges": partial(QUANTILE, window=None, q=0.5, ranges=BLOCKS[:0]),
    "lagged residual": partial(QUANTILE, window=None, q=0.5, ranges=LAGGED, residual=True),
    "hampel": clsift.hampel,
    "hampel in time": partial(clsift.hampel, window=20, times=TIMES),
    "mask": partial(OUTLIERS, output="mask"),
    "cleaned": partial(OUTLIERS, output="cleaned", noise="difference"),
    "outliers' events": partial(OUTLIERS, output="events", merge_gap=9),
    "detect's events": partial(clsift.detect, above=0.5, output="events", merge_gap=2),
    "events by row": partial(
        clsift.detect, above=[0, 1, 30], below=-1, output="events", merge_gap=40
    ),
    "no events": partial(clsift.detect, above=99, output="events"),
}


@each(COMPOUND_CALLS, name="call")
@pytest.mark.parametrize(("axis", "chunks"), [(0, (17, 2)), (1, (1, 50)), (1, (2, -1))])
def test_ranges_quantiles_hampel_and_events(rng, call, axis, chunks):
    x = np.moveaxis(np.round(spiky(rng, (3, SAMPLES)), 1), 1, axis)
    assert_same(computed(call(da.from_array(x, chunks), axis=axis)), call(x, axis=axis))


def test_a_sliding_result_keeps_the_inputs_chunks():
    x = da.ones((4, 30), chunks=((1, 3), (2, 1, 17, 10)))
    for window in (1, 5, 12, 50):
        assert clsift.sliding_median(x, window).chunks == x.chunks


@settings(max_examples=150)
@given(
    arrays(),
    st.sampled_from(list(STATISTICS.values())),
    st.sampled_from([None, "omit", "propagate"]),
    st.booleans(),
)
@pytest.mark.usefixtures("doubts_ignored")
def test_statistics_of_rows(array, function, nan, is_flat):
    x, lazy, axis = array
    check(partial(function, axis=None if is_flat else axis, nan=nan), [x], [lazy])


@settings(max_examples=100)
@given(arrays(), st.data(), st.booleans())
def test_rows_of_several_axes(array, data, keepdims):
    x, lazy, _ = array
    axes = tuple(data.draw(st.lists(st.integers(0, x.ndim - 1), unique=True)))
    options = {"axis": axes, "keepdims": keepdims}
    for q in (0.5, [0.25, 1]):
        check(partial(clsift.quantile, q=q, nan="omit", **options), [x], [lazy])
    clip = partial(clsift.sigma_clip, sigma=1.3, output=("low", "mask", "count"), **options)
    for result, expected in zip(clip(lazy), clip(x), strict=True):
        assert_same(computed(result), expected)


def test_the_outputs_of_a_clip_come_from_one_pass(rng, caplog):
    x = da.from_array(rng.normal(size=(4, 30)), (2, 30))
    mean, count, mask = clsift.sigma_clip(x, output=("mean", "count", "mask"))
    with caplog.at_level("DEBUG", "clsift"):
        dask.compute(mean, count, mask)
    assert len(caplog.records) == x.npartitions


@settings(max_examples=60)
@given(arrays(), st.data(), st.sampled_from([*EDGES, None]))
@pytest.mark.usefixtures("doubts_ignored")
def test_own_ranks(array, data, edge):
    x, lazy, axis = array
    check(partial(clsift.sliding_rank, axis=axis, **data.draw(window_options(edge))), [x], [lazy])


@settings(max_examples=120)
@given(arrays(), st.sampled_from(list(SORTS.values())), st.booleans(), st.booleans())
def test_sorts(array, function, descending, is_flat):
    x, lazy, axis = array
    check(partial(function, descending=descending, axis=None if is_flat else axis), [x], [lazy])


@settings(max_examples=60)
@given(st.data(), arrays(["nan"]), st.booleans(), st.booleans())
def test_sort_by_key(data, array, descending, is_flat):
    keys, lazy_keys, axis = array
    values = np.arange(keys.size).reshape(keys.shape)
    lazy_values = lazily(data.draw, values, axis % keys.ndim)
    pairs = [(lazy_keys, lazy_values), (lazy_keys, values), (keys, lazy_values)]
    options = {"descending": descending, "axis": None if is_flat else axis}
    results = clsift.sort_by_key(*data.draw(st.sampled_from(pairs)), **options)
    for result, expected in zip(results, clsift.sort_by_key(keys, values, **options), strict=True):
        assert_same(computed(result), expected)


def by_row(draw, values):
    """An argument with one value a row, and the same in one of the forms that it may have."""
    given = values.ravel() if draw(st.booleans()) else values
    return values, lazily(draw, given) if draw(st.booleans()) else given


def threshold(draw, rows, sign):
    kind = draw(st.sampled_from(["number", "by row", "lazy number"]))
    if kind == "by row":
        return by_row(draw, sign * generator(draw).uniform(3, 10, rows))
    number = sign * draw(st.sampled_from([7, 8.5, 0, 20]))
    return number, number if kind == "number" else da.from_array(np.array(number))


@pytest.mark.parametrize("output", ["any", "count", "first", "hits"])
@settings(max_examples=70)
@given(data=st.data(), array=arrays(), is_flat=st.sampled_from([False, False, False, True]))
def test_detect(output, data, array, is_flat):
    x, lazy, axis = array
    rows = () if is_flat else tuple(np.delete(x.shape, axis))
    sides = data.draw(st.sampled_from([(1, 0), (0, -1), (1, -1)]))
    above, below = (threshold(data.draw, rows, sign) if sign else (None, None) for sign in sides)
    skip = (None, None)
    if output == "any" and data.draw(st.booleans()):
        skip = by_row(data.draw, np.asarray(generator(data.draw).random(rows) < 0.3))

    def detect(x, above, below, skip):
        return clsift.detect(x, above, below, output, skip=skip, axis=None if is_flat else axis)

    check(detect, *zip((x, lazy), above, below, skip, strict=True))


def test_lazy_thresholds_for_an_array_in_memory_are_computed():
    assert clsift.detect([[1, 5], [2, 3]], da.from_array(np.array([4, 4]))).tolist() == [1, 0]


def test_a_masked_threshold_is_not_taken_for_what_lies_under_it():
    nothing = clsift.median(da.from_array(np.ma.masked_all(4), 2)) + 1
    with pytest.raises(ValueError, match="above has masked values"):
        clsift.detect(da.ones((2, 3)), nothing).compute()


@pytest.mark.filterwarnings("ignore:the noise level")
@settings(max_examples=70)
@given(st.data(), arrays(), st.sampled_from(EDGES), st.sampled_from(["above", "below", "both"]))
def test_outliers(data, array, edge, side):
    x, lazy, axis = array
    options = {"sigma": 1, "side": side, "axis": axis, **data.draw(window_options(edge))}
    del options["nan"]
    if edge in ("valid", "hold") and options["window"] > x.shape[axis]:
        with pytest.raises(ValueError, match="window"):
            clsift.outliers(lazy, **options)
        return
    expected, found = clsift.outliers(x, **options), clsift.outliers(lazy, **options)
    (at_once,) = dask.compute(found)
    assert isinstance(at_once, clsift.Outliers)
    for name in ("hits", "scores", "centers", "scales"):
        assert_same(getattr(at_once, name), getattr(expected, name))
        assert_same(computed(getattr(found, name)), getattr(expected, name))


def test_outliers_computed_together_are_searched_for_once(rng, caplog):
    found = clsift.outliers(da.from_array(rng.normal(size=(3, 50)), (1, 50)), 9, 2, trim=0.1)
    with caplog.at_level("DEBUG", "clsift"):
        dask.compute(found)
    assert len(caplog.records) == 3


def test_a_warning_names_the_row_in_the_whole_array(rng):
    x = rng.normal(size=(2, 3, 40))
    x[1, 1] = 0
    found = clsift.outliers(da.from_array(x, (1, 1, 40)), 9, 5, trim=0.1)
    with pytest.warns(clsift.ClsiftWarning, match="is 0 in row 4,"):
        found.hits.compute()


@settings(max_examples=120)
@given(st.data(), st.sampled_from(["any", "count", "first"]), st.integers(1, 3))
def test_match(data, output, at_least):
    draw = data.draw
    rng = generator(draw)
    rows = rng.integers(0, 12, draw(st.sampled_from([(12, 4), (30, 3), (1, 4), (4,), (0, 4)])))
    queries = rng.integers(0, 12, draw(st.sampled_from([(5, 3), (2, 5), (1, 3), (3,), (0, 3)])))
    bounds = np.sort(
        rng.integers(0, len(np.atleast_2d(rows)) + 1, (len(np.atleast_2d(queries)), 2))
    )
    limit = draw(st.sampled_from(["none", "range", "ranges"]))
    span = tuple(bounds[0]) if limit == "range" and len(bounds) else None
    whole = [rows, queries, bounds if limit == "ranges" else None]
    if limit == "ranges" and queries.ndim == 1 and draw(st.booleans()):
        whole[2] = bounds[0]
    chosen = draw(st.sets(st.integers(0, 2 if limit == "ranges" else 1), min_size=1))
    lazy = [lazily(draw, x, 0) if place in chosen else x for place, x in enumerate(whole)]

    def match(rows, queries, ranges):
        return clsift.match(rows, queries, at_least, output, range=span, ranges=ranges)

    check(match, whole, lazy)


def test_wrong_values_in_lazy_arguments_are_refused_when_they_are_read():
    rows = da.ones((6, 3), chunks=2, dtype=int)
    with pytest.raises(ValueError, match="ranges holds 2:7, but there are 6 rows"):
        clsift.match(rows, [[1, 2, 3]], ranges=da.from_array(np.array([[2, 7]]))).compute()
    with pytest.raises(ValueError, match="rows holds -1"):
        clsift.match(-rows, [1, 2, 3]).compute()
    with pytest.raises(ValueError, match="NaN"):
        clsift.detect(rows, da.full(6, np.nan)).compute()


@each(ALL_KINDS)
@pytest.mark.parametrize("axis", [0, 1])
def test_masked_and_plain_chunks_in_one_array(rng, function, axis):
    x = np.ma.MaskedArray(rng.integers(-3, 3, (12, 6)).astype(np.float32), False)
    x[0, 1] = x[3, 2] = np.ma.masked
    x[10, 3] = np.nan
    lazy = da.concatenate([da.from_array(x[:6], 6), da.from_array(x.data[6:], 6)])
    assert_same(computed(function(lazy, axis=axis)), function(x, axis=axis))


@each(ALL_KINDS)
@pytest.mark.parametrize("dtype", ["?", "f2", ">f4"])
@pytest.mark.parametrize("kind", [np.asarray, np.ma.asarray])
def test_types_that_are_converted(rng, function, dtype, kind):
    x = kind(rng.integers(0, 3, (2, 12)).astype(dtype))
    assert_same(computed(function(da.from_array(x, (1, 6)))), function(x))


@each(ALL_KINDS)
def test_blocks_that_dask_only_broadcasts(function):
    x = da.full((2, 12), 2.0, chunks=6)
    assert_same(computed(function(x)), function(np.full(x.shape, 2.0)))


@each(ALL_KINDS)
def test_inside_a_data_array(rng, function):
    xr = pytest.importorskip("xarray")
    coords = {"time": np.arange(20), "sun": ("time", rng.random(20)), "site": list("abc")}
    x = xr.DataArray(rng.integers(-3, 3, (20, 3)), coords, ("time", "site"), "flux", {"a": 1})
    with dask.config.set(scheduler=refuse_to_compute):
        result = function(x.chunk(time=3, site=2), dim="time")
    assert isinstance(result.data, da.Array)
    xr.testing.assert_identical(result.compute(), function(x, dim="time"))


def test_a_lazy_data_array_with_valid_thresholds_and_outliers(rng):
    xr = pytest.importorskip("xarray")
    x = xr.DataArray(rng.normal(size=(30, 3)), {"time": np.arange(30)}, ("time", "site"))

    def results(x):
        medians = clsift.median(x, dim="time")
        found = clsift.outliers(x, 9, 1, trim=0.1, dim="time")
        return [
            clsift.sliding_median(x, 4, dim="time", edge="valid"),
            clsift.detect(x, medians, output="first", dim="time"),
            xr.DataArray(clsift.detect(x.data, medians, output="count", axis=0)),
            found.scales,
        ]

    with dask.config.set(scheduler=refuse_to_compute):
        lazy = results(x.chunk(time=7, site=2))
    for result, expected in zip(dask.compute(*lazy), results(x), strict=True):
        xr.testing.assert_equal(result, expected)


def test_threads(rng):
    x = rng.normal(size=(4, 2000)).astype(np.float32)
    lazy = clsift.sliding_median(da.from_array(x, (1, 100)), 31)
    assert_same(lazy.compute(scheduler="threads", num_workers=8), clsift.sliding_median(x, 31))


def calls_that_all_differ():
    values = np.arange(48.0).reshape(4, 12) * 7 % 11
    x = da.from_array(values, (2, 6))
    slide = partial(clsift.sliding_median, x, 3)
    yield from (slide(edge=edge) for edge in EDGES)
    yield from (slide(edge="constant", fill=fill) for fill in (1, -1, -2, np.nan))
    yield from (slide(before=0), slide(trailing=True), slide(axis=0), slide(nan="omit"))
    yield from (slide(min_count=2), slide(residual=True), slide(device="cpu"))
    yield from (slide(variant="general"), clsift.sliding_median(x + 1, 3))
    yield from (function(x, axis=axis) for function in ALL_KINDS.values() for axis in (0, 1))
    yield from (clsift.sliding_quantile(x, 3, 0.25), clsift.sliding_trimmed_mean(x, 3, 0.25))
    yield from (clsift.quantile(x, 0.25), clsift.trimmed_mean(x, 0.25), clsift.mad(x, nan="omit"))
    yield from (clsift.sort(x, True), clsift.argsort(x, True), clsift.median(x, axis=None))
    yield from (*clsift.sort_by_key(x, -x), *clsift.sort_by_key(x, -x, True))
    for limit in (2**53, 2**53 + 1, -1, -2, [1, 2, 3, 4], [1, 2, 3, 5]):
        yield from (clsift.detect(x, above=limit), clsift.detect(x, below=limit))
        yield clsift.detect(x, limit, output="hits")
    yield clsift.detect(x, -1, skip=[True, False, False, False])
    for options in ({}, {"sigma": 2}, {"side": "both"}, {"trim": 0.25}, {"quantile": 0.25}):
        yield from vars(clsift.outliers(x, **{"window": 5, "sigma": 1, **options})).values()
    match = partial(clsift.match, x, values[:2, :4])
    yield from (match(), match(2), match(output="count"), match(output="first"))
    yield from (match(range=(0, 1)), match(range=(0, 2)))
    yield from (match(ranges=[[0, 1], [0, 2]]), match(ranges=[[0, 1], [1, 2]]))


@pytest.mark.usefixtures("doubts_ignored")
def test_different_calls_have_different_keys_and_equal_calls_the_same():
    with dask.config.set({"tokenize.ensure-deterministic": True}):
        names = [result.name for result in calls_that_all_differ()]
        assert names == [result.name for result in calls_that_all_differ()]
    assert len(set(names)) == len(names)


@pytest.mark.usefixtures("doubts_ignored")
def test_calls_computed_together_do_not_disturb_each_other():
    results = pickle.loads(pickle.dumps(list(calls_that_all_differ())))
    with warnings.catch_warnings(action="ignore", category=clsift.ClsiftWarning):
        for result, together in zip(results, dask.compute(*results), strict=True):
            assert_same(together, result.compute())


def refuse_to_compute(*_, **__):
    raise AssertionError("building a graph computed something")


def test_building_a_graph_computes_nothing_and_does_not_start_opencl():
    run_python("""
        import dask, clsift, test_dask

        def libraries():
            return {line.split()[-1].lower() for line in open("/proc/self/maps") if "/lib" in line}

        with dask.config.set(scheduler=test_dask.refuse_to_compute):
            results = list(test_dask.calls_that_all_differ())
        before = libraries()
        clsift.devices()
        assert any("ocl" in path or "opencl" in path for path in libraries() - before)
    """)


MASKED = np.ma.masked_equal([[1, 2, 3]] * 4, 2)
WRONG_CALLS = {
    "window": lambda x: clsift.sliding_median(x, 0),
    "window too long": lambda x: clsift.sliding_median(x, 4, edge="hold"),
    "before": lambda x: clsift.sliding_median(x, 3, before=3),
    "before and trailing": lambda x: clsift.sliding_median(x, 3, before=1, trailing=True),
    "min_count": lambda x: clsift.sliding_median(x, 3, min_count=4),
    "ranks": lambda x: clsift.sliding_rank_mean(x, 3, 1, 3),
    "edge": lambda x: clsift.sliding_median(x, 3, edge="periodic"),
    "axis": lambda x: clsift.median(x, axis=2),
    "repeated axis": lambda x: clsift.median(x, axis=(1, -1)),
    "clip's sigma": lambda x: clsift.sigma_clip(x, 0),
    "complex clip": lambda x: clsift.sigma_clip(x * 1j, output="count"),
    "ranks of blocks": lambda x: clsift.sliding_rank(x, None, ranges=[[0, 2]]),
    "q": lambda x: clsift.quantile(x, 1.5),
    "complex window": lambda x: clsift.sliding_median(x * 1j, 3),
    "complex row": lambda x: clsift.median(x * 1j),
    "complex sort": lambda x: clsift.sort(x * 1j),
    "complex argsort": lambda x: clsift.argsort(x * 1j),
    "complex values": lambda x: clsift.sort_by_key(x, x * 1j),
    "masked values": lambda x: clsift.sort_by_key(x, MASKED),
    "complex detect": lambda x: clsift.detect(x * 1j, 1),
    "thresholds' shape": lambda x: clsift.detect(x, [1, 2, 3]),
    "NaN thresholds": lambda x: clsift.detect(x, [1, 2, np.nan, 4]),
    "masked thresholds": lambda x: clsift.detect(x, MASKED[:, 1]),
    "outliers' window": lambda x: clsift.outliers(x, 0, 3),
    "sigma": lambda x: clsift.outliers(x, 3, -1),
    "complex rows": lambda x: clsift.match(x * 1j, [1, 2]),
    "queries' values": lambda x: clsift.match(x, [1, -2]),
    "masked queries": lambda x: clsift.match(x, MASKED),
    "long queries": lambda x: clsift.match(x, np.arange(65)),
    "empty rows": lambda x: clsift.match(x[:, :0], [1, 2]),
    "range": lambda x: clsift.match(x, [1, 2], range=(1, 5)),
    "ranges": lambda x: clsift.match(x, [[1, 2]], ranges=[[3, 2]]),
    "too few ranges": lambda x: clsift.match(x, x, ranges=[[0, 2]]),
    "wide ranges": lambda x: clsift.match(x, [[1, 2]], ranges=[[0, 1, 2]]),
}


@each(WRONG_CALLS)
def test_a_wrong_argument_is_reported_at_once(function):
    x = np.ones((4, 3), np.int64)
    with pytest.raises((TypeError, ValueError)) as expected:
        function(x)
    with dask.config.set(scheduler=refuse_to_compute), pytest.raises(expected.type):
        function(da.from_array(x, 2))


def test_what_only_a_lazy_array_cannot_do():
    x = da.arange(10, chunks=5)
    with pytest.raises(TypeError, match="out doesn't go"):
        clsift.sort(x, out=np.empty(10, int))
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        clsift.median(x[x > 2])
    assert clsift.median(x[x > 6].compute_chunk_sizes()).compute() == 8
