"""Refuses a default axis where the array's shape suggests that the caller meant another."""

from .._arrays import Shape

_COLOUR_CHANNELS = range(2, 5)


def _covers_default_axis(window: int, shape: Shape) -> bool:
    """Tell whether the window is as long as the last axis, while another axis is longer."""
    return window >= shape[-1] and max(shape) > shape[-1] and 0 not in shape


def _check_default_axis(window: int, shape: Shape) -> None:
    if _covers_default_axis(window, shape):
        raise ValueError(
            f"the window of {window} is at least as long as the last axis of x, whose shape is "
            f"{shape}; name the axis: axis={shape.index(max(shape))} for the longest, or axis=-1 "
            "for the last"
        )


def check_default_axes(window: tuple[int, ...], shape: Shape) -> None:
    if len(window) == 1:
        return _check_default_axis(window[0], shape)
    if len(shape) < 3 or 0 in shape:
        return
    if shape[-1] in _COLOUR_CHANNELS and max(shape) > shape[-1]:
        cause = f"x has the shape {shape}, as if its last axis held colours"
    elif any(
        _covers_default_axis(side, (*shape[:-2], length))
        for side, length in zip(window, shape[-2:], strict=True)
    ):
        cause = f"the window of {window} covers one of the last two axes of the shape {shape}"
    else:
        return
    raise ValueError(
        f"{cause}; name the axes: axis=({len(shape) - 3}, {len(shape) - 2}) if channels come last, "
        "or axis=(-2, -1) for the last two"
    )
