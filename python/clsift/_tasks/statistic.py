"""The statistics of filter, stats and outliers."""

from typing import Any, NamedTuple

import numpy as np

from .._arguments import MethodName, TiesName, one_of, positive, real, whole

# For each kind, whether it lies among the values. Else it rests on their differences.
_IS_LEVEL = {
    "median": True,
    "quantile": True,
    "trimmed_mean": True,
    "rank_mean": True,
    "mad": False,
    "biweight": True,
    "own_rank": False,
}


class Statistic(NamedTuple):
    kind: str
    fraction: float = 0.0
    first: int = 0
    last: int = 0
    method: MethodName = "linear"
    # With any, the result has a first axis for them.
    quantiles: tuple[float, ...] = ()
    c: float = 0.0
    steps: int = 0
    ties: TiesName = "average"

    def is_level(self) -> bool:
        return _IS_LEVEL[self.kind]

    def first_axis(self) -> tuple[int, ...]:
        return (len(self.quantiles),) if self.quantiles else ()


MEDIAN = Statistic("median")
MAD = Statistic("mad")
_checked_method, _checked_ties = one_of(MethodName), one_of(TiesName)


def median(method: Any) -> Statistic:
    return Statistic("median", method=_checked_method("method", method))


def quantile(name: str, q: Any, method: Any = "linear") -> Statistic:
    if not 0 <= (fraction := real(name, q)) <= 1:
        raise ValueError(f"{name} is {q}; it must be from 0 to 1")
    return Statistic("quantile", fraction=fraction, method=_checked_method("method", method))


def quantiles(q: Any, method: Any) -> Statistic:
    """For one number, or a sequence of them."""
    if np.ndim(q) == 0:
        return quantile("q", q[()] if isinstance(q, np.ndarray) else q, method)
    if len(q) == 0:
        raise ValueError("q is empty; it must hold a quantile or more")
    fractions = tuple(quantile(f"q[{i}]", each).fraction for i, each in enumerate(q))
    return median(method)._replace(quantiles=fractions)


def trimmed_mean(trim: Any) -> Statistic:
    if not 0 <= (fraction := real("trim", trim)) < 0.5:
        raise ValueError(f"trim is {trim}; it must be at least 0, and under 0.5")
    return Statistic("trimmed_mean", fraction=fraction)


def rank_mean(first: Any, last: Any) -> Statistic:
    return Statistic("rank_mean", first=whole("first", first), last=whole("last", last))


def biweight(name: str, c: Any, steps: Any) -> Statistic:
    if whole("steps", steps) < 1:
        raise ValueError(f"steps is {steps}; it must be 1 or more")
    return Statistic("biweight", c=positive(name, c), steps=int(steps))


def own_rank(ties: Any) -> Statistic:
    return Statistic("own_rank", ties=_checked_ties("ties", ties))
