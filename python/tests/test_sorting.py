import clsift
import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from strategies import ALL_DTYPES, signals


@given(signal=signals(["f4", ">f4", "f2"]), descending=st.booleans())
def test_sorts_equal_numpys_stable_one(device, signal, descending):
    x, axis = signal
    order = reference.argsort(x, axis, descending)
    options = {"axis": axis, "device": device, "variant": "merge"}
    assert_array_equal(clsift.argsort(x, descending, **options), order, strict=True)
    expected = np.take_along_axis(x, order, axis).astype(x.dtype.newbyteorder("="))
    assert_array_equal(clsift.sort(x, descending, **options), expected, strict=True)


@pytest.mark.parametrize("dtype", ALL_DTYPES)
def test_every_type_is_kept(dtype):
    x = np.array([1, 0, 1], dtype)
    expected = np.array([0, 1, 1], x.dtype.newbyteorder("="))
    assert_array_equal(clsift.sort(x), expected, strict=True)
    keys, values = clsift.sort_by_key([0.5, 0.1, 0.9], x)
    assert_array_equal(keys, [0.1, 0.5, 0.9])
    assert_array_equal(values, expected, strict=True)


def test_integers_past_float64_are_exact():
    x = np.array([2**63 + 2, 2**63, 2**63 + 1], "u8")
    assert clsift.sort(x).tolist() == sorted(x.tolist())


@pytest.mark.parametrize("dtype", ["f4", "f2"])
def test_in_place(dtype):
    x = np.array([[3, 1, 2], [9, 8, 7]], dtype)
    assert clsift.sort(x, out=x) is x
    assert_array_equal(x, [[1, 2, 3], [7, 8, 9]])


def test_no_axis_sorts_all_values_in_c_order():
    x = np.asfortranarray([[3, 1, 2], [0, 8, 7]], "f4")
    assert_array_equal(clsift.sort(x, axis=None), np.sort(x, None))
    assert_array_equal(clsift.argsort(x, axis=None), np.argsort(x, None))
