"""Times the Hampel filter, windows in time and several quantiles on the CPU, beside their peers.

Calls run on PoCL, as a script makes them, and each peer has one thread. A slow peer gets only the
start of the signal. Needs clsift, DuckDB, hampel, pandas, Polars and wotan.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import clsift
import numpy as np
from everyday_calls import Values, kernel_of
from numpy.lib.stride_tricks import sliding_window_view
from python_calls import median_seconds

SAMPLES = 1 << 22
SIGMAS = 3 * 1.4826
# It takes a number of samples, prepares its own form of them, and gives the call to be timed.
Peer = Callable[[int], Callable[[], Any]]


class Job(NamedTuple):
    name: str
    ours: Peer
    peers: dict[str, tuple[Peer, int]]
    # The outputs at each end, where the peers have other rules; None where they differ throughout.
    margin: int | None = 0


def hampel_by_numpy(x: Values, window: int) -> Values:
    windows = sliding_window_view(np.pad(x, window // 2), window)
    median = np.median(windows, 1)
    mad = np.median(np.abs(windows - median[:, None]), 1)
    return np.where(np.abs(x - median) > SIGMAS * mad, median, x)


def hampel_by_duckdb(x: Values, window: int) -> Callable[[], Values]:
    database = import_module("duckdb").connect(config={"threads": 1})
    database.register("given", import_module("pandas").DataFrame({"x": x}))
    database.sql("create table signal as select * from given")
    query = f"""
        select case when abs(x - median(x) over w) > {SIGMAS} * mad(x) over w
            then median(x) over w else x end as cleaned from signal
        window w as (rows between {window // 2} preceding and {window // 2} following)"""
    return lambda: database.sql(query).fetchnumpy()["cleaned"]


def hampel_by_polars(x: Values, window: int) -> Callable[[], Values]:
    pl = import_module("polars")
    frame, own = pl.DataFrame({"x": x}).with_row_index(), pl.col("x")
    windows = frame.rolling("index", period=f"{window}i", offset=f"{-(window // 2) - 1}i")

    def call() -> Values:
        found = windows.agg(median=own.median(), mad=(own - own.median()).abs().median())
        median = found["median"].to_numpy()
        return np.where(np.abs(x - median) > SIGMAS * found["mad"].to_numpy(), median, x)

    return call


def hampel_job(x: Values, window: int) -> Job:
    package = import_module("hampel").hampel
    few = 1 << 20 if window < 30 else 1 << 17
    peers: dict[str, tuple[Peer, int]] = {
        "hampel": (lambda n: lambda: package(x[:n], window, 3.0).filtered_data, 1 << 14),
        "DuckDB": (lambda n: hampel_by_duckdb(x[:n], window), few),
        "Polars": (lambda n: hampel_by_polars(x[:n], window), few),
        "NumPy": (lambda n: partial(hampel_by_numpy, x[:n], window), few),
    }
    return Job(
        f"Hampel, window {window}", lambda n: partial(clsift.hampel, x[:n], window), peers, window
    )


def median_job(x: Values, times: Values, seconds: int) -> Job:
    pd, pl, span = import_module("pandas"), import_module("polars"), f"{seconds}s"
    stamps = (times * 1e9).astype("M8[ns]")

    def by_polars(n: int) -> Callable[[], Any]:
        frame = pl.DataFrame({"t": stamps[:n], "x": x[:n]}).set_sorted("t")
        return lambda: frame.select(pl.col("x").rolling_median_by("t", span))["x"]

    def ours(n: int) -> Callable[[], Any]:
        return partial(clsift.sliding_median, pd.Series(x[:n], stamps[:n]), span, trailing=True)

    peers: dict[str, tuple[Peer, int]] = {
        "pandas": (lambda n: pd.Series(x[:n], stamps[:n]).rolling(span).median, 1 << 20),
        "Polars": (by_polars, 1 << 20),
    }
    return Job(f"median by time, about {seconds} samples", ours, peers)


def trimmed_mean_job(x: Values, times: Values) -> Job:
    flatten = import_module("wotan").flatten
    options = {
        "window_length": 200,
        "method": "trim_mean",
        "break_tolerance": 0,
        "return_trend": True,
    }
    return Job(
        "trimmed mean by time, about 200 samples",
        lambda n: partial(
            clsift.sliding_trimmed_mean, x[:n], 200, 0.1, times=times[:n], closed="left"
        ),
        {"wotan": (lambda n: lambda: flatten(times[:n], x[:n], **options)[1], 1 << 17)},
        400,
    )


def quantiles_job(x: Values, window: int) -> Job:
    def by(q: float | list[float]) -> Peer:
        return lambda n: partial(clsift.sliding_quantile, x[:n], window, q, variant="general")

    peers = {"clsift, one quantile": (by(0.5), SAMPLES)}
    return Job(f"three quantiles on `general`, window {window}", by([0.25, 0.5, 0.75]), peers, None)


def jobs() -> Iterator[Job]:
    rng = np.random.default_rng(0)
    x, times = 100 + rng.standard_t(3, SAMPLES), np.cumsum(rng.exponential(size=SAMPLES))
    yield from (hampel_job(x, window) for window in (7, 201))
    yield from (median_job(x, times, seconds) for seconds in (200, 20_000))
    yield trimmed_mean_job(x, times)
    yield from (quantiles_job(x, window) for window in (209, 4001))


def nanoseconds_a_sample(job: Job) -> dict[str, float]:
    counts, calls = {"clsift": SAMPLES}, {"clsift": job.ours(SAMPLES)}
    for name, (peer, count) in job.peers.items():
        counts[name], calls[name] = count, peer(count)
        if job.margin is not None:
            inner = slice(job.margin, count - job.margin)
            ours, theirs = np.asarray(job.ours(count)()), np.asarray(calls[name]())
            # A peer in float32 may put a sample on the other side of its threshold.
            assert np.isclose(ours, theirs, 1e-6)[inner].mean() > 0.999, name
    return {
        name: 1e9 * seconds / counts[name] for name, seconds in median_seconds(calls, 5).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the jobs' names")
    parser.add_argument("--warm-up", type=float, default=10, help="in seconds")
    arguments = parser.parse_args()
    os.environ.update(POLARS_MAX_THREADS="1", NUMBA_NUM_THREADS="1")
    print("| job | clsift | by | peers | ratio |\n| --- | --- | --- | --- | --- |")
    for job in jobs():
        if not any(part in job.name for part in arguments.only):
            continue
        clsift.configure(device="portable", cache_dir="", tuning_file="")
        ours = job.ours(SAMPLES)
        end = time.perf_counter() + arguments.warm_up
        while time.perf_counter() < end:
            ours()
        peers = nanoseconds_a_sample(job)
        own = peers.pop("clsift")
        listed = "; ".join(f"{name} {float(f'{each:.3g}'):,g}" for name, each in peers.items())
        ratio = min(peers.values()) / own
        print(
            f"| {job.name} | {own:.3g} | `{kernel_of(ours)}` | {listed} | {ratio:.3g} |", flush=True
        )


if __name__ == "__main__":
    main()
