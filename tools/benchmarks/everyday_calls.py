"""Times everyday calls on the CPU beside their peers: `auto`, from a host array to a new one.

Each job starts with no tuning file and a cold cache.
Needs clsift, SciPy and Bottleneck.
"""

import argparse
import logging
import time
from collections.abc import Callable, Iterator
from functools import partial
from logging.handlers import BufferingHandler
from typing import Any, NamedTuple

import bottleneck
import clsift
import numpy as np
from numpy.typing import NDArray
from python_calls import median_seconds
from scipy import ndimage

Values = NDArray[Any]


class Job(NamedTuple):
    name: str
    x: Values
    ours: Callable[[Values], Values]
    peer_name: str
    peer: Callable[[Values], Values]


def scipy_median(name: str, x: Values, window: int) -> Job:
    ours = partial(clsift.sliding_median, window=window)
    peer = partial(ndimage.median_filter, size=window)
    return Job(f"{name}, median {window}", x, ours, "SciPy", peer)


def trailing(name: str, x: Values, ours: Callable[..., Values], peer: Any, window: int) -> Job:
    return Job(
        f"{name} {window}",
        x,
        partial(ours, window=window, axis=0, trailing=True, nan="omit"),
        "Bottleneck",
        partial(peer, window=window, min_count=1, axis=0),
    )


def rank_of_each_row(x: Values) -> Values:
    return np.array([ndimage.rank_filter(row, 144, 1801) for row in x])


def median_by_sorting(x: Values) -> Values:
    middle = x.shape[1] // 2
    result: Values = np.sort(x)[:, middle - 1 : middle + 1].mean(axis=1, dtype=np.float32)
    return result


def jobs() -> Iterator[Job]:
    rng = np.random.default_rng(0)
    signal, table = rng.random(1 << 22), rng.random((5000, 500))
    with_gaps = np.where(rng.random(table.shape) < 0.05, np.nan, table)
    median = (clsift.sliding_median, bottleneck.move_median)
    maximum = (partial(clsift.sliding_quantile, q=1), bottleneck.move_max)
    mean = (partial(clsift.sliding_trimmed_mean, trim=0), bottleneck.move_mean)

    for window in (5, 1001, 4001):
        yield scipy_median("2^22 float64", signal, window)
    yield trailing("[5000][500] float64, 5% NaN, trailing median", with_gaps, *median, 20)
    yield trailing("[5000][500] float64, no NaN, trailing median", table, *median, 252)
    yield trailing("2^22 float64, trailing maximum", signal, *maximum, 5001)
    yield trailing("2^22 float64, trailing mean", signal, *mean, 101)
    yield Job(
        "[300][20000] float32, rank 144 of 1801",
        rng.random((300, 20_000), np.float32),
        partial(clsift.sliding_rank_mean, window=1801, first=144, last=144),
        "SciPy, row by row",
        rank_of_each_row,
    )
    for name, rows in (
        ("[65536][256] float32", rng.random((65_536, 256), np.float32)),
        ("[30000][384] int16", rng.integers(-2000, 2000, (30_000, 384), np.int16)),
    ):
        yield Job(f"{name}, median of rows", rows, clsift.median, "NumPy's sort", median_by_sorting)
    for length in (256, 1024):
        rows = rng.random(((1 << 24) // length, length), np.float32)
        yield Job(f"2^24 float32, sort of rows of {length}", rows, clsift.sort, "NumPy", np.sort)


def kernel_of(call: Callable[[], object]) -> str:
    log, handler = logging.getLogger("clsift"), BufferingHandler(capacity=10)
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    call()
    log.setLevel(logging.NOTSET)
    log.removeHandler(handler)
    return handler.buffer[0].getMessage().split("kernel ")[1].split(",")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the jobs' names")
    parser.add_argument("--warm-up", type=float, default=0, help="in seconds")
    arguments = parser.parse_args()
    print("| job | clsift | by | peer | ratio |\n| --- | --- | --- | --- | --- |")
    for job in jobs():
        if not any(part in job.name for part in arguments.only):
            continue
        clsift.configure(device="cpu", cache_dir="", tuning_file="")
        ours, peer = partial(job.ours, job.x), partial(job.peer, job.x)
        np.testing.assert_allclose(ours(), peer(), 1e-9)
        end = time.perf_counter() + arguments.warm_up
        while time.perf_counter() < end:
            ours()
        seconds = median_seconds({"ours": ours, "peer": peer}, 15 if job.x.size > 10**5 else 2000)
        print(
            f"| {job.name} | {seconds['ours'] * 1e3:.3g} ms | `{kernel_of(ours)}` "
            f"| {job.peer_name}: {seconds['peer'] * 1e3:.3g} ms "
            f"| {seconds['peer'] / seconds['ours']:.3g} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
