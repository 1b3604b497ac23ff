"""Joins the lists of hits of many blocks into one, with rows and positions in the whole array."""

import math
from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.core import flatten
from dask.highlevelgraph import HighLevelGraph

from .._arrays import INT64, Array, Dtype, Shape, is_lazy, without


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


def _list_from(
    name: str, parts: list[Any], sources: list[Array], dtype: Dtype, width: Shape
) -> Array:
    """Each of the tasks in `parts` makes one block, of an unknown length.

    `dask.delayed` would not keep the futures of a persisted source, and a cluster would drop them.
    """
    layer = {(name, number, *[0] * len(width)): part for number, part in enumerate(parts)}
    graph = HighLevelGraph.from_collections(name, layer, sources)
    chunks = ((math.nan,) * len(parts), *[(size,) for size in width])
    return da.Array(graph, name, chunks, dtype)


def joined(found: Array, axis: int, member: int = 0, dtype: Dtype = INT64, width: int = 2) -> Array:
    """Each block of `found` is a tuple: its placed hits, then arrays with a value for each hit."""
    # Only blocks that share a segment of the slowest axis have hits that interleave.
    slowest = 1 if axis == 0 and found.ndim > 1 else 0
    slabs: list[list[Any]] = [[] for _ in range(found.numblocks[slowest])]
    for index in np.ndindex(found.numblocks):
        slabs[index[slowest]].append((found.name, *index))
    parts = [(_merged, slab, member) for slab in slabs]
    name = "clsift-hits-" + tokenize(found, member)
    return _list_from(name, parts, [found], dtype, (width,) if member == 0 else ())


def events_by(join: Callable[..., Array], *lists: Any) -> Array:
    """One task gets the whole lists. An argument that is not lazy goes as it is."""
    whole = [
        (np.concatenate, list(flatten(each.__dask_keys__()))) if is_lazy(each) else each
        for each in lists
    ]
    name = "clsift-events-" + tokenize(join, *lists)
    return _list_from(name, [(join, *whole)], list(filter(is_lazy, lists)), INT64, (4,))
