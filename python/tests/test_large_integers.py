"""Integers past 2^53 that become floats in Python: their differences are refused, not lost."""

from functools import partial

import clsift
import numpy as np
import pytest
from every_function import each

pd, pl, pa, da = map(pytest.importorskip, ["pandas", "polars", "pyarrow", "dask.array"])
u = pytest.importorskip("astropy.units")

ROUTES = {
    "masked": lambda x: np.ma.array(x, mask=np.arange(len(x)) == 1),
    "masked Dask": lambda x: da.from_array(np.ma.array(x), 4),
    "list with a float": lambda x: [*x, 0.5],
    "list with a gap": lambda x: [*x, np.ma.masked],
    "rows of two types": lambda x: [np.array(x), np.arange(len(x)) / 3],
    "mixed frame": lambda x: pd.DataFrame({"i": x, "f": 0.5}),
    "frame with unsigned": lambda x: pd.DataFrame({"i": x, "u": np.uint64(1)}),
    "nullable": lambda x: pd.Series([*x, None], dtype="Int64"),
    "extension array": lambda x: pd.array([*x, None], dtype="Int64"),
    "Polars": lambda x: pl.Series([*x, None]),
    "Arrow": lambda x: pa.array([*x, None]),
    "two units": lambda x: [np.ones(len(x)) * u.s, u.Quantity(x, "ns", "i8")],
}
DIFFERENCES = {
    "mad": clsift.mad,
    "sliding_mad": partial(clsift.sliding_mad, window=3),
    "sliding_rank": partial(clsift.sliding_rank, window=3),
    "sigma_clip": clsift.sigma_clip,
    "residual": partial(clsift.sliding_median, window=3, residual=True),
    "outliers": lambda x: clsift.outliers(x, 3, 5).hits,
    "hampel": clsift.hampel,
}
each_route = each(ROUTES, name="convert")


def computed(result):
    return result.compute() if isinstance(result, da.Array) else result


@each_route
@each(DIFFERENCES)
@pytest.mark.parametrize("step", [1, 2**20], ids=["rounded", "not rounded"])
def test_differences_are_refused_without_a_warning(convert, function, step):
    with pytest.raises(ValueError, match=r"past 2\^53.*offset"):
        computed(function(convert([2**60 + step * i for i in range(9)])))


@each_route
def test_a_median_is_rounded_with_one_warning(convert):
    with pytest.warns(clsift.ClsiftWarning, match=f"{2**60 + 1} becomes") as caught:
        computed(clsift.median(convert([2**60 + 1] * 4), nan="omit"))
    assert len(caught) == 1


def test_what_float64_holds_is_not_refused():
    assert clsift.mad([2**53, 2**53 - 1, 2**53 - 4, 2.0**53 - 2, 2**53 - 9]) == 2
    assert clsift.mad([2.0**60, 2.0**61, 0]) == 2**60
    assert clsift.mad(np.ma.array([1, 2**60, 4, 6], mask=[0, 1, 0, 0])) == 2
    assert clsift.median(np.ma.array([1, 2**60 + 1, 3], mask=[0, 1, 0])) == 2


def test_a_residual_of_rectangles():
    with pytest.raises(ValueError, match=r"past 2\^53"):
        clsift.sliding_median([[2**60, 0.5]] * 2, (1, 3), residual=True)


def test_a_search_or_a_sort_never_rounds():
    frame = pd.DataFrame({"i": [2**60 + 1, 2**60], "f": 0.5})
    assert clsift.argsort(frame)["i"].tolist() == [1, 0]
    assert clsift.argsort(frame["i"].astype("Int64")).tolist() == [1, 0]
    assert clsift.argsort(pd.array([2**60 + 1, None, 2**60], "Int64")).tolist() == [2, 0, 1]
    for function in (clsift.sort, clsift.argsort, partial(clsift.detect, above=2**60)):
        for x in (frame, [2**60 + 1, 2**60, 0.5], [2**63 + 1, -1]):
            with pytest.raises(ValueError, match=r"past 2\^53.*one type"):
                function(x, axis=-1)
    with pytest.raises(ValueError, match="above holds"):
        clsift.detect(np.ones((2, 3), "i8"), [2**60 + 1, 0.5])


def test_an_array_on_a_device(to_device):
    x = to_device(2**60 + np.arange(9))
    for function in DIFFERENCES.values():
        with pytest.raises(ValueError, match=r"past 2\^53.*offset"):
            function(x)
