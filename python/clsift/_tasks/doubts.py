"""Warnings for results that are right, but unlikely to be what the caller meant."""

import math
from collections.abc import Callable

import numpy as np

from .._arguments import NoiseName
from .._arrays import Array
from .._errors import warn

_MOST_ROWS_NAMED = 10
_MOST_SAMPLES = 1 << 12
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


def _share_of_nans(x: Array) -> float:
    """A large array is sampled, at places that follow no period."""
    if x.size > _MOST_SAMPLES:
        x = x.flat[(np.arange(_MOST_SAMPLES) * _GOLDEN_RATIO % 1 * x.size).astype(np.intp)]
    return float(np.count_nonzero(np.isnan(x)) / max(x.size, 1))


def _have_spread(x: Array, lost: float) -> bool:
    """Tell whether the NaNs of `x` took most of a result, of which that share is NaN."""
    if lost <= 0.5 or not np.isnan(x.max(initial=0)):
        return False
    # An input that is mostly NaN itself must lose most of the rest.
    own = _share_of_nans(x)
    return own < 0.5 or lost > (1 + own) / 2


def doubt_nans(x: Array, result: Array, blank_share: Callable[[], float] | None = None) -> None:
    """It looks only at NumPy's arrays, since it would have to wait for a device's.

    `blank_share` gives the share of the result that is NaN whatever the values are.
    """
    if type(x) is not np.ndarray or x.dtype.kind != "f":
        return
    lost = _share_of_nans(result)
    if lost > 0.5 and blank_share:
        lost -= blank_share()
    if _have_spread(x, lost):
        warn(
            f"{lost:.0%} of the result is NaN, because one NaN among its values makes a "
            "statistic NaN; nan='omit' skips them, and nan='propagate' ends this warning"
        )


def _named(rows: Array) -> str:
    more = f" and {len(rows) - _MOST_ROWS_NAMED} more" if len(rows) > _MOST_ROWS_NAMED else ""
    return f"row{'s' if len(rows) > 1 else ''} {', '.join(map(str, rows[:_MOST_ROWS_NAMED]))}{more}"


def doubt_noise(silent_rows: Array, noise: NoiseName) -> None:
    if len(silent_rows):
        # There a row's level is only the median of those of its windows.
        part = "most windows of " if noise == "window" else ""
        warn(
            f"the noise level is 0 in {part}{_named(silent_rows)}, "
            "so every deviation there is a hit"
        )
