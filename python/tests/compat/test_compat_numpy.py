import tracemalloc
import warnings
from fractions import Fraction
from typing import get_args

import numpy as np
import pytest
from clsift._arguments import MethodName
from clsift.compat import numpy as ours
from compat_cases import DTYPES, arrays, assert_same, parameters
from hypothesis import assume, given, settings
from hypothesis import strategies as st

MEDIANS = ["median", "nanmedian"]
QUANTILES = ["quantile", "nanquantile", "percentile", "nanpercentile"]
PICKING = ["lower", "higher", "nearest"]
TABLE = np.array([[1.0, 9.0, 2.0], [7.0, 4.0, 5.0]])


def call(module, name, x, **options):
    """Return the result, and the warnings. A quantile or a percentile gets a `q`."""
    if name in QUANTILES:
        options.setdefault("q", 1.0)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = getattr(module, name)(x, **options)
    # NumPy also warns of its own arithmetic on infinities.
    return result, [str(each.message) for each in caught if "slice" in str(each.message)]


def axes_of(x):
    one = st.integers(-x.ndim, x.ndim - 1)
    return st.none() | one | st.lists(one, unique_by=lambda axis: axis % x.ndim).map(tuple)


@st.composite
def fractions(draw, top):
    """Of every kind that NumPy promotes differently."""
    shape = draw(st.sampled_from([(), (), (1,), (3,), (20,), (2, 2)]))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    kind = draw(st.sampled_from(["any", "tenths", "float32", "whole"]))
    q = {
        "any": rng.random(shape) * top,
        "tenths": rng.integers(0, 11, shape) * top / 10,
        "float32": np.float32(rng.integers(0, 5, shape) * top / 4),
        "whole": rng.integers(0, top + 1, shape),
    }[kind]
    return np.asarray(q).tolist() if draw(st.booleans()) else q


@pytest.mark.parametrize("name", ours.__all__)
def test_the_signature_is_numpys(name):
    assert parameters(getattr(ours, name)) == parameters(getattr(np, name))


@pytest.mark.parametrize("name", MEDIANS)
@settings(max_examples=200)
@given(x=arrays([*DTYPES, "f2"], specials=(np.inf, -np.inf, np.nan)), data=st.data())
def test_a_median_equals_numpys(name, x, data):
    options = {"axis": data.draw(axes_of(x)), "keepdims": data.draw(st.booleans())}
    found, warned = call(ours, name, x, **options)
    expected, expected_warnings = call(np, name, x.astype(x.dtype.type), **options)
    assert_same(found, expected)
    assert warned == expected_warnings[:100]


@pytest.mark.parametrize("name", QUANTILES)
@settings(max_examples=200)
@given(
    x=arrays([*DTYPES, "f2"], specials=(np.nan,)),
    method=st.sampled_from(get_args(MethodName)),
    data=st.data(),
)
def test_a_quantile_is_numpys_to_the_precision_of_its_type(name, x, method, data):
    assume(x.dtype != bool or method in PICKING)
    q = data.draw(fractions(100 if "percentile" in name else 1))
    options = {"axis": data.draw(axes_of(x)), "keepdims": data.draw(st.booleans())}
    found, warned = call(ours, name, x, q=q, method=method, **options)
    # nanquantile's type can depend on where the NaNs are, and it can mix up the axes of q.
    zeros = np.zeros(x.shape, x.dtype.type)
    typical = getattr(np, name.removeprefix("nan"))(zeros, q, method=method, **options)
    # NumPy's integers can wrap round.
    exact, expected_warnings = call(
        np, name, x.astype("f8"), q=np.ravel(q).astype("f8"), method=method, **options
    )
    exact = exact.reshape(typical.shape)
    assert (type(found), found.dtype, found.shape) == (type(typical), typical.dtype, typical.shape)
    assert warned == expected_warnings[:100]
    is_rounded = found.dtype.kind == "f" and method not in PICKING
    largest = np.nanmax(np.abs(x.astype("f8")), initial=0)
    # A rank's own rounding grows with the row's length.
    error = 4 * np.finfo(found.dtype).eps + x.size * 2.0**-51 if is_rounded else 0
    np.testing.assert_allclose(np.float64(found), exact, rtol=0, atol=float(error) * largest)


@pytest.mark.parametrize("method", get_args(MethodName))
def test_a_higher_quantile_is_never_less_even_between_neighbouring_floats(method, rng):
    x = rng.normal(size=(200, 1)) * (1 + rng.integers(0, 9, (200, 3)) * 2.0**-52)
    q = rng.random(100)
    assert np.all(np.diff(ours.quantile(x, q, 1, method=method)[np.argsort(q)], axis=0) >= 0)


