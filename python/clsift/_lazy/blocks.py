"""What the operations on Dask's arrays share."""

from itertools import accumulate
from typing import Any

import numpy as np
from dask.array.utils import meta_from_array

from .._arrays import Array, Dtype, readable_dtype, working_dtype


def meta(x: Array, dtype: Dtype, ndim: int | None = None) -> Array:
    """Describe a result's blocks, so that Dask makes no trial call, which would start OpenCL."""
    return meta_from_array(x, x.ndim if ndim is None else ndim, dtype)


def plain_meta(x: Array, dtype: Dtype) -> Array:
    """The same, for a result that has no mask even if `x` has one."""
    described = meta(x, dtype)
    return described.data if isinstance(described, np.ma.MaskedArray) else described


def statistic_dtype(x: Array) -> Dtype:
    return working_dtype(readable_dtype("x", x.dtype))


def whole_rows(x: Array, axis: int) -> Array:
    if x.numblocks[axis] == 1:
        return x
    others: Any = "auto" if x.size > 0 else -1
    return x.rechunk({each: -1 if each == axis else others for each in range(x.ndim)})


def starts(chunks: tuple[int, ...]) -> list[int]:
    return [0, *accumulate(chunks[:-1])]
