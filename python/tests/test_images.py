"""A pair, a triple or a footprint as the window."""

from functools import partial

import clsift
import numpy as np
import pytest
import reference
from every_function import assert_same
from hypothesis import given
from hypothesis import strategies as st

EDGES = [edge for edge in reference.EDGES if edge != "hold"]


@st.composite
def calls(draw):
    shape = draw(st.lists(st.integers(1, 9), min_size=2, max_size=3))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    x = rng.integers(0, 64, shape).astype(draw(st.sampled_from(["f4", "f8"])))
    x[rng.random(shape) < draw(st.sampled_from([0, 0.1]))] = np.nan
    axis = tuple(draw(st.permutations(range(len(shape))))[: draw(st.integers(1, 3))])
    edge = draw(st.sampled_from(EDGES))
    window = tuple(draw(st.integers(1, shape[each] if edge == "valid" else 6)) for each in axis)
    options = {
        "axis": axis,
        "before": tuple(draw(st.integers(0, side - 1)) for side in window),
        "edge": edge,
        "nan": draw(st.sampled_from(["omit", "propagate"])),
        "min_count": draw(st.integers(1, min(window))),
        "residual": draw(st.booleans()),
    }
    if len(axis) == 1 or draw(st.booleans()):
        window = np.asfortranarray(rng.random(window) < 0.6)
        window.flat[rng.integers(window.size)] = True
        options["min_count"] = min(options["min_count"], int(window.sum()))
    return draw(st.sampled_from([np.copy, np.asfortranarray, np.flip]))(x), window, options


@given(call=calls(), q=st.sampled_from([0, 0.25, 0.5]))
def test_a_quantile_equals_its_definition(call, q, device):
    x, window, options = call
    result = clsift.sliding_quantile(x, window, q, device=device, **options)
    expected = reference.sliding(partial(np.quantile, q=q), x, window, **options)
    assert_same(result, expected.astype(x.dtype))


@given(call=calls(), chunks=st.lists(st.integers(1, 9), min_size=3, max_size=3))
def test_dask_gives_the_result_of_one_call(call, chunks):
    da = pytest.importorskip("dask.array")
    x, window, options = call
    lazy = da.from_array(x, chunks[: x.ndim])
    result = clsift.sliding_median(lazy, window, **options)
    expected = clsift.sliding_median(x, window, **options)
    assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
    assert options["edge"] == "valid" or result.chunks == lazy.chunks
    assert_same(result.compute(), expected)


def test_the_defaults_and_out(rng):
    x = rng.random((2, 7, 8), "f4")
    out = np.empty_like(x)
    assert clsift.sliding_median(x, [3, 4], out=out) is out
    assert_same(out, clsift.sliding_median(x, (4, 3), axis=(2, 1), before=(2, 1), edge="reflect"))
    assert_same(
        clsift.sliding_median(x, (3, 4), trailing=True),
        clsift.sliding_median(x, (3, 4), before=(2, 3), edge="shrink"),
    )
    assert_same(clsift.sliding_rank_mean(x, (3, 3), 4, 4), clsift.sliding_median(x, (3, 3)))


def test_a_footprint_may_be_a_list_or_hold_numbers(rng):
    x = rng.random((7, 8), "f4")
    cross = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    expected = clsift.sliding_median(x, np.array(cross, bool))
    for footprint in (cross, np.array(cross, "u1"), np.array(cross, "f8")):
        assert_same(clsift.sliding_median(x, footprint), expected)
    assert_same(clsift.sliding_median(x, np.array([3, 3])), clsift.sliding_median(x, (3, 3)))
    assert clsift.sliding_median([1, 2, 9, 4], [True, False, True]).tolist() == [1.5, 5, 3, 6.5]


def test_a_footprint_that_has_changed_is_read_again():
    x, footprint = np.arange(9.0).reshape(3, 3), np.zeros((3, 3), bool)
    for cell in (8, 8, 4, 0):
        footprint.flat[cell] = True
        assert clsift.sliding_quantile(x, footprint, 0, edge="valid").tolist() == [[cell]]


def test_a_mask_is_omitted():
    x = np.ma.masked_greater(np.array([[1, 90, 90], [3, 90, 90]], "f4"), 50)
    assert clsift.sliding_median(x, (2, 2), edge="valid").tolist() == [[2, None]]


def test_labels_are_kept_along_both_axes(rng):
    pd, xr = map(pytest.importorskip, ["pandas", "xarray"])
    x = rng.random((4, 5), "f4")
    expected = clsift.sliding_median(x, (2, 3), edge="valid")
    frame = pd.DataFrame(x, list("abcd"), list("vwxyz"))
    like = pd.DataFrame(expected, list("bcd"), list("wxy"))
    pd.testing.assert_frame_equal(clsift.sliding_median(frame, (2, 3), edge="valid"), like)
    pd.testing.assert_frame_equal(
        clsift.sliding_median(frame, (3, 2), axis=("columns", "index"), edge="valid"), like
    )
    cube = xr.DataArray(frame, dims=("time", "channel"))
    xr.testing.assert_identical(
        clsift.sliding_median(cube, (3, 2), dim=("channel", "time"), edge="valid"),
        xr.DataArray(like, dims=cube.dims),
    )


def test_an_array_on_a_device(to_device, rng):
    x = rng.random((30, 40), "f4")
    result = clsift.sliding_median(to_device(x), (20, 21), edge="valid")
    assert_same(result.get(), clsift.sliding_median(x, (20, 21), edge="valid"))


@pytest.mark.parametrize(
    ("function", "arguments", "error", "words"),
    [
        ("median", {"window": (256, 3)}, ValueError, "each side must be 1 to 255"),
        ("median", {"window": (3, 3, 3)}, ValueError, "x has 2 dimensions, but the window has 3"),
        ("median", {"window": (3, 3, 3, 3)}, TypeError, "a pair or a triple"),
        ("median", {"window": np.zeros((3, 3), bool)}, ValueError, "footprint is empty"),
        ("median", {"window": np.ones((0, 3), bool)}, ValueError, "footprint is empty"),
        ("median", {"window": np.ones((2,) * 4, bool)}, ValueError, "a footprint has 1 to 3"),
        ("median", {"window": np.eye(256, dtype=bool)}, ValueError, "each side must be 1 to 255"),
        ("median", {"window": [[1, 2], [2, 1]]}, TypeError, "no weights"),
        ("median", {"x": np.ones(5)}, ValueError, "1 dimension"),
        ("median", {"axis": (1, -1)}, ValueError, "the same axis twice"),
        ("median", {"axis": 0}, TypeError, "a pair too"),
        ("median", {"before": 1}, TypeError, "before is 1"),
        ("median", {"edge": "hold"}, ValueError, "edge is hold"),
        ("median", {"ratio": True}, ValueError, "ratio doesn't go"),
        ("median", {"times": np.arange(4)}, ValueError, "times doesn't go"),
        ("quantile", {"q": [0.1, 0.9]}, ValueError, "one quantile at a time"),
        ("rank_mean", {"first": 2, "last": 4}, ValueError, "a range"),
        ("trimmed_mean", {"trim": 0.1}, ValueError, "a trimmed mean"),
        ("mad", {}, ValueError, "the MAD"),
    ],
)
def test_a_wrong_argument_is_named(function, arguments, error, words):
    out = np.zeros((4, 4))
    arguments = {"x": np.ones((4, 4)), "window": (3, 3), "out": out} | arguments
    with pytest.raises(error, match=words):
        getattr(clsift, f"sliding_{function}")(**arguments)
    assert not out.any()
