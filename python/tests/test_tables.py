"""Polars and Arrow follow pandas' rules, and no column's hits or order depend on its neighbours."""

from datetime import date
from functools import partial

import clsift
import numpy as np
import pytest
from every_function import ALL_KINDS, assert_same, each
from hypothesis import given, settings
from hypothesis import strategies as st

pd, pl, pa, pc = map(pytest.importorskip, ["pandas", "polars", "pyarrow", "pyarrow.compute"])

# Each from an Arrow table.
FRAMES = {
    "polars": pl.from_arrow,
    "table": lambda table: pa.concat_tables([table[:2], table[2:]]),
    "batch": lambda table: table.to_batches()[0],
}
SERIES = {"polars": pl.from_arrow, "array": lambda x: x.combine_chunks(), "chunked": lambda x: x}
NULLABLE = {pa.int8(): pd.Int8Dtype(), pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
ALL_FRAMES = FRAMES | {
    "pandas": lambda table: table.to_pandas(types_mapper=NULLABLE.get),
    "pandas on Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
}
OTHERS = {
    "hampel": clsift.hampel,
    "valid": partial(clsift.sliding_median, window=2, edge="valid"),
}


def as_arrow(frame):
    if isinstance(frame, pd.DataFrame):
        return pa.Table.from_pandas(frame, preserve_index=False)
    return frame.to_arrow() if isinstance(frame, pl.DataFrame) else pa.table(frame)


def numbers_of(result):
    if isinstance(result, pl.DataFrame | pa.Table | pa.RecordBatch):
        return np.column_stack([np.asarray(column) for column in as_arrow(result).columns])
    return np.asarray(result)


@pytest.fixture
def table(rng):
    counts = pa.array(rng.integers(-3, 4, 20), mask=np.arange(20) == 7)
    levels = pa.array(rng.normal(size=20), mask=np.arange(20) == 12)
    return pa.table({"count": counts, "level": levels, "other": rng.normal(size=20)})


@each(ALL_KINDS, OTHERS)
@pytest.mark.usefixtures("doubts_ignored")
def test_the_same_kind_down_the_columns(table, function):
    values = numbers_of(table)
    for convert in FRAMES.values():
        frame = convert(table)
        result = function(frame)
        assert type(result) is type(frame)
        assert as_arrow(result).column_names == table.column_names
        assert_same(numbers_of(result), np.atleast_2d(function(values, axis=0)))
        assert_same(numbers_of(function(frame, axis=1)), function(values, axis=1))
    for convert in SERIES.values():
        for number, column in enumerate(table.columns):
            result, expected = function(convert(column)), function(values[:, number])
            assert_same(numbers_of(result), expected)
            assert not np.ndim(expected) or isinstance(result, pl.Series | pa.Array | type(column))


def test_polars_own_results(table):
    frame = pl.from_arrow(table)
    assert clsift.median(frame, nan="omit").equals(frame.median())
    assert clsift.sort(frame).equals(frame.select(pl.all().sort(nulls_last=True)))
    rolling = clsift.sliding_median(frame["level"], 3, trailing=True, nan="omit")
    assert rolling.name == "level"
    np.testing.assert_allclose(rolling, frame["level"].rolling_median(3, min_samples=1))


@each(FRAMES, name="convert")
def test_several_quantiles(convert):
    frame = convert(pa.table({"a": [1, 3], "b": [10, 30]}))
    assert as_arrow(clsift.quantile(frame, [0, 0.5])).to_pydict() == {"a": [1, 2], "b": [10, 20]}
    across = clsift.quantile(frame, [0, 1], axis=1)
    assert as_arrow(across).to_pydict() == {"0.0": [1, 3], "1.0": [10, 30]}
    sliding = partial(clsift.sliding_quantile, window=2, q=[0, 1], edge="valid")
    expected = {"a_0.0": [1], "a_1.0": [3], "b_0.0": [10], "b_1.0": [30]}
    assert as_arrow(sliding(frame)).to_pydict() == expected
    assert as_arrow(sliding(frame["a"])).to_pydict() == {"0.0": [1], "1.0": [3]}


@each(FRAMES, name="convert")
def test_a_result_serves_as_a_threshold_by_its_names(convert):
    frame = convert(pa.table({"a": [1, 2, 3], "b": [10, 20, 20]}))
    found = clsift.detect(frame, clsift.median(frame).select(["b", "a"]), output="count")
    assert as_arrow(found).to_pydict() == {"a": [1], "b": [0]}
    with pytest.raises(ValueError, match="each column's name once"):
        clsift.detect(frame, clsift.median(frame).select(["a"]))
    with pytest.raises(ValueError, match="skip has missing values"):
        clsift.detect(frame, 99, skip=pa.array([False, None]))


@each(FRAMES, name="convert")
@pytest.mark.parametrize("odd", [["1", "2", "3"], [date(2020, 1, 1)] * 3, [[1], [2], [3]]])
def test_a_column_that_holds_no_numbers_is_named(convert, odd):
    with pytest.raises(TypeError, match="the column 'odd' has the type"):
        clsift.median(convert(pa.table({"fine": [1, 2, 3], "odd": odd})))


def test_match_sort_by_key_and_what_is_refused():
    rows = pl.DataFrame({"a": [1, 4], "b": [2, 5]})
    assert clsift.match(rows, rows[::-1], 2, "first").to_list() == [1, 0]
    keys, values = clsift.sort_by_key(pl.Series("k", [2, 1]), pa.array([3, 4]))
    assert (keys.name, keys.to_list(), values.to_pylist()) == ("k", [1, 2], [4, 3])
    with pytest.raises(TypeError, match="collect"):
        clsift.median(rows.lazy())
    with pytest.raises(TypeError, match="out doesn't go"):
        clsift.sort(rows, out=np.empty((2, 2), "i8"))


@each(ALL_FRAMES, name="convert")
def test_a_threshold_is_rounded_to_each_columns_own_type(convert):
    table = pa.table({"narrow": np.float32([0.1, 0.1, 0.2]), "wide": [0.1, 0.3, 0.0]})
    hits = partial(clsift.detect, convert(table), output="hits")
    assert hits(0.1).tolist() == [[0, 2], [1, 1]]
    assert hits(0.1, axis=1).tolist() == [[1, 1], [2, 0]]
    assert hits([0.1, 0.1, 0.2], axis=1).tolist() == [[1, 1]]
    assert hits(0.1, axis=None).tolist() == [[0, 3], [0, 4]]
    with pytest.raises(ValueError, match="above holds NaN"):
        hits([0.1, np.nan])
    small = pa.table({"narrow": np.float32([0, 0, 0]), "whole": np.int8([3, 2, 2])})
    for axis in (0, 1):
        assert len(clsift.detect(convert(small), 3 - 1e-9, output="hits", axis=axis)) == 1


CELLS = {
    pa.float32(): [0.1, 0.3, -0.1, None],
    pa.float64(): [0.1, 0.3, 2.0**60],
    pa.int8(): [0, 1, -1, None],
    pa.int64(): [2**60, 2**60 + 1, 0, None],
    pa.uint64(): [2**60, 2**60 + 1, 2**64 - 1],
    pa.bool_(): [True, False, None],
}
columns = st.sampled_from(list(CELLS)).flatmap(
    lambda kind: st.lists(st.sampled_from(CELLS[kind]), min_size=5, max_size=5).map(
        partial(pa.array, type=kind)
    )
)


@settings(max_examples=60)
@given(
    st.lists(columns, min_size=2, max_size=4),
    st.sampled_from(list(ALL_FRAMES)),
    st.sampled_from([0.1, 0, 2**60]),
)
def test_each_column_is_searched_and_sorted_in_its_own_type(columns, kind, above):
    frame = ALL_FRAMES[kind](pa.table(columns, [f"c{i}" for i in range(len(columns))]))
    hits = [
        [number, position]
        for number, column in enumerate(columns)
        for position, value in enumerate(column.to_pylist())
        if value is not None
        and value > (float(np.float32(above)) if column.type == pa.float32() else above)
    ]
    assert clsift.detect(frame, above, output="hits").tolist() == hits
    counts = [sum(row == number for row, _ in hits) for number in range(len(columns))]
    found = clsift.detect(frame, [above] * len(columns), output="count")
    assert np.ravel(numbers_of(found)).tolist() == counts
    ordered, orders = as_arrow(clsift.sort(frame)), as_arrow(clsift.argsort(frame))
    for number, column in enumerate(columns):
        assert orders[number].to_pylist() == pc.sort_indices(column).to_pylist()
        assert ordered[number].combine_chunks().equals(column.sort())
