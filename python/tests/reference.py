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


def along(function, x, axis):
    """Unlike NumPy's own, this keeps the axis of a function that returns one value."""
    return np.apply_along_axis(lambda row: np.atleast_1d(function(row)), axis, x.astype("f8"))


def of_rows(statistic, x, axis, nan):
    return along(lambda row: of_values(statistic, row, nan), x, axis).squeeze(axis)


def sliding(statistic, x, window, *, axis, before, edge, fill, nan, min_count, residual):
    after = window - 1 - before

    def windows_of(row):
        if edge == "shrink":
            return [row[max(i - before, 0) : i + after + 1] for i in range(len(row))]
        if edge == "constant":
            row = np.pad(row, (before, after), constant_values=fill)
        elif edge in PADDINGS:
            row = np.pad(row, (before, after), PADDINGS[edge])
        return sliding_window_view(row, window)

    def of_row(row):
        result = np.array([of_values(statistic, each, nan, min_count) for each in windows_of(row)])
        if edge == "hold":
            result = np.pad(result, (before, after), "edge")
        own = row[before : len(row) - after] if edge == "valid" else row
        return own - result if residual else result

    return along(of_row, x, axis)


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