@pytest.mark.parametrize(("shape", "axis"), [((64, 300, 1000), 0), ((3000, 4, 1600), (1, 2))])
def test_a_large_input_is_widened_in_parts(shape, axis, rng):
    x = rng.integers(-30_000, 30_000, shape, np.int16)
    tracemalloc.start()
    found = ours.quantile(x, [0.123, 0.9], axis)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * x.size, "a whole copy takes 8 bytes a value"
    np.testing.assert_allclose(found, np.quantile(x.astype("i4"), [0.123, 0.9], axis), 1e-13)


@pytest.mark.parametrize("name", ours.__all__)
@pytest.mark.parametrize("dtype", ["f4", "i2"])
@pytest.mark.parametrize(
    ("shape", "axis"),
    [((), None), ((0,), None), ((2, 0), 0), ((2, 0), 1), ((0, 0), 0), ((2,) * 9, (1, 8))],
)
def test_unusual_shapes(name, dtype, shape, axis):
    x = np.arange(np.prod(shape), dtype=dtype).reshape(shape)
    try:
        expected, expected_warnings = call(np, name, x, axis=axis)
    except IndexError:
        with pytest.raises(IndexError):
            call(ours, name, x, axis=axis)
        return
    found, warned = call(ours, name, x, axis=axis)
    assert (type(found), found.dtype, warned) == (type(expected), expected.dtype, expected_warnings)
    np.testing.assert_allclose(found, expected, 1e-6, strict=True)


@pytest.mark.parametrize("name", QUANTILES)
@pytest.mark.parametrize("axis", [None, 1])
def test_no_quantiles(name, axis):
    assert_same(getattr(ours, name)(TABLE, [], axis), getattr(np, name)(TABLE, [], axis))


@pytest.mark.parametrize("name", ours.__all__)
def test_out_may_have_another_type_and_the_input_stays(name):
    x, out = TABLE.copy(), np.zeros((2, 1), "f4")
    options = {"axis": 1, "keepdims": True, "overwrite_input": True}
    assert call(ours, name, x, out=out, **options)[0] is out
    assert_same(out, call(np, name, TABLE.copy(), out=np.zeros_like(out), **options)[0])
    assert_same(x, TABLE)


def test_only_rows_of_nan_warn_and_at_the_callers_line():
    x = np.array([[-np.inf, np.inf], [np.nan, np.nan], [1, np.nan]])
    with pytest.warns(RuntimeWarning, match="All-NaN slice encountered") as caught:
        assert_same(ours.nanmedian(x, 1), np.array([np.nan, np.nan, 1]))
    assert [each.filename for each in caught] == [__file__]


def test_an_infinite_neighbour_gives_that_infinity():
    assert_same(ours.quantile([1, 2, np.inf], [0.5, 0.75, 1]), np.array([2, np.inf, np.inf]))


def test_a_file_in_memory_is_a_plain_array(tmp_path):
    np.save(tmp_path / "table.npy", TABLE)
    assert_same(ours.median(np.load(tmp_path / "table.npy", "r"), 0), np.median(TABLE, 0))


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("median", {"axis": 2}, np.exceptions.AxisError),
        ("median", {"axis": (0, -2)}, ValueError),
        ("median", {"axis": 1.0}, TypeError),
        ("nanmedian", {"axis": 0, "out": np.zeros(2)}, ValueError),
        ("quantile", {"q": 1.5}, ValueError),
        ("quantile", {"q": [[[0.5]]]}, ValueError),
        ("quantile", {"out": np.zeros((), int)}, TypeError),
        ("nanquantile", {"method": "cubic"}, ValueError),
        ("nanquantile", {"weights": TABLE}, ValueError),
        ("percentile", {"q": [50, np.nan]}, ValueError),
        ("percentile", {"x": [True, False]}, TypeError),
        ("nanpercentile", {"x": [1j]}, TypeError),
    ],
)
def test_a_bad_argument_raises_what_numpy_raises(name, options, error):
    for module in (np, ours):
        with pytest.raises(error):
            call(module, name, **{"x": TABLE} | options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "inverted_cdf", "weights": TABLE}, "weights"),
        ({"method": "closest_observation"}, "a method that clsift lacks"),
        ({"method": "higher", "q": np.float32(0.2)}, "a rank that NumPy rounds"),
        ({"q": Fraction(1, 2)}, "a type that clsift lacks"),
        ({"x": np.array([1, 2], "m8[s]")}, "a type that clsift lacks"),
        ({"x": [0, 2**53 + 1]}, r"an integer past 2\^53"),
        ({"x": np.ma.masked_less(TABLE, 2)}, "an array with its own rules"),
    ],
)
@pytest.mark.parametrize("name", QUANTILES)
def test_what_cannot_be_done_is_refused(name, options, cause):
    with pytest.raises(NotImplementedError, match=f"^{cause}:"):
        call(ours, name, **{"x": TABLE} | options)
