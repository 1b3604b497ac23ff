"""Times sigma clipping, quantiles of rows, the biweight and own ranks on a CPU, beside their peers.

Calls have default options, and peers may use every core. The data is float32 with 1% outliers and
1% NaN, unless a job's name says otherwise. Rates are in millions of samples a second. Needs clsift
and the packages of tools/peers/requirements.txt.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import clsift
import numpy as np
from clsift.compat import numpy as drop_ins
from everyday_calls import Values, kernel_of
from python_calls import median_seconds

QUARTILES = [0.25, 0.5, 0.75]
DECILES = [tenths / 10 for tenths in range(1, 10)]
BLOCK = 60


class Contender(NamedTuple):
    call: Callable[[Any], Any]
    # Makes its own form of the data, which is not timed.
    prepare: Callable[[Values], Any] = np.asarray
    # Turns its result for some data into clsift's, which is not timed either.
    read: Callable[[Any, Values], Values] = lambda result, _: np.asarray(result)
    # A slow one gets only one part in so many of the data.
    parts: int = 1


class Job(NamedTuple):
    name: str
    shape: tuple[int, ...]
    # Along which the data may be cut short.
    long_axis: int
    ours: Contender
    peers: dict[str, Contender]
    dtype: str = "float32"
    share_of_nan: float = 0.01
    # Clipping may put a value on either side of a bound, and peers have other rules at the ends.
    share_that_agrees: float = 1


def data_of(job: Job, parts: int) -> Values:
    shape = list(job.shape)
    shape[job.long_axis] //= parts
    rng = np.random.default_rng(0)
    x: Values = 100 + rng.standard_normal(shape, np.dtype(job.dtype))
    lots = rng.random(shape, np.float32)
    x[lots < 0.01] += 50
    x[lots > 1 - job.share_of_nan] = np.nan
    return x


def start_of(x: Values, axis: int, parts: int) -> Values:
    return np.ascontiguousarray(np.split(x, [x.shape[axis] // parts], axis)[0])


def quantiles_of_sorted(ordered: Values, q: list[float]) -> Values:
    """Index rows that have their NaNs last."""
    last = np.count_nonzero(ordered == ordered, axis=1)[:, None] - 1
    places = last * np.array(q)
    below = places.astype(np.intp)
    low, high = (np.take_along_axis(ordered, at, 1) for at in (below, np.minimum(below + 1, last)))
    return np.transpose(low + (high - low) * (places - below))


def clip_job(name: str, shape: tuple[int, int], axis: int) -> Job:
    combine = import_module("reducers").sigclip_combine
    clip = import_module("astropy.stats").sigma_clip
    peers = {
        # It takes only stacks, and by default measures the deviation from the median.
        "reducers": Contender(
            partial(combine, combine="mean", clip_cen="mean"),
            prepare=lambda x: np.ascontiguousarray(np.moveaxis(x, axis, 0)),
            parts=2,
        ),
        "astropy": Contender(lambda x: np.nanmean(clip(x, axis=axis, masked=False), axis), parts=4),
    }
    ours = Contender(partial(clsift.sigma_clip, axis=axis))
    return Job(f"clipped mean of {name}", shape, 1 - axis, ours, peers, share_that_agrees=0.99)


def stack_jobs(shape: tuple[int, int, int]) -> Iterator[Job]:
    modules = {name: import_module(name) for name in ("reducers", "numbagg")}
    where = "down " + "".join(f"[{length}]" for length in shape)
    yield Job(
        f"nanmedian {where}",
        shape,
        1,
        Contender(partial(drop_ins.nanmedian, axis=0)),
        {name: Contender(partial(each.nanmedian, axis=0)) for name, each in modules.items()},
    )

    def quartiles(function: Callable[..., Any]) -> Contender:
        return Contender(lambda x: function(x, QUARTILES, axis=0))

    yield Job(
        f"three nanquantiles {where}",
        shape,
        1,
        quartiles(drop_ins.nanquantile),
        {name: quartiles(each.nanquantile) for name, each in modules.items()},
    )


def deciles_job() -> Job:
    peer = Contender(np.sort, read=lambda ordered, _: quantiles_of_sorted(ordered, DECILES))
    ours = Contender(partial(clsift.quantile, q=DECILES, nan="omit"))
    name = "nine quantiles of each row of 4096x4096 float64"
    return Job(name, (4096, 4096), 0, ours, {"numpy.sort": peer}, "float64")


def blocks_job(has_nan: bool) -> Job:
    def with_ranges(x: Values) -> tuple[Values, Values]:
        starts = np.arange(0, x.size, BLOCK)
        return x.ravel(), np.stack([starts, starts + BLOCK], 1)

    def by_ranges(given: tuple[Values, Values]) -> Any:
        return clsift.sliding_median(given[0], None, ranges=given[1], nan="omit")

    def by_sorting(x: Values) -> Any:
        ordered = np.sort(x)
        if has_nan:
            return quantiles_of_sorted(ordered, [0.5])[0]
        return (ordered[:, BLOCK // 2 - 1] + ordered[:, BLOCK // 2]) / 2

    return Job(
        f"medians of blocks of {BLOCK} as ranges{'' if has_nan else ', no NaN'}",
        (1 << 18, BLOCK),
        0,
        Contender(by_ranges, with_ranges),
        {"sort, then index": Contender(by_sorting)},
        share_of_nan=0.01 * has_nan,
    )


def biweight_job(span: int) -> Job:
    flatten = import_module("wotan").flatten

    def with_times(x: Values) -> tuple[Values, Values]:
        return np.cumsum(np.random.default_rng(1).exponential(size=x.size)), x

    def ours(given: tuple[Values, Values]) -> Any:
        times, x = given
        return clsift.sliding_biweight(
            x, span, c=5, steps=100, times=times, closed="left", nan="omit"
        )

    def by_wotan(given: tuple[Values, Values]) -> Any:
        return flatten(*given, window_length=span, break_tolerance=0, return_trend=True)[1]

    return Job(
        f"biweight by time, about {span} samples",
        (1 << 20,),
        0,
        Contender(ours, with_times),
        {"wotan": Contender(by_wotan, with_times, parts=1 if span < 100 else 8)},
        # wotan gives no trend at a NaN.
        share_that_agrees=0.98,
    )


def rank_job(window: int) -> Job:
    bn, pd, pl = map(import_module, ("bottleneck", "pandas", "polars"))

    def from_1(scaled: Values, x: Values) -> Values:
        counts = bn.move_sum(np.isfinite(x).astype(float), window, 1)
        return np.asarray((scaled + 1) / 2 * (counts - 1) + 1)

    peers = {
        "Polars": Contender(
            lambda series: series.rolling_rank(window, min_samples=1),
            partial(pl.Series, nan_to_null=True),
            parts=4,
        ),
        "pandas": Contender(lambda series: series.rolling(window, 1).rank(), pd.Series, parts=4),
    }
    # It reads each whole window, so a long one takes minutes.
    if window <= 1000:
        move_rank = partial(bn.move_rank, window=window, min_count=1)
        peers["Bottleneck"] = Contender(move_rank, read=from_1, parts=4)
    ours = Contender(partial(clsift.sliding_rank, window=window, trailing=True, nan="omit"))
    return Job(f"own rank, window {window}", (1 << 22,), 0, ours, peers)


def jobs() -> Iterator[Job]:
    for frames in (10, 25, 100):
        yield clip_job(f"stacks of {frames}", (frames, (1 << 25) // frames), 0)
    yield clip_job("rows of 4096", (8192, 4096), 1)
    yield from stack_jobs((100, 512, 1024))
    yield from stack_jobs((3650, 90, 180))
    yield deciles_job()
    yield from map(blocks_job, (True, False))
    yield from map(biweight_job, (25, 500))
    yield from map(rank_job, (20, 240, 100_000))


def call_on(contender: Contender, x: Values) -> Callable[[], Any]:
    return partial(contender.call, contender.prepare(x))


def rates(job: Job, x: Values, rounds: int) -> dict[str, float]:
    """Check each peer's result, which also compiles it, and time them all."""
    sizes, calls = {"clsift": x.size}, {"clsift": call_on(job.ours, x)}
    for name, peer in job.peers.items():
        part = start_of(x, job.long_axis, peer.parts)
        sizes[name], calls[name] = part.size, call_on(peer, part)
        ours, theirs = call_on(job.ours, part)(), peer.read(calls[name](), part)
        share = np.isclose(ours, theirs, rtol=1e-5, equal_nan=True).mean()
        if ours.shape != theirs.shape or share < job.share_that_agrees:
            raise SystemExit(f"{job.name}: {1 - share:.3%} of the results differ from {name}'s")
    seconds = median_seconds(calls, rounds)
    return {name: sizes[name] / seconds[name] / 1e6 for name in calls}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the jobs' names")
    parser.add_argument("--warm-up", type=float, default=0, help="in seconds")
    parser.add_argument("--rounds", type=int, default=5, help="of which the median is taken")
    parser.add_argument("--shrink", type=int, default=1, help="divides the data's size")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "Input data contains invalid values")  # astropy's, of NaN.
    print("| job | clsift | by | peers | ratios |\n| --- | --- | --- | --- | --- |")
    for job in jobs():
        if not any(part in job.name for part in arguments.only):
            continue
        clsift.configure(cache_dir="", tuning_file="")
        x = data_of(job, arguments.shrink)
        ours = call_on(job.ours, x)
        end = time.perf_counter() + arguments.warm_up
        while time.perf_counter() < end:
            ours()
        peers = rates(job, x, arguments.rounds)
        own = peers.pop("clsift")
        listed = "; ".join(f"{name} {rate:.3g}" for name, rate in peers.items())
        ratios = "; ".join(f"{own / rate:.3g}" for rate in peers.values())
        print(f"| {job.name} | {own:.4g} | `{kernel_of(ours)}` | {listed} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
