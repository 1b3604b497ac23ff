"""Inputs and comparisons for the tests of the drop-ins."""

import inspect

import numpy as np
from hypothesis import strategies as st
from strategies import ALL_DTYPES, LAYOUTS

DTYPES = [*(each for each in ALL_DTYPES if each != "f2"), ">i4", ">f4"]


@st.composite
def arrays(draw, dtypes=DTYPES, *, specials=(np.inf, -np.inf), largest=2**53):
    """Arrays of any layout, with many ties or with integers from the whole range."""
    dtype = np.dtype(draw(st.sampled_from(dtypes)))
    shape = draw(st.lists(st.integers(1, 12), min_size=1, max_size=3))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    if dtype.kind == "b" or draw(st.booleans()):
        x = rng.integers(0, 2 if dtype.kind == "b" else 5, shape)
    elif dtype.kind == "f":
        x = rng.normal(size=shape) * 10.0 ** rng.integers(-1, 3, shape)
    else:
        limits = np.iinfo(dtype)
        x = rng.integers(max(limits.min, -largest), min(limits.max, largest), shape, endpoint=True)
    x = x.astype(dtype)
    if dtype.kind == "f":
        for special in specials:
            x[rng.random(shape) < draw(st.sampled_from([0, 0.1, 0.5]))] = special
    return LAYOUTS[draw(st.sampled_from(sorted(LAYOUTS)))](x)


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    np.testing.assert_array_equal(ours, theirs, strict=True)


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]
