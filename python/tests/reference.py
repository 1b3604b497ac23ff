"""Plain NumPy twins of the operations."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

PADDINGS = {"reflect": "symmetric", "mirror": "reflect", "nearest": "edge", "wrap": "wrap"}
EDGES = [*PADDINGS, "constant", "shrink", "valid", "hold"]


def working_dtype(dtype):
    dtype = np.dtype(dtype)
    return np.dtype("f4" if dtype.itemsize <= 2 or dtype.char == "f" else "f8")


def trimmed_mean(values, trim):
    cut = int(trim * len(values))
    return np.sort(values)[cut : len(values) - cut].mean()


def mad(values):
    return np.median(np.abs(values - np.median(values)))


def of_values(statistic, values, nan="propagate", min_count=1):
    is_nan = np.isnan(values)
    if (is_nan.any() and nan == "propagate") or (~is_nan).sum() < min_count:
        return np.nan
    return statistic(values[~is_nan])


def of_rows(statistic, x, axis, nan):
    return np.apply_along_axis(lambda row: of_values(statistic, row, nan), axis, x.astype("f8"))


def sliding(statistic, x, window, *, axis, before, edge, nan, fill=0, min_count=1, residual=False):
    """`window`, `axis` and `before` are numbers, or one an axis. `window` may be a footprint."""
    cells = True
    if isinstance(window, np.ndarray):
        cells, window = window, window.shape
    sides, axes, befores = (tuple(np.atleast_1d(each)) for each in (window, axis, before))
    padding = np.zeros((x.ndim, 2), int)
    padding[list(axes)] = [(own, side - 1 - own) for side, own in zip(sides, befores, strict=True)]
    x = x.astype("f8")
    if edge in PADDINGS:
        padded = np.pad(x, padding, PADDINGS[edge])
    else:
        padded = np.pad(x, padding, constant_values=fill)
    counted = np.pad(np.ones(x.shape, bool), padding, constant_values=edge != "shrink")
    windows, counted = (sliding_window_view(each, sides, axes) for each in (padded, counted))
    result = np.empty(x.shape)
    for at in np.ndindex(x.shape):
        result[at] = of_values(statistic, windows[at][counted[at] & cells], nan, min_count)
    complete = tuple(slice(low, n - high) for n, (low, high) in zip(x.shape, padding, strict=True))
    if edge == "hold":
        result = np.pad(result[complete], padding, "edge")
    result = x - result if residual else result
    return result[complete] if edge == "valid" else result


def detect(is_hit, axis, output):
    rows = np.moveaxis(is_hit, axis, -1)
    if output == "hits":
        return np.argwhere(rows.reshape(-1, rows.shape[-1]))
    if output == "first":
        return np.where(rows.any(-1), rows.argmax(-1), -1)
    return rows.any(-1) if output == "any" else rows.sum(-1)


def argsort(x, axis, descending):
    if not descending:
        return np.argsort(x, axis, kind="stable")
    return np.argsort(-x if x.dtype.kind == "f" else ~x, axis, kind="stable")


def match(rows, queries, at_least, output, ranges):
    is_hit = np.array([[len(set(row) & set(q)) >= at_least for row in rows] for q in queries])
    numbers = np.arange(len(rows))
    return detect(is_hit & (ranges[:, :1] <= numbers) & (numbers < ranges[:, 1:]), 1, output)


def step_level(x):
    """Of each row along axis 0, for data that is not rounded."""
    return 1.4826 / np.sqrt(2) * np.nanmedian(np.abs(np.diff(x, axis=0)), 0)
