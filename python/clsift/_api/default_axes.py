"""Refuses a default axis where the array's shape suggests that the caller meant another."""

from .._arrays import Shape
from .._core import axis_doubt


def check_default_axes(window: Shape, shape: Shape) -> None:
    """The window has a side for each of the last axes."""
    if not (doubt := axis_doubt(window, shape)):
        return
    if len(window) == 1:
        longest = shape.index(max(shape))
        raise ValueError(
            f"{doubt}; name the axis: axis={longest} for the longest, or axis=-1 for the last"
        )
    last = tuple(range(-len(window), 0))
    raise ValueError(
        f"{doubt}; name the axes: axis={tuple(len(shape) + axis - 1 for axis in last)} if channels "
        f"come last, or axis={last} for the last {'two' if len(last) == 2 else 'three'}"
    )
