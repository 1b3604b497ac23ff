"""Detect and match. Positions and row numbers are those of the whole array."""

from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from .._arguments import OutputName
from .._arrays import (
    INT64,
    UINT32,
    Array,
    Dtype,
    is_lazy,
    readable_dtype,
    replaced,
    without,
    without_gaps,
)
from .._core import MAX_MATCH_VALUES
from .._places import place_of, to_host
from .._tasks.detect import LIST_WIDTHS, Detect, complete, is_by_row, output_dtype
from .._tasks.match import Match, exactly
from . import hits
from .blocks import plain_meta, starts

_NONE_FOUND = np.iinfo(np.int64).max


def _in_whole_row(offsets: list[int], axis: int, firsts: Array, block_id: Any = None) -> Array:
    return np.where(firsts < 0, _NONE_FOUND, firsts + offsets[block_id[axis]])


def _combined(answers: Array, output: OutputName, chunks: tuple[int, ...], axis: int) -> Array:
    """Reduce the answers, one for each block along the axis, to those for whole rows."""
    if len(chunks) == 1:
        return answers.squeeze(axis)
    if output == "any":
        return answers.any(axis)
    if output == "count":
        return answers.sum(axis)
    first = answers.map_blocks(
        partial(_in_whole_row, starts(chunks), axis), meta=answers._meta
    ).min(axis)
    return da.where(first == _NONE_FOUND, -1, first)


def _by_row(name: str, values: Any, x: Array, axis: int) -> Any:
    """Give an argument with one value a row blocks that go with those of `x`."""
    if not is_by_row(values):
        return values
    shape = without(x.shape, axis)
    values = values if is_lazy(values) else to_host(values)
    readable_dtype(name, values.dtype)
    if is_lazy(values):
        values = values.map_blocks(partial(complete, name), meta=plain_meta(values, values.dtype))
    else:
        values = da.from_array(complete(name, values), chunks=-1)
    if values.ndim == 0:
        values = da.broadcast_to(values, shape)
    elif values.shape != shape:
        values = values.rechunk(-1).reshape(shape)
    return da.expand_dims(values.rechunk(without(x.chunks, axis)), axis)


def _detect_in_block(task: Detect, block: Array, *by_row: Any, block_info: Any = None) -> Any:
    above, below, skip = (each.squeeze(task.axis) if is_by_row(each) else each for each in by_row)
    found = task.run(block, above, below, skip)
    if task.output not in LIST_WIDTHS:
        return np.expand_dims(found, task.axis)
    found = to_host(found)
    at_peaks = task.at_peaks(found, block, above, below) if task.output == "events" else ()
    return hits.placed(found, block_info, task.axis), *at_peaks


def detect(task: Detect, x: Array, above: Any, below: Any, skip: Array) -> Array:
    axis = task.axis
    readable_dtype("x", x.dtype)
    found = da.map_blocks(
        partial(_detect_in_block, task),
        x,
        _by_row("above", above, x, axis),
        _by_row("below", below, x, axis),
        _by_row("skip", skip, x, axis),
        chunks=replaced(x.chunks, axis, (1,) * x.numblocks[axis]),
        meta=plain_meta(x, output_dtype(task.output)),
        token="clsift-detect",
    )
    if task.output == "hits":
        return hits.joined(found, axis)
    if task.output == "events":
        # Only arrays of thresholds are among a block's members.
        upper, lower = (
            hits.joined(found, axis, member, place_of(each).dtype(each))
            if is_by_row(each)
            else each
            for member, each in enumerate((above, below), 2)
        )
        values = hits.joined(found, axis, 1, x.dtype)
        return hits.events_by(task.join, hits.joined(found, axis, width=4), values, upper, lower)
    return _combined(found, task.output, x.chunks[axis], axis)


def _check_ranges(name: str, ranges: Array, row_count: int) -> None:
    begin, end = ranges.T
    if (wrong := ranges[(begin < 0) | (begin > end) | (end > row_count)]).size:
        raise ValueError(
            f"{name} holds {wrong[0, 0]}:{wrong[0, 1]}, but there are {row_count} rows; "
            f"it must have 0 <= begin <= end <= {row_count}"
        )


def _match_in_block(
    task: Match, row_count: int, rows: Array, start: Array, queries: Array, ranges: Array
) -> Array:
    def in_block(bounds: Array) -> Array:
        return np.clip(bounds - start[0], 0, len(rows))

    if task.range is not None:
        task = task._replace(range=tuple(in_block(np.array(task.range)).tolist()))
    if ranges is not None:
        ranges = exactly("ranges", to_host(ranges), INT64)
        _check_ranges("ranges", ranges, row_count)
        ranges = in_block(ranges)
    return task.run(rows, queries, ranges)[None]


def _table(name: str, x: Array, dtype: Dtype) -> Array:
    """Return `x` in blocks of whole lines. The values of an array in memory are checked now."""
    readable_dtype(name, x.dtype)
    if isinstance(x, np.ndarray):
        x = without_gaps(name, x)
        x = x if x.dtype == dtype else exactly(name, x, dtype)
    return da.atleast_2d(da.asanyarray(x)).rechunk({1: -1})


def _sets(name: str, x: Array) -> Array:
    if not 1 <= x.shape[-1] <= MAX_MATCH_VALUES:
        raise ValueError(
            f"{name} has the shape {x.shape}; each must hold 1 to {MAX_MATCH_VALUES} values"
        )
    return _table(name, x, UINT32)


def _ranges_of(batch: Array, ranges: Array, row_count: int) -> Array:
    table = _table("ranges", ranges, INT64)
    if table.shape != (len(batch), 2):
        raise ValueError(f"ranges has the shape {ranges.shape}; it must be {(len(batch), 2)}")
    if isinstance(ranges, np.ndarray):
        _check_ranges("ranges", np.atleast_2d(ranges), row_count)
    return table.rechunk({0: batch.chunks[0]})


def match(task: Match, rows: Array, queries: Array, ranges: Array) -> Array:
    rows, batch = _sets("rows", rows), _sets("queries", queries)
    if task.range is not None:
        _check_ranges("range", np.array([task.range]), len(rows))
    if ranges is not None:
        ranges = _ranges_of(batch, ranges, len(rows))
    answers = da.blockwise(
        partial(_match_in_block, task, len(rows)),
        "rq",
        *(rows, "rv"),
        *(da.from_array(np.array(starts(rows.chunks[0])), chunks=1), "r"),
        *(batch, "qw"),
        *(ranges, None if ranges is None else "qe"),
        adjust_chunks={"r": 1},
        align_arrays=False,
        concatenate=True,
        meta=plain_meta(rows, output_dtype(task.output)),
        token="clsift-match",
    )
    result = _combined(answers, task.output, rows.chunks[0], 0)
    return result[0] if queries.ndim == 1 else result
