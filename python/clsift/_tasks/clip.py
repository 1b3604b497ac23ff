"""Sigma clipping of each whole row."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from .. import _core
from .._arguments import CenterName, SpreadName
from .._arrays import BOOL, INT64, Array, Dtype, Shape, is_masked, reduced, working_dtype
from .._places import Call, place_of
from . import masks
from .rounding import readable_noting_rounding

# They are the job's roles too.
ClipOutput: TypeAlias = Literal["mean", "median", "std", "count", "low", "high", "mask"]
# The types of those that always have a value. The others have the working type.
OWN_DTYPES: dict[ClipOutput, Dtype] = {"count": INT64, "mask": BOOL}


class Clip(NamedTuple):
    outputs: tuple[ClipOutput, ...]
    sigma_low: float
    sigma_high: float
    rounds: int
    center: CenterName
    spread: SpreadName
    axes: tuple[int, ...]
    keepdims: bool
    variant: str
    device: str

    def job(self) -> _core.Job:
        return _core.clip_job(self)

    def result_shape(self, shape: Shape, output: ClipOutput | None = None) -> Shape:
        """By default, that of the first output."""
        is_mask = (output or self.outputs[0]) == "mask"
        return shape if is_mask else reduced(shape, self.axes, self.keepdims)

    def run(self, x: Array, outs: Sequence[Array] = ()) -> tuple[Array, ...]:
        """`outs` is empty, or has an array or None for each output."""
        if is_masked(x):
            for out in outs:
                masks.refuse_out(out)
            named = zip(self.outputs, self.run(masks.with_nan(x)), strict=True)
            return tuple(
                each if name in OWN_DTYPES else masks.mask_nan(each) for name, each in named
            )
        place = place_of(x, self.device)
        x = readable_noting_rounding(place, x)
        working = working_dtype(place.dtype(x))
        results: dict[str, Array] = {
            name: place.result(
                out,
                self.result_shape(tuple(x.shape), name),
                OWN_DTYPES.get(name, working),
                like=x if name == "mask" else None,
            )
            for name, out in zip(self.outputs, outs or [None] * len(self.outputs), strict=True)
        }
        place.run(Call(self, {"input": x}, results))
        return tuple(results.values())
