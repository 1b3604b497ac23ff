"""Samples that stand out from a sliding baseline."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import Array, is_masked, without, working_dtype
from .._core import Side
from .._errors import warn
from .._places import place_of
from . import masks
from .filter import Filter
from .hits import list_hits
from .rounding import readable_noting_rounding

_MOST_ROWS_NAMED = 10


@dataclass(frozen=True, eq=False)
class Outliers:
    """What `outliers` found.

    Attributes
    ----------
    hits : int64 array of shape (n, 2)
        Each hit's row and position, ordered by row, then position. Rows are numbered in C order.
    scores : array of shape (n,)
        Each hit's distance from its row's center, in units of its row's scale.
    centers : array with one value a row
        The median of the row's residuals.
    scales : array with one value a row
        The row's noise level: 1.4826 times the MAD of its residuals.
    """

    hits: Array
    scores: Array
    centers: Array
    scales: Array


def warn_of_rows_without_noise(rows: Array) -> None:
    if len(rows) == 0:
        return
    named = ", ".join(map(str, rows[:_MOST_ROWS_NAMED]))
    more = f" and {len(rows) - _MOST_ROWS_NAMED} more" if len(rows) > _MOST_ROWS_NAMED else ""
    warn(
        f"the noise level (MAD) is 0 in row{'s' if len(rows) > 1 else ''} {named}{more}, "
        "so every deviation there is a hit"
    )


class FindOutliers(NamedTuple):
    baseline: Filter
    sigma: float
    side: Side

    def job(self) -> _core.Job:
        return _core.outliers_job(self.baseline.options(), self.sigma, self.side)

    def run(self, x: Array) -> tuple[Outliers, Array]:
        """Return what was found, and the numbers of the rows whose noise level is 0."""
        if is_masked(x):
            found, silent = self._replace(baseline=self.baseline.for_masks()).run(masks.with_nan(x))
            centers, scales = masks.mask_nan(found.centers), masks.mask_nan(found.scales)
            return replace(found, centers=centers, scales=scales), silent
        place = place_of(x, self.baseline.device)
        x = readable_noting_rounding(place, x)
        working = working_dtype(place.dtype(x))
        rows = without(x.shape, self.baseline.axis)
        centers, scales = place.empty(rows, working), place.empty(rows, working)
        hits, scores = list_hits(place, self, (x,), working, (centers, scales))
        return Outliers(hits, scores, centers, scales), np.flatnonzero(place.to_host(scales) == 0)
