"""Values past a threshold."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._arguments import OutputName
from .._arrays import (
    BOOL,
    FLOAT16,
    FLOAT64,
    INT64,
    Array,
    Dtype,
    Shape,
    is_masked,
    readable_dtype,
    without,
    without_gaps,
)
from .._places import Call, HostPlace, Place, place_of, to_host
from . import events, masks
from .hits import list_hits

LIST_WIDTHS = {"hits": 2, "events": 4}


def output_dtype(output: OutputName) -> Dtype:
    return BOOL if output == "any" else INT64


def is_by_row(threshold: Any) -> bool:
    return threshold is not None and not isinstance(threshold, (int, float))


def complete(name: str, by_row: Array) -> Array:
    """Check the thresholds or flags of all rows, before they are split among several calls."""
    by_row = without_gaps(name, by_row)
    if name != "skip" and np.isnan(by_row).any():
        raise ValueError(f"{name} holds NaN; a threshold must be a number or an infinity")
    return by_row


def _for_all_rows(threshold: Any, dtype: Dtype) -> float | None:
    """Return a number that the library takes, and that gives the same hits."""
    if not isinstance(threshold, (int, float)):
        return None
    if isinstance(threshold, int) and not -(2**63) <= threshold < 2**64:
        is_past_all = dtype.kind != "f" or threshold.bit_length() > 1023
        threshold = (math.inf if threshold > 0 else -math.inf) if is_past_all else float(threshold)
    if dtype.char == "e":
        with np.errstate(over="ignore"):
            return float(np.float16(float(threshold)))
    number: float = threshold
    return number


def _for_each_row(place: Place, name: str, threshold: Array, dtype: Dtype) -> Array:
    threshold = place.bring(name, threshold)
    if dtype.char == "e":
        with np.errstate(over="ignore"):
            threshold = place.converted(threshold, FLOAT16)
    return place.readable(name, threshold)


def _with_arrays_mapped(function: Callable[[Array], Array], *thresholds: Any) -> list[Any]:
    """Numbers and None stay as they are."""
    return [function(each) if is_by_row(each) else each for each in thresholds]


class Detect(NamedTuple):
    output: OutputName
    axis: int
    assume_finite: bool = False
    variant: str = "auto"
    device: str = ""
    merge_gap: int = 0
    # `with_thresholds` fills these in.
    above: float | None = None
    below: float | None = None
    carries_flags: bool = False

    def job(self) -> _core.Job:
        return _core.detect_job(self)

    def result_shape(self, shape: Shape) -> Shape:
        return without(shape, self.axis)

    def with_thresholds(self, above: Any, below: Any, dtype: Dtype, skip: Array = None) -> "Detect":
        return self._replace(
            above=_for_all_rows(above, dtype),
            below=_for_all_rows(below, dtype),
            carries_flags=skip is not None,
        )

    def run(self, x: Array, above: Any, below: Any, skip: Array = None, out: Array = None) -> Array:
        """A threshold is None, a Python number, or an array of one value a row."""
        if is_masked(x):
            if masks.compares_wrongly_as_float(x):
                hits = self._replace(output="hits", merge_gap=0).run(np.asarray(x), above, below)
                if self.output == "events":
                    hits = hits[~events.values_at(np.ma.getmaskarray(x), self.axis, *hits.T)]
                    alone = events.as_events(hits)
                    return self.join(alone, *self.at_peaks(alone, x, above, below))
                return self.run(masks.marked(x, hits, self.axis), 0, None, skip, out)
            # Thresholds are rounded to a float's type, so integers need the widest.
            readable_dtype("x", x.dtype)
            plain = masks.as_floats(x, x.dtype if x.dtype.kind == "f" else FLOAT64)
            return self._replace(assume_finite=False).run(plain, above, below, skip, out)
        place = place_of(x, self.device)
        if self.output == "events" and type(place) is not HostPlace:
            on_host = _with_arrays_mapped(to_host, above, below)
            return place.from_host(self.run(place.to_host(x), *on_host))
        dtype = place.dtype(x)
        inputs = {"input": place.readable("x", x)}
        for role, threshold in (("above", above), ("below", below)):
            if is_by_row(threshold):
                inputs[role] = _for_each_row(place, role, threshold, dtype)
        task = self.with_thresholds(above, below, dtype, skip)
        if width := LIST_WIDTHS.get(self.output):
            call = Call(task, inputs, {}, lists_hits=True)
            return list_hits(place, call, "output", width)["output"]
        shape = self.result_shape(x.shape)
        result = place.result(out, shape, output_dtype(self.output))
        if skip is not None and skip is not result:
            place.assign(result, place.converted(place.bring("skip", skip), BOOL).reshape(shape))
        place.run(Call(task, inputs, {"output": result}))
        return result

    def at_peaks(self, found: Array, x: Array, above: Any, below: Any) -> tuple[Array, Any, Any]:
        """Return the value and the two thresholds at each event's peak."""
        rows = found[:, events.ROW]
        upper, lower = _with_arrays_mapped(lambda each: np.ravel(to_host(each))[rows], above, below)
        values = events.values_at(np.asarray(to_host(x)), self.axis, rows, found[:, events.PEAK])
        return values, upper, lower

    def join(self, found: Array, values: Array, above: Any, below: Any) -> Array:
        """Join the events that lie close enough, given what `at_peaks` does."""

        # It is the highest or the lowest, and the library compares the two exactly.
        def strongest(members: Array, starts: Array) -> Array:
            extremes = [
                events.first_extreme(each, values, members, starts)
                for each in (np.maximum, np.minimum)
            ]
            pairs = np.sort(np.column_stack(extremes))
            upper, lower = _with_arrays_mapped(lambda each: each[members[starts]], above, below)
            winners = self._replace(axis=1).run(values[pairs], upper, lower)
            return pairs[winners[:, events.ROW], winners[:, events.PEAK]]

        return events.joined(found, self.merge_gap, strongest)
