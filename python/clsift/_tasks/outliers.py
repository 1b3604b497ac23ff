"""Samples that stand out from a sliding baseline."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import BOOL, INT64, Array, is_lazy, is_masked, without, working_dtype
from .._core import Edge, Noise, Side
from .._places import Place, place_of, to_host
from .._places.place import Call
from . import events, masks
from .doubts import COLLAPSED_NOISE, DoubtfulRows, have_spread
from .filter import Filter
from .hits import list_hits
from .rounding import readable_noting_rounding
from .running import for_masks


def _events_among(hits: Array, deviations: Array, merge_gap: int) -> Array:
    strongest = partial(events.first_extreme, np.maximum, np.abs(to_host(deviations)))
    found = events.joined(events.as_events(to_host(hits)), merge_gap, strongest)
    return place_of(hits).from_host(found)


@dataclass(frozen=True, eq=False)
class Outliers:
    """What `outliers` found.

    Attributes
    ----------
    hits : int64 array of shape (n, 2)
        Each hit's row and position, ordered by row, then position. Rows are numbered in C order.
    scores : array of shape (n,)
        Each hit's ``(r - m) / s``.
    centers : array with one value a row
        The row's ``m``.
    scales : array with one value a row
        The row's noise level ``s``; with the noise "window", its median.
    deviations : array of shape (n,)
        Each hit's ``r - m``.
    """

    hits: Array
    scores: Array
    centers: Array
    scales: Array
    deviations: Array

    def events(self, merge_gap: int = 0) -> Array:
        """Join the hits of a row that have at most `merge_gap` other samples between them.

        Returns
        -------
        int64 array of shape (n, 4)
            Each event's row, first hit, last hit and peak: the first hit with the largest
            ``abs(r - m)``.
        """
        join = partial(_events_among, merge_gap=events.checked_merge_gap(merge_gap))
        if not is_lazy(self.hits):
            return join(self.hits, self.deviations)
        from .._lazy.hits import events_by

        return events_by(join, self.hits, self.deviations)


class _ByRow(NamedTuple):
    centers: Array = None
    scales: Array = None
    difference_scales: Array = None
    counts: Array = None


class FindOutliers(NamedTuple):
    baseline: Filter
    sigma: float
    side: Side
    noise: Noise

    def job(self) -> _core.Job:
        return _core.outliers_job(self.baseline.options(), self.sigma, self.side, self.noise)

    def run(self, x: Array) -> tuple[Outliers, DoubtfulRows]:
        if is_masked(x):
            found, doubts = self._for_masks().run(masks.with_nan(x))
            centers, scales = masks.mask_nan(found.centers), masks.mask_nan(found.scales)
            return replace(found, centers=centers, scales=scales), doubts
        place = place_of(x, self.baseline.device)
        x = readable_noting_rounding(place, x)
        working, by_row = working_dtype(place.dtype(x)), self._by_row(place, x)
        call = self._call(x, (None, None, *by_row))
        hits, scores, deviations = list_hits(place, call, (working, working))
        found = Outliers(hits, scores, by_row.centers, by_row.scales, deviations)
        return found, self._doubts(place, x, by_row)

    def mark(
        self, x: Array, is_mask: bool, out: Array = None, has_doubts: bool = True
    ) -> tuple[Array, DoubtfulRows]:
        """Return the mask, or else the cleaned signal."""
        if is_masked(x):
            masks.refuse_out(out)
            result, doubts = self._for_masks().mark(masks.with_nan(x), is_mask, None, has_doubts)
            return result if is_mask else masks.mask_nan(result), doubts
        place = place_of(x, self.baseline.device)
        x = readable_noting_rounding(place, x)
        out = place.result(out, x.shape, BOOL if is_mask else working_dtype(place.dtype(x)), x)
        by_row = self._by_row(place, x) if has_doubts else _ByRow()
        place.run(
            self._call(x, (None, None, None, *((out, None) if is_mask else (None, out)), *by_row))
        )
        return out, self._doubts(place, x, by_row) if has_doubts else DoubtfulRows((), (), ())

    def _for_masks(self) -> "FindOutliers":
        return self._replace(baseline=for_masks(self.baseline))

    def _call(self, x: Array, outputs: tuple[Array, ...]) -> Call:
        return Call(self, (x,), outputs, is_planned_once=self.baseline.ranges is not None)

    def _by_row(self, place: Place, x: Array) -> _ByRow:
        rows, working = without(x.shape, self.baseline.axis), working_dtype(place.dtype(x))
        may_spread_nans = self.baseline.nan is None and place.dtype(x).kind == "f"
        return _ByRow(
            place.empty(rows, working),
            place.empty(rows, working),
            None if self.noise is Noise.difference else place.empty(rows, working),
            place.empty(rows, INT64) if may_spread_nans else None,
        )

    def _doubts(self, place: Place, x: Array, by_row: _ByRow) -> DoubtfulRows:
        scales = place.to_host(by_row.scales)
        collapsed: Array = ()
        if by_row.difference_scales is not None:
            collapsed = np.flatnonzero(
                scales < COLLAPSED_NOISE * place.to_host(by_row.difference_scales)
            )
        lost: Array = (
            () if by_row.counts is None else self._without_baseline(place, x, by_row.counts)
        )
        return DoubtfulRows(lost, np.flatnonzero(scales == 0), collapsed)

    def _without_baseline(self, place: Place, x: Array, counts: Array) -> Array:
        axis = self.baseline.axis
        length = x.shape[axis] - (
            self.baseline.window - 1 if self.baseline.edge is Edge.valid else 0
        )
        lost = 1 - np.ravel(place.to_host(counts)) / max(length, 1)
        rows = np.flatnonzero(lost > 0.5)
        if len(rows) == 0:
            return rows
        signals = np.moveaxis(place.to_host(x), axis, -1)
        return rows[
            [
                have_spread(signals[np.unravel_index(row, signals.shape[:-1])], lost[row])
                for row in rows
            ]
        ]
