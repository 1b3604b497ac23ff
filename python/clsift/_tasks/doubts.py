"""Warnings for results that are right, but unlikely to be what the caller meant."""

import numpy as np

from .. import _core
from .._arguments import NoiseName
from .._arrays import Array
from .._errors import warn


def warn_of_nans(lost: float) -> None:
    """`lost` is what the library's `share_lost_to_nans` gives."""
    if lost:
        warn(
            f"{lost:.0%} of the result is NaN, because one NaN among its values makes a "
            "statistic NaN; nan='omit' skips them, and nan='propagate' ends this warning"
        )


def doubt_nans(x: Array, result: Array, ranges: Array = None, min_count: int = 1) -> None:
    """It looks only at NumPy's arrays, since it would have to wait for a device's."""
    if type(x) is np.ndarray:
        warn_of_nans(_core.share_lost_to_nans(x, result, ranges, min_count))


def doubt_noise(silent_rows: Array, noise: NoiseName) -> None:
    if len(silent_rows):
        warn(_core.noise_doubt(silent_rows.tolist(), noise == "window"))
