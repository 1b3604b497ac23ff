"""Lists of hits, whose length is known only once the search has run."""

import math
from collections.abc import Sequence

from .._arrays import INT64, Array, Dtype
from .._places import Place
from .._places.place import Call, Task

_LEAST_CAPACITY = 1 << 16
_VALUES_A_HIT = 16


def list_hits(
    place: Place,
    task: Task,
    inputs: Sequence[Array],
    score_dtype: Dtype | None = None,
    by_row: Sequence[Array] = (),
) -> list[Array]:
    """Return the hits, and their scores if those have a type. Too many cost a second search."""
    size = math.prod(inputs[0].shape)
    capacity = min(size, max(_LEAST_CAPACITY, size // _VALUES_A_HIT))
    while True:
        lists = [place.empty((capacity, 2), INT64)]
        if score_dtype is not None:
            lists.append(place.empty((capacity,), score_dtype))
        count = place.run(Call(task, inputs, (*lists, *by_row), lists_hits=True))
        if count == capacity:
            return lists
        if count < capacity:
            return [place.shortened(each, count) for each in lists]
        capacity = count
