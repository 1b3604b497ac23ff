"""Warnings for results that are right, but unlikely to be what the caller meant."""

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


def doubt_noise(silent_rows: Array, noise: NoiseName) -> None:
    if len(silent_rows):
        warn(_core.noise_doubt(silent_rows.tolist(), noise == "window"))
