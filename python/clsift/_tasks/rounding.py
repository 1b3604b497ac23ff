"""Prepares an input for a statistic, which is computed in floating point."""

from .._arrays import MOST_EXACT, Array, is_wide_integer, warn_of_rounding
from .._core import Output
from .._places import HostPlace, Place
from .detect import Detect


def readable_noting_rounding(place: Place, x: Array) -> Array:
    x = place.readable("x", x)
    if is_wide_integer(place.dtype(x)) and _may_be_rounded(place, x):
        warn_of_rounding(place.to_host(x))
    return x


def _may_be_rounded(place: Place, x: Array) -> bool:
    """Look on the device first, so that ordinary integers never come to the host."""
    if isinstance(place, HostPlace):
        return True
    flags = Detect(Output.any, x.ndim - 1).run(x, above=MOST_EXACT, below=-MOST_EXACT)
    return bool(place.to_host(flags).any())
