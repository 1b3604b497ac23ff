"""Times of every kind, as the numbers that the library compares."""

import math
import numbers
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .._arrays import FLOAT32, FLOAT64, INT64, Array, is_masked
from .._containers.contents import Contents
from .._places import to_host
from .reading import is_astropy_time, read_times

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
_EPOCH = datetime(1970, 1, 1)


class Timeline(NamedTuple):
    values: Array  # Of int64, float32 or float64.
    shown: Any  # As a message gives them.
    missing: Array = None  # Dense; None if none is.
    tick: Fraction | None = None  # For dates and durations, the seconds that 1 stands for.
    unit: Any = None  # For a Quantity.


def _in_fixed_ticks(name: str, times: Array) -> tuple[Array, Fraction]:
    """For NumPy's dates or durations."""
    unit, count = np.datetime_data(times.dtype)
    if unit in _SECONDS:
        return times.astype(INT64), count * _SECONDS[unit]
    if times.dtype.kind == "m":
        raise ValueError(f"{name} has the type {times.dtype}, whose unit has no fixed length")
    return times.astype("M8[D]").astype(INT64), _SECONDS["D"]


def _ticks_of(name: str, time: Any) -> tuple[int, Fraction]:
    """Of a duration, or of a date since 1970. NumPy's own conversions wrap round in silence."""
    if hasattr(time, "to_numpy"):  # Those of pandas hold nanoseconds.
        time = time.to_numpy()
    if isinstance(time, np.datetime64 | np.timedelta64):
        count, tick = _in_fixed_ticks(name, time)
        return int(count), tick
    if isinstance(time, datetime):
        time -= _EPOCH if time.utcoffset() is None else _EPOCH.replace(tzinfo=UTC)
    elif isinstance(time, date):
        time -= _EPOCH.date()
    return time // timedelta(microseconds=1), _SECONDS["us"]


def seconds_in(name: str, duration: Any) -> Fraction:
    count, tick = _ticks_of(name, duration)
    return count * tick


def _kind_of(time: Any) -> str | None:
    """Return None for a missing time."""
    if time is None or time is np.ma.masked or type(time).__name__ == "NAType" or time != time:
        return None
    if isinstance(time, date | np.datetime64):
        return "date" if getattr(time, "tzinfo", None) is None else "date with a time zone"
    if isinstance(time, timedelta | np.timedelta64):
        return "duration"
    return "number" if isinstance(time, numbers.Real) else type(time).__name__


def _wrong_type(name: Any) -> TypeError:
    return TypeError(
        f"times has the type {name}; it must hold numbers or dates. "
        "Convert text with pandas.to_datetime, and periods with to_timestamp"
    )


def _in_one_tick(times: list[Any]) -> tuple[list[int], Fraction]:
    """Count from their middle, in the longest tick that divides them all, so that centuries fit."""
    pairs = [_ticks_of("times", time) for time in times]
    per_second = math.lcm(*{tick.denominator for _, tick in pairs})
    counts = [count * tick.numerator * (per_second // tick.denominator) for count, tick in pairs]
    low, high = min(counts), max(counts)
    step = math.gcd(*(count - low for count in counts)) or 1
    middle = (high - low) // step // 2
    if middle >= np.iinfo(INT64).max:
        first, last = times[counts.index(low)], times[counts.index(high)]
        raise ValueError(f"the times {first} and {last} are too far apart for times this fine")
    return [(count - low) // step - middle for count in counts], Fraction(step, per_second)


def _from_objects(times: Any) -> Timeline:
    kinds = [_kind_of(time) for time in times]
    places = [index for index, kind in enumerate(kinds) if kind is not None]
    kind = kinds[places[0]] if places else "number"
    for index in places:
        if kinds[index] != kind:
            raise ValueError(
                f"times[{index}] is {times[index]!r}, after {times[places[0]]!r}; "
                "all must be of one kind, with a time zone or without"
            )
    present, tick = [times[index] for index in places], None
    if kind in ("date", "date with a time zone", "duration"):
        present, tick = _in_one_tick(present)
    elif kind != "number":
        raise _wrong_type(kind)
    plain = _from_array(np.array(present)).values
    values, missing = np.zeros(len(kinds), plain.dtype), np.ones(len(kinds), bool)
    values[places], missing[places] = plain, False
    return Timeline(values, times, missing, tick)


def _from_array(times: Array) -> Timeline:
    kind = times.dtype.kind
    if kind not in "iufmM" or times.dtype.itemsize > 8:
        raise _wrong_type(times.dtype)
    if kind in "mM":
        values, tick = _in_fixed_ticks("times", times)
        return Timeline(values, times, np.isnat(times), tick)
    if kind == "f":
        values = times.astype(FLOAT32 if times.dtype.itemsize <= 4 else FLOAT64, copy=False)
        return Timeline(values, times, np.isnan(values))
    if kind == "u":
        # Only distances matter, so they move down into the range of int64.
        return Timeline((times.astype(np.uint64) ^ np.uint64(1 << 63)).view(INT64), times)
    return Timeline(times.astype(INT64, copy=False), times)


def _from_astropy_time(times: Any) -> Timeline:
    missing = np.array(times.mask)
    if missing.all():
        return Timeline(np.zeros(len(times), INT64), times, missing, _SECONDS["ns"])
    filled = times.unmasked[np.where(missing, missing.argmin(), np.arange(len(times)))]
    days = 1 if times.format in ("jd", "mjd") else getattr(times.FORMATS[times.format], "unit", 0)
    # Times that came from plain numbers carry their rounding, which counts at a window's bound.
    if days and (type(times)(filled.value, format=times.format, scale=times.scale) == filled).all():
        return Timeline(filled.value, times, missing, Fraction(days) * _SECONDS["D"])
    since = filled - filled[0]
    day = int(_SECONDS["D"] / _SECONDS["ns"])
    if np.abs(since.jd).max() + 1 >= np.iinfo(INT64).max // day:
        return Timeline(since.jd, times, missing, _SECONDS["D"])
    values = since.jd1.astype(INT64) * day + np.rint(since.jd2 * day).astype(INT64)
    return Timeline(values, times, missing, _SECONDS["ns"])


def _from_contents(times: Contents) -> Timeline:
    plain = np.asarray(to_host(times.values))
    line = _from_objects(plain) if plain.dtype.kind == "O" else _from_array(plain)
    if is_masked(times.values):
        mask = np.ma.getmaskarray(times.values).copy()
        line = line._replace(missing=mask if line.missing is None else mask | line.missing)
    return line._replace(unit=times.unit and times.unit.unit)


def timeline_of(given: Any, samples: int, axis: int) -> Timeline:
    times = read_times(given)
    values = times.values
    shape = (len(values),) if isinstance(values, list) else tuple(values.shape)
    if shape != (samples,):
        raise ValueError(
            f"times has the shape {shape}; it must have one for each of the {samples} samples "
            f"along axis {axis}"
        )
    if isinstance(values, list):
        line = _from_objects(values)
    else:
        line = _from_astropy_time(values) if is_astropy_time(values) else _from_contents(times)
    return line if line.missing is not None and line.missing.any() else line._replace(missing=None)
