"""Spans of time, in the unit of the times."""

import math
import numbers
import sys
from datetime import timedelta
from fractions import Fraction
from typing import Any

import numpy as np

from .. import _core
from .._arguments import real
from .._arrays import is_instance, without_gaps
from .._containers.reading import contents_of, is_any
from .timeline import Timeline, seconds_in

_ATTOSECOND = Fraction(1, 10**18)
_ASTROPYS = (("astropy.units", "Quantity"), ("astropy.time", "TimeDelta"))


def has_unit(span: Any) -> bool:
    return type(span) is not int and (
        isinstance(span, str | timedelta | np.timedelta64) or is_any(span, _ASTROPYS)
    )


def _as_written(number: Any) -> float:
    """A float32 of 0.3 stands for 0.3, not for 0.30000001."""
    return float(str(number)) if isinstance(number, np.floating) else real("window", number)


def _in_unit(span: Any, unit: Any) -> float:
    if not span.isscalar:
        raise ValueError(f"window is {span!r}; a span is one number")
    if is_instance(span, "astropy.units", "Quantity"):
        number = without_gaps("window", contents_of("window", span).values)[()]
        span = _as_written(number) * span.unit
    try:
        return float(span.to(unit).value)
    except ValueError:
        raise ValueError(f"window is {span!r}, which is no distance in {unit}") from None


def _seconds(span: Any) -> Fraction:
    if isinstance(span, str):
        try:
            seconds, attoseconds = _core.parse_span(span)
        except ValueError as error:
            raise ValueError(f"window: {error}") from None
        return seconds + attoseconds * _ATTOSECOND
    if not is_any(span, _ASTROPYS):
        return seconds_in("window", span)
    # Its conversion is rounded, and makes 6.000000000000001 s of 0.1 min.
    rounded = _in_unit(span, "s")
    return Fraction(f"{rounded:.15g}" if math.isfinite(rounded) else 0)


def length_on(line: Timeline, span: Any) -> float:
    """Return the span as a distance between the values of `line`."""
    if not has_unit(span):
        if line.tick is not None:
            raise ValueError(
                f"window is {span!r}, but the times are dates or durations; "
                "give it a unit, as in '5s'"
            )
        length = _as_written(span)
        return int(span) if isinstance(span, numbers.Integral) else length
    if line.unit is not None:
        if not is_any(span, _ASTROPYS):
            span = sys.modules["astropy.units"].Quantity(float(_seconds(span)), "s")
        return _in_unit(span, line.unit)
    if line.tick is None:
        raise ValueError(
            f"window is {span!r}, but the times are plain numbers; give it without a unit"
        )
    ticks = _seconds(span) / line.tick
    if line.values.dtype.kind == "f":
        return float(ticks)
    # Among whole times, all spans between two whole numbers are alike.
    whole = math.floor(ticks)
    return whole if whole == ticks else whole + 0.5
