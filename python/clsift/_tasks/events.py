"""Joins lists of hits, or of events from several blocks, that the library did not see together."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._arguments import whole
from .._arrays import INT64, Array, without

ROW, FIRST, LAST, PEAK = range(4)


def checked_merge_gap(merge_gap: Any, has_events: bool = True) -> int:
    if (gap := whole("merge_gap", merge_gap)) < 0:
        raise ValueError(f"merge_gap is {gap}; it must be 0 or more")
    if gap > 0 and not has_events:
        raise ValueError(f"merge_gap is {gap}, but it goes only with the output 'events'")
    return gap


def as_events(hits: Array) -> Array:
    return hits[:, [0, 1, 1, 1]]


def values_at(x: Array, axis: int, rows: Array, positions: Array) -> Array:
    others = without(x.shape, axis)
    index = np.unravel_index(rows, others) if others and len(rows) else [rows] * len(others)
    return np.moveaxis(x, axis, -1)[(*index, positions)]


def first_extreme(extreme: np.ufunc, values: Array, starts: Array) -> Array:
    """Return where each group of values, from one start to the next, first has its extreme."""
    extremes = np.repeat(extreme.reduceat(values, starts), np.diff(starts, append=len(values)))
    places = np.flatnonzero(values == extremes)
    return places[np.searchsorted(places, starts)]


def joined(events: Array, merge_gap: int, strongest: Callable[[Array], Array]) -> Array:
    """`strongest` gets the starts of the groups that are joined, and picks a member of each."""
    if len(events) == 0:
        return np.empty((0, 4), INT64)
    between = events[1:, FIRST] - events[:-1, LAST] - 1
    is_apart = (np.diff(events[:, ROW]) != 0) | (between > merge_gap)
    starts = np.flatnonzero(np.append(True, is_apart))
    result = events[starts]
    result[:, LAST] = events[np.append(starts[1:], len(events)) - 1, LAST]
    result[:, PEAK] = events[strongest(starts), PEAK]
    return result
