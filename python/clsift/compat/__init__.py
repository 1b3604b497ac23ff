"""Drop-ins for NumPy, SciPy and Bottleneck, in the modules `numpy`, `ndimage` and `bottleneck`.

A call that they cannot do exactly raises NotImplementedError, whose message reads "cause: details".
They never hand a call to the peer. Here is what several of the modules need.
"""

from typing import Any

from numpy.typing import NDArray

from .._arrays import FLOAT64, Dtype, large_integer
from .._core import MAX_WINDOW


def _mean_dtype(dtype: Dtype) -> Dtype:
    return dtype if dtype.kind == "f" else FLOAT64


def _require_known_type(dtype: Dtype) -> None:
    if dtype.kind not in "biuf" or dtype.itemsize > 8:
        raise NotImplementedError(
            f"a type that clsift lacks: {dtype}; it has bools, integers and floats of up to 64 bits"
        )


def _require_exact_values(x: NDArray[Any]) -> None:
    _require_known_type(x.dtype)
    if (integer := large_integer(x)) is not None:
        raise NotImplementedError(
            f"an integer past 2^53: the input holds {integer}, and clsift works in float64"
        )


def _require_window_in_limit(window: int) -> None:
    if window > MAX_WINDOW:
        raise NotImplementedError(
            f"a window over clsift's limit: {window} samples, of at most {MAX_WINDOW}"
        )
