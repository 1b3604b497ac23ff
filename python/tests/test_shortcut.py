"""A call that takes the shortcut gives what the function itself does."""

import inspect
import pickle
from functools import partial

import clsift
import numpy as np
import pytest
from every_function import DETECTIONS, SLIDING, STATISTICS, assert_same, each

SORTS = {"sort": clsift.sort, "argsort": partial(clsift.argsort, descending=True)}


def general_way(function):
    function = partial(function)
    return partial(function.func.__wrapped__, **function.keywords)


@each(SLIDING, STATISTICS, DETECTIONS, SORTS)
@pytest.mark.parametrize("dtype", ["f4", ">f4", "f2", "?", "i8"])
def test_the_same_result(rng, function, dtype):
    for shape, axis in [(9, 0), (0, 0), ((6, 6), 0), ((6, 6), 1), ((2, 7, 3), -2), ((0, 5), 1)]:
        x = rng.integers(-3, 3, shape).astype(dtype)
        expected = general_way(function)(x, axis=axis)
        for result in (function(x, axis=axis), function(x=x, axis=axis)):
            assert type(result) is type(expected)
            assert_same(result, expected)
        out = np.empty_like(expected)
        assert function(x, axis=axis, out=out) is out
        assert_same(out, expected)


@each(SLIDING, STATISTICS, DETECTIONS, SORTS)
def test_a_repeated_call_is_not_checked_again(monkeypatch, function):
    expected = function(np.ones((3, 8), "f4"))
    monkeypatch.setattr(inspect.getmodule(general_way(function).func), "unwrap", None)
    assert_same(function(np.ones((5, 8), "f4"))[:3], expected)


def test_arguments_that_are_equal_but_of_other_types_are_told_apart():
    x = np.ones(8, "f4")
    clsift.sliding_median(x, 1)
    for window in (1.0, True, [1]):
        with pytest.raises(TypeError, match="window"):
            clsift.sliding_median(x, window)


@pytest.mark.parametrize("zeros", [(0.0, -0.0), (np.float32(-0.0), np.float32(0))])
def test_the_sign_of_a_fill_of_zero_is_not_remembered(zeros):
    cl, cl_array = map(pytest.importorskip, ["pyopencl", "pyopencl.array"])
    queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))
    x = np.ones(8, "f4")
    for fill in zeros * 2:
        lowest = partial(
            clsift.sliding_rank_mean, window=2, first=0, last=0, edge="constant", fill=fill
        )
        for result in (lowest(x), lowest(cl_array.to_device(queue, x)).get()):
            assert np.signbit(result[0]) == np.signbit(fill)


def test_what_depends_on_the_values_is_done_in_every_call():
    assert clsift.median(np.array([1, 2, 3])) == 2
    with pytest.warns(clsift.ClsiftWarning, match="rounded"):
        clsift.median(np.array([1, 2, 2**53 + 1]))


def test_a_threshold_that_can_change_is_not_remembered():
    class Level:
        value = 0

        def __array__(self, dtype=None, copy=None):
            return np.array(self.value)

    x, level = np.ones(4, "f4"), Level()
    assert clsift.detect(x, level)
    level.value = 2
    assert not clsift.detect(x, level)


def test_the_functions_stay_ordinary():
    assert pickle.loads(pickle.dumps(clsift.sliding_median)) is clsift.sliding_median
    assert "window" in inspect.signature(clsift.sliding_median).parameters
