"""Draws arrays as users hold them."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

# Each type that the library reads compiles programs of its own, so a property draws few.
FEW_DTYPES = ["f4", "f8", "i2", ">f4", "f2"]
ALL_DTYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", ">i2", ">f8"]


def misaligned(x):
    moved = np.ndarray(x.shape, x.dtype, np.zeros(x.nbytes + 1, "u1"), offset=1)
    moved[...] = x
    return moved


def packed_field(x):
    records = np.zeros(x.shape, [("value", x.dtype), ("tag", "u1")])
    records["value"] = x
    return records["value"]


def read_only(x):
    x = x.copy()
    x.flags.writeable = False
    return x


LAYOUTS = {
    "dense": lambda x: x,
    "fortran": np.asfortranarray,
    "reversed": lambda x: np.flip(np.flip(x).copy()),
    "gaps": lambda x: np.repeat(x, 2, -1)[..., ::2],
    "misaligned": misaligned,
    "packed": packed_field,
    "read-only": read_only,
}


def spiky(rng, shape):
    x = rng.normal(size=shape) + 20 * (rng.random(shape) < 0.05) * rng.choice([-1, 1], shape)
    return np.where(rng.random(shape) < 0.02, np.nan, x).astype("f4")


@st.composite
def signals(draw, dtypes=FEW_DTYPES):
    """Give an array of small whole numbers, with many ties and some NaN, and one of its axes."""
    shape = draw(arrays.array_shapes(max_dims=3, max_side=3))
    axis = draw(st.integers(-len(shape), len(shape) - 1))
    shape = list(shape)
    shape[axis] = draw(st.integers(1, 40))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    x = rng.integers(-20, 20, shape).astype(draw(st.sampled_from(dtypes)))
    if x.dtype.kind == "f":
        x[rng.random(shape) < draw(st.sampled_from([0, 0.1, 0.7]))] = np.nan
    return LAYOUTS[draw(st.sampled_from(sorted(LAYOUTS)))](x), axis
