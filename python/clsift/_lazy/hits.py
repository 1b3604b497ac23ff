"""Joins the lists of hits of many blocks into one, with rows and positions in the whole array."""

import math
from collections.abc import Callable
from typing import Any

import dask
import dask.array as da
import numpy as np

from .._arrays import INT64, Array, Dtype, Shape, without


def row_numbers(rows: Array, block_info: Any, axis: int) -> Array:
    """Turn the numbers of rows in a block into those in the whole array."""
    spans = without(tuple(block_info[0]["array-location"]), axis)
    if not spans or len(rows) == 0:
        return rows
    in_block = np.unravel_index(rows, [end - start for start, end in spans])
    in_array = [index + start for index, (start, _) in zip(in_block, spans, strict=True)]
    return np.ravel_multi_index(tuple(in_array), without(block_info[0]["shape"], axis))


def placed(hits: Array, block_info: Any, axis: int) -> Array:
    """Turn a block's hits or events into the whole array's."""
    start, _ = block_info[0]["array-location"][axis]
    return np.column_stack([row_numbers(hits[:, 0], block_info, axis), hits[:, 1:] + start])


def _merged(blocks: list[tuple[Array, ...]], member: int) -> Array:
    if len(blocks) == 1:
        return blocks[0][member]
    # The blocks of a row come in the order of their positions.
    order = np.concatenate([block[0][:, 0] for block in blocks]).argsort(kind="stable")
    return np.concatenate([block[member] for block in blocks]).take(order, axis=0)


def joined(found: Array, axis: int, member: int = 0, dtype: Dtype = INT64, width: int = 2) -> Array:
    """Each block of `found` is a tuple: its placed hits, then arrays with a value for each hit."""
    blocks = found.to_delayed(optimize_graph=False)
    # Only blocks that share a stretch of the slowest axis have hits that interleave.
    slowest = 1 if axis == 0 and found.ndim > 1 else 0
    shape: Shape | tuple[float, ...] = (math.nan, width) if member == 0 else (math.nan,)
    merged = dask.delayed(_merged, pure=True)
    parts = [
        da.from_delayed(merged(list(slab), member), shape, dtype)
        for slab in np.moveaxis(blocks, slowest, 0).reshape(found.numblocks[slowest], -1)
    ]
    return da.concatenate(parts)


def events_by(join: Callable[..., Array], *lists: Any) -> Array:
    """One task gets the whole lists."""
    return da.from_delayed(dask.delayed(join, pure=True)(*lists), (math.nan, 4), INT64)
