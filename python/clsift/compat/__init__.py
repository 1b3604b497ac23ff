"""Drop-ins for SciPy and Bottleneck, in `clsift.compat.ndimage` and `clsift.compat.bottleneck`.

A call that they cannot do exactly raises NotImplementedError, whose message reads "cause: details".
They never hand a call to the peer. The checks here are those that both modules need.
"""

from typing import Any

from numpy.typing import NDArray

from .._arrays import Dtype, large_integer
from .._core import MAX_WINDOW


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
