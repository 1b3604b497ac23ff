"""Lists of hits, whose length is known only once the search has run."""

import math
from collections.abc import Sequence

from .._arrays import INT64, Array, Dtype
from .._places import Place
from .._places.place import Call

_LEAST_CAPACITY = 1 << 16
_VALUES_A_HIT = 16


def list_hits(
    place: Place, call: Call, by_hit: Sequence[Dtype] = (), width: int = 2
) -> list[Array]:
    """Return the list, and an array of each type with a value for each of its entries.

    These go before the call's own outputs. Too many entries cost a second search.
    """
    size = math.prod(call.inputs[0].shape)
    capacity = min(size, max(_LEAST_CAPACITY, size // _VALUES_A_HIT))
    while True:
        lists = [place.empty((capacity, width), INT64)]
        lists += [place.empty((capacity,), dtype) for dtype in by_hit]
        count = place.run(call._replace(outputs=(*lists, *call.outputs), lists_hits=True))
        if count == capacity:
            return lists
        if count < capacity:
            return [place.shortened(each, count) for each in lists]
        capacity = count
