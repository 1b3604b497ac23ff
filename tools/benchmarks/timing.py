"""The timer, and the ways to give a call all the cores."""

import contextlib
import itertools
import math
import multiprocessing
import os
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from data import Array
from model import Call

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_inherited_calls: list[Call] = []


def seconds_of_one(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def median_of(measure: Callable[[], float], budget: float = 0.15) -> float:
    """Repeat a measurement until `budget` seconds have passed, and 9 times unless it is slow."""
    start, times = time.perf_counter(), [measure()]
    while (spent := time.perf_counter() - start) < budget or (len(times) < 9 and spent < 0.7):
        times.append(measure())
    return statistics.median(times)


def seconds(prepare: Callable[[Array], Call], x: Array) -> float:
    """Time calls on `x`. A small input is shuffled for each, since a processor learns its order."""
    random = np.random.default_rng(0)
    others = (random.permuted(x, axis=-1) for _ in range(min(2**17 // x.size, 50)))
    calls = [prepare(each) for each in (x, *others)]
    return median_of(lambda: sum(map(seconds_of_one, calls))) / len(calls)


def _run_inherited(index: int) -> None:
    _inherited_calls[index]()


@contextlib.contextmanager
def _together(calls: Sequence[Call], pool: str) -> Iterator[Call]:
    if pool == "threads":
        with ThreadPoolExecutor(len(calls)) as threads:
            yield lambda: list(threads.map(lambda call: call(), calls))
    else:
        _inherited_calls[:] = calls
        with multiprocessing.get_context("fork").Pool(len(calls)) as processes:
            yield lambda: processes.map_async(_run_inherited, range(len(calls)), 1).get(60)


def seconds_together(calls: Sequence[Call], pool: str) -> float:
    """Time the calls side by side. Starting the pool and joining the results are not timed."""
    with _together(calls, pool) as call:
        first = seconds_of_one(call)
        return min(first, median_of(lambda: seconds_of_one(call)) if first < 0.5 else math.inf)


def upload(x: Array) -> Any:
    import torch

    return torch.from_numpy(x.view("int32") if x.dtype == "uint32" else x).cuda()


def gpu_seconds(call: Call, values: int) -> float:
    """Queue the repeats back to back, so that the host's time to launch them stays hidden."""
    import torch

    call()
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(4 if values > 2**20 else 20)]
    for mark in marks:
        call()
        mark.record()
    torch.cuda.synchronize()
    return float(statistics.median(a.elapsed_time(b) for a, b in itertools.pairwise(marks))) / 1e3
