"""Sorting each row."""

from typing import NamedTuple

import numpy as np

from .. import _core
from .._arrays import FLOAT32, INT64, Array, Dtype, Shape, is_masked
from .._places import Call, Place, place_of
from . import masks


def _native_dtype(place: Place, x: Array) -> Dtype:
    dtype = place.dtype(x)
    return dtype if dtype.isnative else dtype.newbyteorder("=")


def _narrowed(place: Place, x: Array, dtype: Dtype) -> Array:
    return x if place.dtype(x) == dtype else place.converted(x, dtype)


class Sort(NamedTuple):
    axis: int
    descending: bool
    variant: str
    device: str

    def job(self) -> _core.Job:
        return _core.sort_job(self)

    def result_shape(self, shape: Shape) -> Shape:
        return shape

    def keys(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            x = x.astype(x.dtype.newbyteorder("="), copy=False)
            return np.take_along_axis(x, self.indices(x), self.axis)
        place = place_of(x, self.device)
        dtype = _native_dtype(place, x)
        keys = place.readable("x", x)
        out = place.result(out, keys.shape, dtype, keys)
        if place.dtype(keys) == dtype:
            place.run(Call(self, {"input": keys}, {"output": out}))
        else:
            place.run(Call(self, {"input": keys}, {"output": keys}))
            place.assign(out, place.converted(keys, dtype))
        return out

    def indices(self, x: Array, out: Array = None) -> Array:
        if is_masked(x):
            masks.refuse_out(out)
            # Both sorts are stable, so the second only moves the masked values to the end.
            order = self.indices(np.asarray(x.filled(0)))
            is_gap = np.take_along_axis(np.ma.getmaskarray(x), order, self.axis)
            gaps_last = self._replace(descending=False).indices(is_gap)
            return np.take_along_axis(order, gaps_last, self.axis)
        place = place_of(x, self.device)
        keys = place.readable("x", x)
        out = place.result(out, keys.shape, INT64, keys)
        place.run(Call(self, {"input": keys}, {"indices": out}))
        return out

    def pairs(self, keys: Array, values: Array) -> tuple[Array, Array]:
        if is_masked(keys) or is_masked(values):
            raise TypeError("sort_by_key takes no masked array; use argsort")
        place = place_of(keys, self.device)
        values = place.bring("values", values)
        key_dtype, value_dtype = _native_dtype(place, keys), _native_dtype(place, values)
        keys, values = place.readable("keys", keys), place.readable("values", values)
        # The library moves values of 4 or 8 bytes, and float32 holds all smaller ones.
        if place.dtype(values).itemsize < FLOAT32.itemsize:
            values = place.converted(values, FLOAT32)
        sorted_keys = place.empty(keys.shape, place.dtype(keys), keys)
        sorted_values = place.empty(values.shape, place.dtype(values), values)
        outputs = {"output": sorted_keys, "sorted_values": sorted_values}
        place.run(Call(self, {"input": keys, "values": values}, outputs))
        sorted_values = _narrowed(place, sorted_values, value_dtype)
        return _narrowed(place, sorted_keys, key_dtype), sorted_values
