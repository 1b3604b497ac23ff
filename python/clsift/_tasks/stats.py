"""A statistic of each whole row."""

from typing import NamedTuple

from .. import _core
from .._arrays import Array, is_masked, without, working_dtype
from .._core import NanRule
from .._places import place_of
from .._places.place import Call
from . import masks
from .doubts import doubt_nans
from .rounding import readable_noting_rounding
from .statistic import Statistic


class Stats(NamedTuple):
    statistic: Statistic
    axis: int
    nan: NanRule | None
    variant: str
    device: str

    def job(self) -> _core.Job:
        nan = self.nan or NanRule.propagate
        return _core.stats_job(self.statistic, self.axis, nan, self.variant)

    def run(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            omitting = self._replace(nan=self.nan or NanRule.omit)
            return masks.mask_nan(omitting.run(masks.with_nan(x)))
        place = place_of(x, self.device)
        x = readable_noting_rounding(place, x)
        shape = self.statistic.first_axis() + without(x.shape, self.axis)
        out = place.result(out, shape, working_dtype(place.dtype(x)))
        place.run(Call(self, (x,), (out,)))
        if self.nan is None:
            doubt_nans(x, out)
        return out
