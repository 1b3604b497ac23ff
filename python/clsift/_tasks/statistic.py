"""The statistics of filter, stats and outliers."""

from typing import Any, NamedTuple

from .._arguments import choice, real, whole
from .._core import NanRule, StatisticKind


class Statistic(NamedTuple):
    kind: StatisticKind
    fraction: float = 0.0
    first: int = 0
    last: int = 0


MEDIAN = Statistic(StatisticKind.median)
MAD = Statistic(StatisticKind.mad)


def quantile(name: str, q: Any) -> Statistic:
    if not 0 <= (fraction := real(name, q)) <= 1:
        raise ValueError(f"{name} is {q}; it must be from 0 to 1")
    return Statistic(StatisticKind.quantile, fraction)


def trimmed_mean(trim: Any) -> Statistic:
    if not 0 <= (fraction := real("trim", trim)) < 0.5:
        raise ValueError(f"trim is {trim}; it must be at least 0, and under 0.5")
    return Statistic(StatisticKind.trimmed_mean, fraction)


def rank_mean(first: Any, last: Any) -> Statistic:
    return Statistic(StatisticKind.rank_mean, 0.0, whole("first", first), whole("last", last))


def nan_rule(nan: Any) -> NanRule | None:
    """None leaves it to the array: a masked one omits."""
    return None if nan is None else choice("nan", nan, NanRule)
