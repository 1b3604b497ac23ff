"""Windows in time, as the ranges that the library takes."""

import math
import numbers
import re
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import Any

import numpy as np

from . import _core
from ._arguments import real
from ._arrays import FLOAT64, INT64, Array, is_instance, is_lazy, without_gaps
from ._core import Closed
from ._places import to_host

# By NumPy's names.
_SECONDS = {
    "W": Fraction(604_800),
    "D": Fraction(86_400),
    "h": Fraction(3600),
    "m": Fraction(60),
} | {
    unit: Fraction(1, 1000**power)
    for power, unit in enumerate(["s", "ms", "us", "ns", "ps", "fs", "as"])
}
_WRITTEN_SPAN = re.compile(r"(\d+\.?\d*|\.\d+) ?(ns|us|ms|s|min|h|d|D)")


def has_unit(span: Any) -> bool:
    return isinstance(span, str | timedelta | np.timedelta64)


def _tick(name: str, dtype: np.dtype[Any]) -> Fraction:
    unit, count = np.datetime_data(dtype)
    if unit not in _SECONDS:
        raise ValueError(f"{name} has the type {dtype}, whose unit has no fixed length")
    return count * _SECONDS[unit]


def _seconds(span: Any) -> Fraction:
    if isinstance(span, str):
        if not (match := _WRITTEN_SPAN.fullmatch(span)):
            raise ValueError(f"window is {span!r}; a span is a number with ms, s, min, h, d or D")
        return Fraction(match[1]) * _SECONDS[{"min": "m", "d": "D"}.get(match[2], match[2])]
    length = (
        span.to_timedelta64() if is_instance(span, "pandas", "Timedelta") else np.timedelta64(span)
    )
    return int(length.astype(INT64)) * _tick("window", length.dtype)


def _one_time(index: int, time: Any) -> Any:
    if time is None or type(time).__name__ in {"NaTType", "NAType"}:
        raise ValueError(f"times[{index}] is {time}; every sample needs a time")
    if hasattr(time, "to_numpy"):  # Those of pandas hold nanoseconds.
        return time.to_numpy()
    if isinstance(time, datetime) and time.utcoffset() is not None:
        return np.datetime64(time.astimezone(UTC).replace(tzinfo=None))
    if isinstance(time, date):
        return np.datetime64(time)
    return np.timedelta64(time) if isinstance(time, timedelta) else time


def _from_objects(times: Array) -> Array:
    """NumPy's own conversion would drop nanoseconds, and take numbers for dates."""
    each = [_one_time(index, time) for index, time in enumerate(times)]
    kinds = [
        (type(plain) if isinstance(plain, np.datetime64 | np.timedelta64) else None, zone is None)
        for plain, zone in zip(each, (getattr(time, "tzinfo", None) for time in times), strict=True)
    ]
    for index, kind in enumerate(kinds):
        if kind != kinds[0]:
            raise ValueError(
                f"times[{index}] is {times[index]!r}, after {times[0]!r}; "
                "all must be of one kind, with a time zone or without"
            )
    return np.array(each)


def _plain(times: Any) -> Array:
    if is_instance(getattr(times, "dtype", None), "pandas", "DatetimeTZDtype"):
        return times.to_numpy(f"M8[{times.dtype.unit}]")  # In UTC.
    times = times.compute() if is_lazy(times) else without_gaps("times", times)
    times = np.asarray(to_host(times))
    if times.dtype.kind == "O" and times.ndim == 1:
        times = _from_objects(times)
    if times.dtype.kind not in "iufmM" or times.dtype.itemsize > 8:
        raise TypeError(
            f"times has the type {times.dtype}; it must hold numbers or dates. "
            "Convert text with pandas.to_datetime, and periods with to_timestamp"
        )
    return times


def _in_ticks(times: Array, span: Any) -> tuple[Array, float]:
    if not has_unit(span):
        raise ValueError(
            f"window is {span!r}, but the times are dates or durations; give it a unit, as in '5s'"
        )
    if (missing := np.flatnonzero(np.isnat(times))).size:
        raise ValueError(f"times[{missing[0]}] is NaT; every sample needs a time")
    if times.dtype.kind == "M" and np.datetime_data(times.dtype)[0] not in _SECONDS:
        times = times.astype("M8[D]")
    ticks = _seconds(span) / _tick("times", times.dtype)
    # Among whole times, all spans between two whole numbers are alike.
    whole = math.floor(ticks)
    return times.astype(INT64), whole if whole == ticks else whole + 0.5


def _as_numbers(times: Array, span: Any) -> tuple[Array, float]:
    if has_unit(span):
        raise ValueError(
            f"window is {span!r}, but the times are plain numbers; give it without a unit"
        )
    length = real("window", span)
    if times.dtype.kind == "u":
        # Only distances matter, so they move down into the range of int64.
        times = (times.astype(np.uint64) ^ np.uint64(1 << 63)).view(INT64)
    times = times.astype(FLOAT64 if times.dtype.kind == "f" else INT64, copy=False)
    return times, int(span) if isinstance(span, numbers.Integral) else length


def ranges_in_time(given: Any, samples: int, span: Any, closed: Closed, trailing: bool) -> Array:
    times = _plain(given)
    if times.shape != (samples,):
        raise ValueError(
            f"times has the shape {times.shape}; it must have one for each of the {samples} samples"
        )
    values, length = (_in_ticks if times.dtype.kind in "mM" else _as_numbers)(times, span)
    if not 0 < length < math.inf:
        raise ValueError(f"window is {span!r}; a span must be finite, and above 0")
    if (falls := values[1:] < values[:-1]).any():
        at = falls.argmax() + 1
        raise ValueError(f"times[{at}] is {times[at]}, after {times[at - 1]}; times must not fall")
    ranges = np.empty((samples, 2), INT64)
    fill = _core.real_time_ranges if values.dtype == FLOAT64 else _core.whole_time_ranges
    fill(np.require(values, requirements=("C", "A")), ranges, length, closed, trailing)
    return ranges
