"""A statistic of a sliding window, on blocks that overlap."""

from functools import partial
from itertools import pairwise

import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize, overlap, trim_internal

from .._arrays import Array, readable_dtype
from .._tasks.filter import AxisWindow, Filter, Ranges
from .blocks import meta, starts

_LEFT_OUT = -1


def _along(x: Array, axis: int, begin: int, end: int) -> Array:
    """`axis` counts from the end, since quantiles put an axis first."""
    return x[(..., slice(begin, end), *[slice(None)] * (-1 - axis))]


def _mapped(task: Filter, x: Array, lengths: dict[int, tuple[int, ...]]) -> Array:
    """`lengths` are the result's chunks along the axes where they differ."""
    planes = task.statistic.first_axis()
    return x.map_blocks(
        partial(Filter.run, task),
        new_axis=range(len(planes)),
        chunks=planes + tuple(lengths.get(axis, own) for axis, own in enumerate(x.chunks)),
        meta=meta(x, task.result_dtype(readable_dtype("x", x.dtype)), x.ndim + len(planes)),
        token="clsift-filter",
    )


def slide(task: Filter, x: Array) -> Array:
    shape = task.checked_shape(x.shape, readable_dtype("x", x.dtype))[-x.ndim :]
    cut = [
        along
        for along in task.axis_windows()
        if x.numblocks[along.axis] > 1 and x.shape[along.axis] >= along.window and shape[along.axis]
    ]
    joined = x.rechunk(dict.fromkeys(set(task.axes) - {along.axis for along in cut}, -1))
    if not cut:
        result = _mapped(task, joined, {axis: (shape[axis],) for axis in task.axes})
    elif task.ranges:
        result = _by_ranges(task, task.ranges.bounds, x)
    else:
        result = _overlapping(task, joined, cut)
    kept = [axis for axis in task.axes if shape[axis] == x.shape[axis]]
    return result.rechunk({axis - x.ndim: x.chunks[axis] for axis in kept})


def _overlapping(task: Filter, x: Array, cut: list[AxisWindow]) -> Array:
    """The outer blocks get no halo at the array's ends, so the library's own edges apply there.

    That is right once each block holds a whole window. Only `wrap` needs the other end.
    """
    x = x.rechunk({axis: ensure_minimum_chunksize(size, x.chunks[axis]) for axis, size, _ in cut})
    wraps = task.edge == "wrap"
    is_valid = task.edge == "valid"
    halos = {along.axis: (along.before, along.after) for along in cut}
    depths = {axis: max(both) if wraps else both for axis, both in halos.items()}
    boundary = "periodic" if wraps else "none"
    padded = overlap(x, depths, dict.fromkeys(depths, boundary))
    result = _mapped(task._replace(edge="nearest") if is_valid else task, padded, {})
    own_depths = {axis + result.ndim - x.ndim: depth for axis, depth in depths.items()}
    result = trim_internal(result, own_depths, dict.fromkeys(own_depths, boundary))
    for along in task.axis_windows() if is_valid else ():
        result = _along(
            result, along.axis - x.ndim, along.before, x.shape[along.axis] - along.after
        )
    return result


def _by_ranges(task: Filter, bounds: Array, x: Array) -> Array:
    """Each segment of outputs gets just the samples that its ranges cover."""
    [axis] = task.axes
    from_end = axis - x.ndim
    cuts = starts(x.chunks[axis])
    if len(bounds) != x.shape[axis]:
        cuts = np.searchsorted(bounds[:, 0], cuts).tolist()
    is_left_out = bounds[:, 0] == _LEFT_OUT
    needs_each_sample = task.reads_own_samples() or is_left_out.any()
    parts = []
    for first, end in pairwise(sorted({*cuts, len(bounds)})):
        own = bounds[first:end]
        kept = own[~is_left_out[first:end]]
        low, high = (int(kept[0, 0]), int(kept[-1, 1])) if len(kept) else (first, end)
        skipped = 0
        if needs_each_sample:
            # The samples of the halo get empty ranges.
            low, high = min(low, first), max(high, end)
            skipped = first - low
            own = np.concatenate([np.full((skipped, 2), low), own, np.full((high - end, 2), high)])
        # Dask has no block without samples.
        low = min(low, x.shape[axis] - 1)
        own = own - low
        if needs_each_sample:
            own[is_left_out[low:high]] = _LEFT_OUT
        block = _along(x, from_end, low, max(high, low + 1)).rechunk({axis: -1})
        part = _mapped(task._replace(ranges=Ranges(own)), block, {axis: (len(own),)})
        parts.append(_along(part, from_end, skipped, skipped + end - first))
    return da.concatenate(parts, from_end)
