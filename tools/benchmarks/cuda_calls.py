"""Times calls on CuPy's arrays and PyTorch's tensors, beside those libraries' own functions.

Each time is from the call to the finished result. It needs the package installed, and a GPU.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import clsift
import cupy
import torch
from cupyx.scipy.ndimage import median_filter
from python_calls import median_seconds

QUANTILES = [tenths / 10 for tenths in range(1, 10)]


class Race(NamedTuple):
    job: str
    peer: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    rounds: int = 100
    tolerance: float = 1e-12
    # Clipping may put a value on either side of a bound.
    share_that_agrees: float = 1
    # Given for a job whose rate is of interest.
    samples: int = 0


def quantiles_by_sorting(x: Any) -> Any:
    """`torch.quantile` refuses an array of this size."""
    ordered = torch.sort(x).values
    places = torch.tensor(QUANTILES, dtype=x.dtype, device=x.device) * (x.shape[-1] - 1)
    low = places.long()
    return torch.lerp(ordered[:, low], ordered[:, low + 1], places - low).T


def clipped_mean_by_sorting(x: Any, axis: int) -> Any:
    """Five rounds at 3 sigma. What a round keeps is a run of the sorted row."""
    ordered = torch.sort(x, axis).values
    kept = ordered.isfinite()

    def mean_of(values: Any, taken: Any, count: Any) -> Any:
        return torch.where(taken, values, 0.0).sum(axis, keepdim=True) / count

    for _ in range(5):
        count = kept.sum(axis, keepdim=True)
        first = kept.view(torch.uint8).argmax(axis, keepdim=True)
        low = ordered.gather(axis, first + (count - 1).clamp(min=0) // 2)
        high = ordered.gather(axis, first + count // 2)
        deviations = ordered - (low + high) / 2
        variance = mean_of((deviations - mean_of(deviations, kept, count)).square(), kept, count)
        within = deviations.abs() <= 3 * variance.sqrt()
        kept &= within
    return mean_of(ordered, within, within.sum(axis, keepdim=True)).squeeze(axis)


def clipping_race(name: str, shape: tuple[int, int], axis: int) -> Race:
    """On float32, with 1% outliers and 1% NaN."""
    torch.manual_seed(0)
    x, lots = 100 + torch.randn(shape, device="cuda"), torch.rand(shape, device="cuda")
    x = torch.where(lots < 0.01, x + 50, x).masked_fill_(lots > 0.99, float("nan"))
    return Race(
        f"clipped mean of {name}",
        "PyTorch's sort",
        partial(clsift.sigma_clip, x, axis=axis),
        partial(clipped_mean_by_sorting, x, axis),
        rounds=9,
        tolerance=1e-5,
        share_that_agrees=0.999,
        samples=x.numel(),
    )


def races() -> Iterator[Race]:
    random = cupy.random.default_rng(0)
    for window, shape in (
        (5, (1000,)),
        (5, (100_000,)),
        (209, (1 << 20,)),
        ((5, 5), (512, 512)),
        ((3, 3), (4096, 4096)),
    ):
        x = random.random(shape, cupy.float32)
        theirs = partial(median_filter, x, window)
        for kind, given in (("CuPy", x), ("PyTorch", torch.from_dlpack(x))):
            ours = partial(clsift.sliding_median, given, window)
            yield Race(f"median of {window} on {shape}, from {kind}", "CuPy", ours, theirs)
    rows = torch.from_dlpack(random.random((4096, 4096), cupy.float64))
    # PyTorch's median is the lower of the middle two.
    lower_median = partial(clsift.quantile, rows, 0.5, method="lower")
    yield Race("medians of 4096 rows", "PyTorch", lower_median, lambda: rows.median(-1).values)
    nine = partial(clsift.quantile, rows, QUANTILES)
    yield Race(
        "nine quantiles of them", "PyTorch's sort", nine, partial(quantiles_by_sorting, rows)
    )
    for frames in (10, 25, 100):
        # Frames of whole rows of 1024 pixels.
        yield clipping_race(f"stacks of {frames}", (frames, (1 << 18) // frames * 1024), 0)
    yield clipping_race("rows of 4096", (1 << 16, 4096), 1)


def finished(call: Callable[[], Any]) -> Any:
    result = call()
    cupy.cuda.runtime.deviceSynchronize()
    return result


def first_call(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return cupy.from_dlpack(finished(call)), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the jobs' names")
    only = parser.parse_args().only
    for race in races():
        if not any(part in race.job for part in only):
            continue
        calls = race.ours, race.theirs
        (ours, our_first), (theirs, their_first) = map(first_call, calls)
        share = float(cupy.isclose(ours, theirs, rtol=race.tolerance, atol=0).mean())
        if share < race.share_that_agrees:
            raise SystemExit(f"{race.job}: {1 - share:.3%} of the results differ")
        times = [median_seconds({"": partial(finished, call)}, race.rounds)[""] for call in calls]
        our_time, their_time = (
            f"{each * 1e6:.1f} us"
            + (f", {race.samples / each / 1e9:.3g} G/s" if race.samples else "")
            for each in times
        )
        print(
            f"{race.job}: {our_time}; {race.peer} {their_time}; "
            f"ratio {times[1] / times[0]:.2f}; first, {our_first:.2f} and {their_first:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
