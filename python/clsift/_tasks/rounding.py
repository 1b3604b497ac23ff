"""Prepares an input for a statistic, which is computed in floating point."""

from .._arrays import MOST_EXACT, Array, check_large_integer, is_wide_integer, large_integer
from .._places import HostPlace, Place
from .detect import Detect


def readable_noting_rounding(place: Place, x: Array, takes_differences: bool = True) -> Array:
    x = place.readable("x", x)
    if is_wide_integer(place.dtype(x)) and _needs_a_look(place, x, takes_differences):
        check_large_integer(large_integer(place.to_host(x)), takes_differences)
    return x


def _needs_a_look(place: Place, x: Array, takes_differences: bool) -> bool:
    if isinstance(place, HostPlace):
        return not takes_differences  # There the library itself refuses large integers.
    # Look on the device first, so that ordinary integers never come to the host.
    flags = Detect(output="any", axis=x.ndim - 1).run(x, above=MOST_EXACT, below=-MOST_EXACT)
    return bool(place.to_host(flags).any())
