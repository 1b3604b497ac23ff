"""Times calls on CuPy's arrays and PyTorch's tensors, beside those libraries' own functions.

Each time is from the call to the finished result. It needs the package installed, and a GPU.
"""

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


def quantiles_by_sorting(x: Any) -> Any:
    """`torch.quantile` refuses an array of this size."""
    ordered = torch.sort(x).values
    places = torch.tensor(QUANTILES, dtype=x.dtype, device=x.device) * (x.shape[-1] - 1)
    low = places.long()
    return torch.lerp(ordered[:, low], ordered[:, low + 1], places - low).T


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


def finished(call: Callable[[], Any]) -> Any:
    result = call()
    cupy.cuda.runtime.deviceSynchronize()
    return result


def first_call(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return cupy.from_dlpack(finished(call)), time.perf_counter() - start


def main() -> None:
    for job, peer, *calls in races():
        (ours, our_first), (theirs, their_first) = map(first_call, calls)
        if not cupy.allclose(ours, theirs, rtol=1e-12, atol=0):
            raise SystemExit(f"{job}: the results differ")
        our_time, their_time = (
            median_seconds({"": partial(finished, call)}, 100)[""] for call in calls
        )
        print(
            f"{job}: {our_time * 1e6:.1f} us; {peer} {their_time * 1e6:.1f} us; "
            f"ratio {their_time / our_time:.2f}; first, {our_first:.2f} and {their_first:.2f} s"
        )


if __name__ == "__main__":
    main()
