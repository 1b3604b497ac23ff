"""Outliers. Positions and row numbers are those of the whole array."""

from functools import partial
from typing import Any

import dask.array as da

from .._arrays import BOOL, Array, without
from .._places import to_host
from .._tasks.doubts import doubt_noise
from .._tasks.outliers import FindOutliers, Outliers
from . import hits
from .blocks import meta, plain_meta, statistic_dtype, whole_rows

_HITS, _SCORES, _DEVIATIONS, _CENTERS, _SCALES = range(5)


def _listed_in_block(task: FindOutliers, block: Array, block_info: Any = None) -> Any:
    found, silent = task.run(block)
    doubt_noise(hits.row_numbers(silent, block_info, task.axis), task.noise)
    placed = hits.placed(to_host(found.hits), block_info, task.axis)
    return placed, to_host(found.scores), to_host(found.deviations), found.centers, found.scales


def _member_of_only_block(blocks: list[tuple[Array, ...]], member: int) -> Array:
    return blocks[0][member]


def listed(task: FindOutliers, x: Array) -> Outliers:
    axis, working = task.axis, statistic_dtype(x)
    task.baseline.checked_shape(x.shape)
    found = whole_rows(x, axis).map_blocks(
        partial(_listed_in_block, task), meta=meta(x, working), token="clsift-outliers"
    )
    # Its blocks are tuples, which Dask must not try to join.
    indices = tuple(range(x.ndim))
    centers, scales = (
        da.blockwise(
            _member_of_only_block,
            without(indices, axis),
            found,
            indices,
            member=member,
            meta=meta(x, working, x.ndim - 1),
        )
        for member in (_CENTERS, _SCALES)
    )
    scores, deviations = (
        hits.joined(found, axis, each, working) for each in (_SCORES, _DEVIATIONS)
    )
    return Outliers(hits.joined(found, axis, _HITS), scores, centers, scales, deviations)


def _marked_in_block(
    task: FindOutliers, is_mask: bool, has_doubts: bool, block: Array, block_info: Any = None
) -> Array:
    result, silent = task.mark(block, is_mask, None, has_doubts)
    doubt_noise(hits.row_numbers(silent, block_info, task.axis), task.noise)
    return result


def marked(task: FindOutliers, x: Array, is_mask: bool, has_doubts: bool) -> Array:
    axis, working = task.axis, statistic_dtype(x)
    task.baseline.checked_shape(x.shape)
    result = whole_rows(x, axis).map_blocks(
        partial(_marked_in_block, task, is_mask, has_doubts),
        meta=plain_meta(x, BOOL) if is_mask else meta(x, working),
        token="clsift-outliers",
    )
    return result.rechunk({axis: x.chunks[axis]})
