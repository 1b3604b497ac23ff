"""Masked arrays. The library sees a masked value as a NaN."""

import numpy as np

from .._arrays import Array, Dtype, readable_dtype, warn_of_rounding, working_dtype


def with_nan(x: Array, dtype: Dtype | None = None) -> Array:
    """Return a plain array, by default of the working type, with NaN at the masked values."""
    working = working_dtype(readable_dtype("x", x.dtype))
    warn_of_rounding(np.asarray(x.filled(0)) if x.dtype.kind in "iu" else np.asarray(x))
    plain = np.asarray(x).astype(dtype or working, copy=bool(np.ma.is_masked(x)))
    if np.ma.is_masked(x):
        np.copyto(plain, np.nan, where=x.mask)
    return plain


def mask_nan(result: Array) -> Array:
    return np.ma.MaskedArray(result, np.isnan(result))


def refuse_out(out: Array) -> None:
    if out is not None:
        raise TypeError("out doesn't go with a masked array, whose result has a mask of its own")
