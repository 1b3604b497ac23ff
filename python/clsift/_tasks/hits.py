"""Lists of hits, whose length is known only once the search has run."""

import math

from .._arrays import INT64, Array, Dtype
from .._places import Call, Place

_LEAST_CAPACITY = 1 << 16
_VALUES_A_HIT = 16


def list_hits(place: Place, call: Call, role: str, width: int, **by_hit: Dtype) -> dict[str, Array]:
    """Return, by role, the list and an array of each type with a value for each of its entries.

    They join the call's own outputs. Too many entries cost a second search.
    """
    size = math.prod(call.inputs["input"].shape)
    capacity = min(size, max(_LEAST_CAPACITY, size // _VALUES_A_HIT))
    while True:
        lists = {role: place.empty((capacity, width), INT64)}
        lists |= {name: place.empty((capacity,), dtype) for name, dtype in by_hit.items()}
        call.outputs.update(lists)
        count = place.run(call)
        if count == capacity:
            return lists
        if count < capacity:
            return {name: place.shortened(each, count) for name, each in lists.items()}
        capacity = count
