"""Windows in time, as the ranges that the library takes."""

import math
from typing import Any

import numpy as np

from .. import _contexts, _core
from .._arguments import ClosedName
from .._arrays import INT64, Array
from .._errors import warn
from .spans import has_unit, length_on
from .timeline import Timeline, timeline_of

__all__ = ["has_unit", "ranges_in_time", "timeline_of"]


def _require_order(line: Timeline) -> None:
    """The library would refuse these too, but it knows no dates."""
    places = np.flatnonzero(~line.missing) if line.missing is not None else None
    values = line.values if places is None else line.values[places]
    rises, falls = values[1:] > values[:-1], values[1:] < values[:-1]
    if rises.any() and falls.any():
        turn = max(rises.argmax(), falls.argmax())
        last, at = (turn, turn + 1) if places is None else places[turn : turn + 2]
        raise ValueError(
            f"times[{at}] is {line.shown[at]}, after {line.shown[last]}; "
            "times must only rise, or only fall"
        ) from None


def ranges_in_time(
    line: Timeline, span: Any, closed: ClosedName, trailing: bool, min_count: int
) -> Array:
    samples = len(line.values)
    if not 0 < (length := length_on(line, span)) < math.inf:
        raise ValueError(f"window is {span!r}; a span must be finite, and above 0")
    ranges = np.empty((samples, 2), INT64)
    values = np.require(line.values, requirements=("C", "A"))
    threads = _contexts.current.settings.threads
    try:
        most = _core.time_ranges(values, line.missing, ranges, length, closed, trailing, threads)
    except ValueError:
        _require_order(line)
        raise
    if doubt := _core.span_doubt(repr(span), samples, most, min_count):
        warn(doubt)
    return ranges
