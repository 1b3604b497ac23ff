"""Prepares an input for a statistic, which is computed in floating point."""

from .._arrays import (
    MOST_EXACT,
    Array,
    check_large_integer,
    is_wide_integer,
    large_integer,
    warn_of_rounding,
)
from .._places import HostPlace, Place
from .detect import Detect


def readable_noting_rounding(place: Place, x: Array, takes_differences: bool = True) -> Array:
    x = place.readable("x", x)
    if not is_wide_integer(place.dtype(x)):
        return x
    if isinstance(place, HostPlace):
        if not takes_differences:  # Else the library itself refuses large integers.
            warn_of_rounding(x)
        return x
    # Look on the device first, so that ordinary integers never come to the host.
    rows = x if x.ndim else place.reshaped(x, (1,))
    flags = Detect(output="any", axis=rows.ndim - 1).run(rows, above=MOST_EXACT, below=-MOST_EXACT)
    if place.to_host(flags).any():
        check_large_integer(large_integer(place.to_host(x)), takes_differences)
    return x
