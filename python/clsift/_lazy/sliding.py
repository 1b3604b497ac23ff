"""A statistic of a sliding window, on blocks that overlap."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize, overlap, trim_internal

from .._arrays import Array, replaced
from .._core import Edge
from .._tasks.filter import Filter, Ranges
from .blocks import meta, starts, statistic_dtype

# What is done with a block, given the filter for that block.
Run = Callable[[Filter, Array], Array]


def _along(x: Array, axis: int, begin: int, end: int) -> Array:
    """`axis` counts from the end, since quantiles put an axis first."""
    return x[(..., slice(begin, end), *[slice(None)] * (-1 - axis))]


def _mapped(run: Run, task: Filter, x: Array, lengths: tuple[int, ...]) -> Array:
    planes = task.statistic.first_axis()
    return x.map_blocks(
        partial(run, task),
        new_axis=range(len(planes)),
        chunks=planes + replaced(x.chunks, task.axis, lengths),
        meta=meta(x, statistic_dtype(x), x.ndim + len(planes)),
        token="clsift-filter",
    )


def slide(task: Filter, x: Array, run: Run = Filter.run) -> Array:
    axis, length = task.axis, x.shape[task.axis]
    from_end = axis - x.ndim
    outputs = task.checked_shape(x.shape)[from_end]
    if x.numblocks[axis] == 1 or length < task.window or outputs == 0:
        result = _mapped(run, task, x.rechunk({axis: -1}), (outputs,))
    elif task.ranges:
        result = _by_ranges(run, task, task.ranges.bounds, x)
    else:
        result = _overlapping(run, task, x)
    return result.rechunk({from_end: x.chunks[axis]}) if outputs == length else result


def _overlapping(run: Run, task: Filter, x: Array) -> Array:
    """The outer blocks get no halo at the signal's ends, so the library's own edges apply there.

    That is right once each block holds a whole window. Only `wrap` needs the other end.
    """
    axis, before = task.axis, task.samples_before()
    after = task.window - 1 - before
    x = x.rechunk({axis: ensure_minimum_chunksize(task.window, x.chunks[axis])})
    wraps = task.edge is Edge.wrap
    is_valid = task.edge is Edge.valid
    depth = max(before, after) if wraps else (before, after)
    boundary = "periodic" if wraps else "none"
    padded = overlap(x, {axis: depth}, {axis: boundary})
    on_block = task._replace(edge=Edge.nearest) if is_valid else task
    result = _mapped(run, on_block, padded, padded.chunks[axis])
    own_axis = axis + result.ndim - x.ndim
    result = trim_internal(result, {own_axis: depth}, {own_axis: boundary})
    return _along(result, axis - x.ndim, before, x.shape[axis] - after) if is_valid else result


def _by_ranges(run: Run, task: Filter, bounds: Array, x: Array) -> Array:
    """Each stretch of outputs gets just the samples that its ranges cover."""
    axis, from_end = task.axis, task.axis - x.ndim
    cuts = starts(x.chunks[axis])
    if len(bounds) != x.shape[axis]:
        cuts = np.searchsorted(bounds[:, 0], cuts).tolist()
    parts = []
    for first, end in pairwise(sorted({*cuts, len(bounds)})):
        own = bounds[first:end]
        low, high = int(own[0, 0]), int(own[-1, 1])
        skipped = 0
        if task.residual or task.ratio:
            # These need a range for each sample, so the halo gets empty ones.
            low, high = min(low, first), max(high, end)
            skipped = first - low
            own = np.concatenate([np.full((skipped, 2), low), own, np.full((high - end, 2), high)])
        # Dask has no block without samples.
        low = min(low, x.shape[axis] - 1)
        block = _along(x, from_end, low, max(high, low + 1)).rechunk({axis: -1})
        part = _mapped(run, task._replace(ranges=Ranges(own - low)), block, (len(own),))
        parts.append(_along(part, from_end, skipped, skipped + end - first))
    return da.concatenate(parts, from_end)
