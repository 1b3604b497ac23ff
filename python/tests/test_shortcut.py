"""A call that takes the shortcut gives what the function itself does."""

from functools import partial

import clsift
import numpy as np
import pytest
from every_function import ALL_KINDS, RESHAPING, assert_same, each

DESCENDING = {"descending": partial(clsift.argsort, descending=True)}
PAIRS = {
    edge: partial(clsift.sliding_median, window=(3, 2), before=(0, 1), edge=edge)
    for edge in ("wrap", "valid")
}


class Subclass(np.ndarray):
    """It takes no shortcut."""


@each(ALL_KINDS, DESCENDING)
@pytest.mark.parametrize("dtype", ["f4", ">f4", "f2", "?", "i8"])
def test_the_same_result(rng, function, dtype):
    for shape, axis in [(9, 0), (0, 0), ((6, 6), 0), ((6, 6), 1), ((2, 7, 3), -2), ((0, 5), 1)]:
        x = rng.integers(-3, 3, shape).astype(dtype)
        expected = function(x.view(Subclass), axis=axis)
        for result in (function(x, axis=axis), function(x=x, axis=axis)):
            assert type(result) is type(expected)
            assert_same(result, expected)
        out = np.empty_like(expected)
        assert function(x, axis=axis, out=out) is out
        assert_same(out, expected)


@each(ALL_KINDS, DESCENDING, RESHAPING, PAIRS)
def test_a_repeated_call_is_not_checked_again(monkeypatch, rng, function):
    x = rng.normal(size=(5, 9))
    expected = function(x.view(Subclass))
    function(np.ones((4, 8)))
    monkeypatch.setattr("clsift._containers.Container", None)
    assert_same(function(x), expected)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("window", 1, [1.0, True, [1], (1,), np.True_]),
        ("window", (1, 3), [(1.0, 3), (True, 3), ((1,), 3), ((1, 3),)]),
        ("min_count", 1, [1.0, True]),
    ],
)
def test_arguments_that_are_equal_but_of_other_types_are_told_apart(name, right, wrong):
    median = partial(clsift.sliding_median, np.ones((8, 8), "f4"), window=3)
    median(**{name: right})
    for value in wrong:
        with pytest.raises(TypeError, match=name):
            median(**{name: value})


def test_a_list_that_has_changed_is_read_again(rng):
    x, window = rng.normal(size=(8, 8)), [3, 3]
    clsift.sliding_median(x, window)
    window[:] = 1, 1
    assert_same(clsift.sliding_median(x, window), x)


def test_a_repeated_call_follows_new_settings():
    x = np.ones(8, "f4")
    clsift.median(x)
    clsift.configure(device="abacus")
    with pytest.raises(ValueError, match="abacus"):
        clsift.median(x)


def test_flattening_is_not_remembered(rng):
    x = rng.normal(size=(3, 4))
    for _ in range(2):
        assert_same(clsift.sort(x, axis=None), np.sort(x, axis=None))


def test_ever_new_arguments():
    x = np.arange(300.0)
    for above in [*range(300)] * 2:
        assert clsift.detect(x, above, output="count") == 299 - above


@pytest.mark.parametrize("zeros", [(0.0, -0.0), (np.float32(-0.0), np.float32(0))])
def test_the_sign_of_a_fill_of_zero_is_not_remembered(to_device, zeros):
    x = np.ones(8, "f4")
    lowest = partial(clsift.sliding_rank_mean, window=2, first=0, last=0, edge="constant")
    for fill in zeros * 2:
        for result in (lowest(x, fill=fill), lowest(to_device(x), fill=fill).get()):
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
