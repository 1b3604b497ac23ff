"""A statistic of a sliding window, on blocks that overlap."""

from dask.array.overlap import ensure_minimum_chunksize

from .._arrays import Array, replaced
from .._core import Edge
from .._tasks.filter import Filter
from .blocks import meta, statistic_dtype


def slide(task: Filter, x: Array) -> Array:
    axis, length = task.axis, x.shape[task.axis]
    shape = task.checked_shape(x.shape)
    described = meta(x, statistic_dtype(x))
    if x.numblocks[axis] == 1 or length < task.window:
        rows = x.rechunk({axis: -1})
        chunks = replaced(rows.chunks, axis, (shape[axis],))
        result = rows.map_blocks(task.run, chunks=chunks, meta=described, token="clsift-filter")
    else:
        result = _overlapping(task, x, described)
    return result.rechunk({axis: x.chunks[axis]}) if shape == x.shape else result


def _overlapping(task: Filter, x: Array, described: Array) -> Array:
    """The outer blocks get no halo at the signal's ends, so the library's own edges apply there.

    That is right once each block holds a whole window. Only `wrap` needs the other end.
    """
    axis, before = task.axis, task.samples_before()
    after = task.window - 1 - before
    x = x.rechunk({axis: ensure_minimum_chunksize(task.window, x.chunks[axis])})
    wraps = task.edge is Edge.wrap
    is_valid = task.edge is Edge.valid
    on_block = task._replace(edge=Edge.nearest) if is_valid else task
    result = x.map_overlap(
        on_block.run,
        depth={axis: max(before, after) if wraps else (before, after)},
        boundary={axis: "periodic" if wraps else "none"},
        meta=described,
        token="clsift-filter",
    )
    if is_valid:
        return result[(*[slice(None)] * axis, slice(before, x.shape[axis] - after))]
    return result
