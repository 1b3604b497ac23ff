"""Times calls with default options beside their peers, from the first call on. Inputs change from
call to call, and no cache is kept. Needs clsift, SciPy, Bottleneck, OpenCV and Matplotlib.
"""

import argparse
import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import clsift
import numpy as np
from python_calls import median_seconds

Function = Callable[[Any], object]
Job = tuple[str, tuple[int, ...], str, Function, str, Function]

WINDOW = 101
SCRIPTS = {
    "clsift": ("import clsift", "clsift.sliding_median(x, w)"),
    "SciPy": ("from scipy import ndimage", "ndimage.median_filter(x, w)"),
    "Bottleneck": ("import bottleneck", "bottleneck.move_median(x, w)"),
}


def seconds_of(functions: Mapping[str, Function], shape: tuple[int, ...], dtype: str) -> Any:
    size = int(np.prod(shape))
    rng = np.random.default_rng(0)
    count = int(np.clip(10**6 // size, 1, 200))
    inputs = [rng.random(shape, np.dtype(dtype)) for _ in range(count)]

    def on_all(function: Function) -> None:
        for x in inputs:
            function(x)

    calls = {name: partial(on_all, function) for name, function in functions.items()}
    times = median_seconds(calls, 3 if size > 10**7 else 9)
    return {name: seconds / len(inputs) for name, seconds in times.items()}


def jobs() -> Iterator[Job]:
    import bottleneck
    import cv2
    from scipy import ndimage

    def median(window: int | tuple[int, int]) -> Function:
        return lambda x: clsift.sliding_median(x, window)

    scipy_9, scipy_209 = (partial(ndimage.median_filter, size=size) for size in (9, 209))
    moving = partial(bottleneck.move_median, window=49)
    blur_3, blur_5 = (partial(cv2.medianBlur, ksize=side) for side in (3, 5))
    yield "median of 9", (100,), "float64", median(9), "SciPy", scipy_9
    yield "median of 49", (4000,), "float64", median(49), "Bottleneck", moving
    for length in (1000, 100_000):
        yield "one row's median", (length,), "float64", clsift.median, "NumPy", np.median
    yield "3x3", (64, 64), "float32", median((3, 3)), "OpenCV", blur_3
    yield "5x5", (512, 512), "float32", median((5, 5)), "OpenCV", blur_5
    yield "median of 209", (1 << 22,), "float32", median(209), "SciPy", scipy_209


def script_seconds(name: str, size: int) -> tuple[float, float]:
    """Return the time of a whole script, and of its one call."""
    imports, call = SCRIPTS[name]
    script = (
        f"import time, numpy; {imports}; x, w = numpy.random.default_rng(0).random({size}), "
        f"{min(WINDOW, size - 1)}; start = time.perf_counter(); {call}; "
        "print(time.perf_counter() - start)"
    )
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", script])
    return time.perf_counter() - start, float(printed)


def peers() -> None:
    for name, shape, dtype, ours, peer_name, peer in jobs():
        times = seconds_of({"ours": ours, "peer": peer}, shape, dtype)
        print(
            f"| {name}, {'x'.join(map(str, shape))} {dtype} | {times['ours'] * 1e6:.1f} µs "
            f"| {peer_name}: {times['peer'] * 1e6:.1f} µs | {times['peer'] / times['ours']:.2g} |"
        )
    runs = [[script_seconds(name, 10**6)[0] for name in ("clsift", "SciPy")] for _ in range(7)]
    ours_whole, scipy_whole = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"| a whole script | {ours_whole:.3g} s | SciPy: {scipy_whole:.3g} s |")


def chart(path: str) -> None:
    import bottleneck
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter
    from scipy import ndimage

    sizes = [10**power for power in range(1, 9)]
    first, later = [], []
    for size in sizes:
        window, runs = min(WINDOW, size - 1), range(1 if size > 10**6 else 3)
        first.append(
            {n: statistics.median(script_seconds(n, size)[1] for _ in runs) for n in SCRIPTS}
        )
        functions: dict[str, Function] = {
            "clsift": partial(clsift.sliding_median, window=window),
            "SciPy": partial(ndimage.median_filter, size=window),
            "Bottleneck": partial(bottleneck.move_median, window=window),
        }
        later.append(seconds_of(functions, (size,), "float64"))
        print(size, first[-1], later[-1], flush=True)

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for times, call, style in ((first, "first call", "o--"), (later, "later calls", "o-")):
        fastest = [min(each["SciPy"], each["Bottleneck"]) for each in times]
        axes.loglog(
            sizes,
            [each["clsift"] for each in times],
            style,
            color="#0072b2",
            label=f"clsift, {call}",
        )
        axes.loglog(sizes, fastest, style, color="#d55e00", label=f"fastest peer, {call}")
    axes.set(
        xlabel="float64 values", ylabel="time of one call", title=f"A sliding median of {WINDOW}"
    )
    axes.yaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.grid(color="#e2e2e2")
    axes.legend()
    figure.savefig(path)


def devices(warm_up: float) -> None:
    """Compare the default with the built-in device and the GPU, all warm."""
    calls: dict[str, Callable[..., object]] = {
        "median of 209": partial(clsift.sliding_median, window=209),
        "trimmed mean of 208": partial(clsift.sliding_trimmed_mean, window=208, trim=0.25),
    }
    large = np.random.default_rng(0).random(10**8, "float32")
    for (name, call), power in itertools.product(calls.items(), range(8, 1, -1)):
        end = time.perf_counter() + (warm_up if power == 8 else 0)
        while time.perf_counter() < end:
            call(large)
        named = {device: partial(call, device=device) for device in ("builtin", "gpu")}
        times = seconds_of({"default": call, **named}, (10**power,), "float32")
        ratio = times["default"] / min(times["builtin"], times["gpu"])
        cells = " | ".join(f"{device} {seconds * 1e3:.3g} ms" for device, seconds in times.items())
        print(f"| {name} | 10^{power} | {cells} | {ratio:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("peers", "chart", "devices"))
    parser.add_argument("--chart", default="one-call.png", help="where the chart goes")
    parser.add_argument("--warm-up", type=float, default=14, help="of `devices`, in seconds")
    arguments = parser.parse_args()
    clsift.configure(cache_dir="", tuning_file="")
    if arguments.table == "peers":
        peers()
    elif arguments.table == "chart":
        chart(arguments.chart)
    else:
        devices(arguments.warm_up)


if __name__ == "__main__":
    main()
