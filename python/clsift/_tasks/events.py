"""Joins lists of hits, or of events from several blocks, that the library did not see together."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._arguments import whole
from .._arrays import Array, Shape, without

ROW, FIRST, LAST, PEAK = range(4)


def checked_merge_gap(merge_gap: Any, has_events: bool = True) -> int:
    if (gap := whole("merge_gap", merge_gap)) < 0:
        raise ValueError(f"merge_gap is {gap}; it must be 0 or more")
    if gap > 0 and not has_events:
        raise ValueError(f"merge_gap is {gap}, but it goes only with the output 'events'")
    return gap


def as_events(hits: Array) -> Array:
    return hits.take([0, 1, 1, 1], axis=1)


def unravelled(numbers: Array, shape: Shape) -> tuple[Array, ...]:
    """NumPy's own refuses a shape with no axes or no values."""
    return np.unravel_index(numbers, shape) if shape and len(numbers) else (numbers,) * len(shape)


def index_of(shape: Shape, axis: int, rows: Array, positions: Array) -> tuple[Array, ...]:
    others = unravelled(rows, without(shape, axis))
    return (*others[:axis], positions, *others[axis:])


def values_at(x: Array, axis: int, rows: Array, positions: Array) -> Array:
    return x[index_of(x.shape, axis, rows, positions)]


def first_extreme(extreme: np.ufunc, values: Array, members: Array, starts: Array) -> Array:
    """Return each group's first member with its extreme value.

    `members` are places in `values`. A group is those from one of the `starts` to the next.
    """
    values = values[members]
    extremes = np.repeat(extreme.reduceat(values, starts), np.diff(starts, append=len(values)))
    places = np.flatnonzero(values == extremes)
    return members[places[np.searchsorted(places, starts)]]


def joined(events: Array, merge_gap: int, strongest: Callable[[Array, Array], Array]) -> Array:
    """`strongest` gets the groups that are joined, as `first_extreme` does, and picks from each."""
    between = events[1:, FIRST] - events[:-1, LAST] - 1
    is_joined = (events[1:, ROW] == events[:-1, ROW]) & (between <= merge_gap)
    if not is_joined.any():
        return events
    follows, is_followed = np.append(False, is_joined), np.append(is_joined, False)
    # Most events stay alone, and need no more work.
    members = np.flatnonzero(follows | is_followed)
    starts = np.flatnonzero(~follows[members])
    result = events.compress(~follows, axis=0)
    grown = np.flatnonzero(is_followed[~follows])
    result[grown, LAST] = events[follows & ~is_followed, LAST]
    result[grown, PEAK] = events[strongest(members, starts), PEAK]
    return result
