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
    raise ValueError(
        f"{doubt}; name the axes: axis=({len(shape) - 3}, {len(shape) - 2}) if channels come last, "
        "or axis=(-2, -1) for the last two"
    )
