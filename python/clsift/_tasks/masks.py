"""Masked arrays. The library sees a masked value as a NaN."""

import numpy as np

from .._arrays import (
    MOST_EXACT,
    UINT8,
    Array,
    Dtype,
    check_large_integer,
    is_wide_integer,
    large_integer,
    readable_dtype,
    working_dtype,
)


def with_nan(x: Array, takes_differences: bool = True) -> Array:
    """Return the input of a statistic, in the working type."""
    working = working_dtype(readable_dtype("x", x.dtype))
    check_large_integer(large_integer(x), takes_differences)
    return as_floats(x, working)


def as_floats(x: Array, dtype: Dtype) -> Array:
    """Return a plain array, with NaN at the masked values."""
    plain = np.asarray(x).astype(dtype, copy=bool(np.ma.is_masked(x)))
    if np.ma.is_masked(x):
        np.copyto(plain, np.nan, where=x.mask)
    return plain


def compares_wrongly_as_float(x: Array) -> bool:
    """Tell whether rounding a value or a threshold to float64 could change a comparison."""
    if not is_wide_integer(x.dtype) or x.count() == 0:
        return False
    return int(x.min()) <= -MOST_EXACT or int(x.max()) >= MOST_EXACT


def marked(x: Array, hits: Array, axis: int) -> Array:
    """Return a plain array with 1 at those of the hits that are not masked, and 0 elsewhere."""
    gaps = np.moveaxis(np.ma.getmaskarray(x), axis, -1)
    marks = np.zeros(gaps.shape, UINT8)
    marks.reshape(-1, x.shape[axis])[hits[:, 0], hits[:, 1]] = 1
    marks[gaps] = 0
    return np.moveaxis(marks, -1, axis)


def mask_nan(result: Array) -> Array:
    return np.ma.MaskedArray(result, np.isnan(result))


def refuse_out(out: Array) -> None:
    if out is not None:
        raise TypeError("out doesn't go with a masked array, whose result has a mask of its own")
