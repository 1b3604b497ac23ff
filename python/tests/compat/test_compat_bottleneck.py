import numpy as np
import pytest
from clsift.compat import bottleneck as ours
from compat_cases import DTYPES, arrays, assert_same, parameters
from hypothesis import given, settings
from hypothesis import strategies as st

theirs = pytest.importorskip("bottleneck")
# Bottleneck leaves most types to NumPy, which warns of the mean of opposite infinities.
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

MOVING = ["move_median", "move_min", "move_max", "move_rank"]
REDUCING = ["median", "nanmedian"]
SPECIALS = (np.inf, -np.inf, np.nan)
SIGNAL = np.array([1.0, 2.0, 3.0])


@pytest.mark.parametrize("name", ours.__all__)
def test_the_signature_is_bottlenecks(name):
    assert parameters(getattr(ours, name)) == parameters(getattr(theirs.slow, name))


@pytest.mark.parametrize("name", MOVING)
@settings(max_examples=200)
@given(x=arrays([*DTYPES, "f2"], specials=SPECIALS), data=st.data())
def test_a_moving_statistic_equals_bottlenecks(name, x, data):
    axis = data.draw(st.integers(-x.ndim, x.ndim - 1))
    window = data.draw(st.integers(1, x.shape[axis]))
    min_count = data.draw(st.none() | st.integers(1, window))
    # Bottleneck's C code assumes strides that are whole elements.
    expected = getattr(theirs, name)(x.copy(), window, min_count, axis)
    found = getattr(ours, name)(x, window, min_count, axis)
    if name == "move_rank":
        np.testing.assert_allclose(found, expected, 0, 2 * np.finfo(found.dtype).eps, strict=True)
    else:
        assert_same(found, expected)


@pytest.mark.parametrize("name", REDUCING)
@settings(max_examples=200)
@given(
    # Bottleneck adds the middle values of int32 in that type.
    x=arrays([*DTYPES, "f2"], specials=SPECIALS, largest=2**30 - 1) | arrays(["i8", "u8", "u4"]),
    data=st.data(),
)
def test_a_median_equals_bottlenecks(name, x, data):
    axis = data.draw(st.none() | st.integers(-x.ndim, x.ndim - 1))
    assert_same(getattr(ours, name)(x, axis), getattr(theirs, name)(x.copy(), axis))


@pytest.mark.parametrize("name", REDUCING)
@pytest.mark.parametrize("dtype", ["f4", "i4", "i2"])
@pytest.mark.parametrize(
    ("shape", "axis"), [((), None), ((0,), None), ((0,), 0), ((2, 0), 0), ((2, 0), 1)]
)
def test_a_median_of_one_value_or_none(name, dtype, shape, axis):
    x = np.ones(shape, dtype)
    assert_same(getattr(ours, name)(x, axis), getattr(theirs, name)(x, axis))


def test_no_signals():
    assert_same(ours.move_min(np.ones((0, 3)), 2), theirs.move_min(np.ones((0, 3)), 2))


def test_a_mask_is_ignored():
    x = np.ma.array([1.0, 2.0, 9.0], mask=[0, 0, 1])
    assert_same(ours.nanmedian(x), theirs.nanmedian(x))


@pytest.mark.parametrize("dtype", ["i4", "f4", "f8"])
def test_the_mean_of_the_middle_values_does_not_overflow(dtype):
    largest = np.iinfo(dtype).max if dtype == "i4" else np.finfo(dtype).max
    x = np.full(2, largest, dtype)
    assert ours.median(x) == ours.move_median(x, 2)[1] == largest


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_next_to_subnormals_a_mean_is_off_by_the_last_bit_at_most(dtype, rng):
    x = (rng.uniform(-4, 4, 500) * np.finfo(dtype).tiny).astype(dtype)
    expected = theirs.move_median(x, 2)[1:]
    assert np.all(np.abs(ours.move_median(x, 2)[1:] - expected) <= np.spacing(np.abs(expected)))


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("move_min", (SIGNAL, 0), ValueError),
        ("move_min", (SIGNAL, 4), ValueError),
        ("move_min", (SIGNAL, 2.0), TypeError),
        ("move_max", (SIGNAL, 2, 0), ValueError),
        ("move_max", (SIGNAL, 2, 3), ValueError),
        ("move_max", (SIGNAL, 2, 1.0), TypeError),
        ("move_median", (SIGNAL, 2, 1, 1), ValueError),
        ("move_median", (SIGNAL, 2, 1, None), TypeError),
        ("move_median", (1.0, 1), ValueError),
        ("median", (SIGNAL, -2), ValueError),
        ("median", (1.0, 0), ValueError),
        ("nanmedian", (SIGNAL, (0,)), TypeError),
    ],
)
def test_a_bad_argument_raises_what_bottleneck_raises(name, arguments, error):
    for module in (theirs, ours):
        with pytest.raises(error):
            getattr(module, name)(*arguments)


@pytest.mark.parametrize("name", ours.__all__)
@pytest.mark.parametrize(
    ("x", "cause"),
    [
        ([0, 2**53 + 1], r"past 2\^53"),
        ([0, -(2**63)], r"past 2\^53"),
        (np.array([0, 2**53 + 1], ">u8"), r"past 2\^53"),
        ([1j, 2], "a type that clsift lacks"),
        (np.array([1, 2], "m8[s]"), "a type that clsift lacks"),
    ],
)
def test_values_that_would_not_be_exact_are_refused(name, x, cause):
    with pytest.raises(NotImplementedError, match=cause):
        getattr(ours, name)(x, *([2] if name in MOVING else []))


def test_a_window_over_the_limit_is_refused():
    with pytest.raises(NotImplementedError, match="over clsift's limit"):
        ours.move_median(np.zeros(2**20 + 1, "f4"), 2**20 + 1)
