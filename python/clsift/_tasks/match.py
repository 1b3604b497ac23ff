"""Rows that share values with a query."""

from typing import NamedTuple

import numpy as np

from .. import _core
from .._arguments import OutputName
from .._arrays import INT64, UINT32, Array, Dtype, is_masked, readable_dtype
from .._places import Call, HostPlace, Place, place_of
from .detect import output_dtype


def exactly(name: str, x: Array, dtype: Dtype) -> Array:
    """Convert a NumPy array to integers of this type, refusing a value that would change."""
    readable_dtype(name, x.dtype)
    with np.errstate(invalid="ignore"):
        converted = x.astype(dtype)
    if (changed := x[converted != x]).size:
        limits = np.iinfo(dtype)
        raise ValueError(
            f"{name} holds {changed[0]}; its values must be whole numbers "
            f"from {limits.min} to {limits.max}"
        )
    return converted


def _integers(place: Place, name: str, x: Array, dtype: Dtype) -> Array:
    x = place.bring(name, x)
    if place.dtype(x) != dtype:
        x = place.from_host(exactly(name, place.to_host(x), dtype))
    return place.readable(name, x)


class Match(NamedTuple):
    at_least: int
    output: OutputName
    range: tuple[int, int] | None
    variant: str
    device: str

    def job(self) -> _core.Job:
        return _core.match_job(self)

    def run(self, rows: Array, queries: Array, ranges: Array = None, out: Array = None) -> Array:
        place = place_of(rows, self.device)
        if isinstance(place, HostPlace) and not is_masked(queries):
            place = place_of(queries, self.device)
        inputs = {
            "rows": _integers(place, "rows", rows, UINT32),
            "queries": _integers(place, "queries", queries, UINT32),
        }
        if ranges is not None:
            inputs["ranges"] = _integers(place, "ranges", ranges, INT64)
        out = place.result(out, tuple(inputs["queries"].shape[:-1]), output_dtype(self.output))
        place.run(Call(self, inputs, {"output": out}, indexes_rows=True))
        return out
