"""Times the Python package beside what it wraps, in the same run. Needs the package installed."""

import argparse
import ctypes
import statistics
import time
from collections.abc import Callable, Mapping
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_size_t, c_void_p
from functools import partial

import clsift
import numpy as np

WINDOW = 209


def median_seconds(calls: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Take the calls in turn, so that a change in the machine's speed meets all alike."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds + 1):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def seconds_in_a_row(call: Callable[[], object]) -> float:
    return median_seconds({"": call}, 100)[""]


class CArray(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("dtype", c_int32),
        ("ndim", c_int32),
        ("shape", c_int64 * 8),
        ("strides", c_int64 * 8),
    )


class CFilterOptions(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("window", c_int64),
        ("defaults", c_double * 10),
        ("variant", c_char_p),
    )


def overhead(library_path: str) -> None:
    """A tiny median, beside `clsift_filter` with all its arguments made beforehand."""
    x = np.random.default_rng(0).random(64, np.float32)
    out = np.empty_like(x)
    library, context = ctypes.CDLL(library_path), c_void_p()
    arrays = [CArray(each.ctypes.data, 1, 1, (x.size,), (1,)) for each in (x, out)]
    options = CFilterOptions(ctypes.sizeof(CFilterOptions), 5)
    in_c = partial(library.clsift_filter, context, *map(byref, arrays), byref(options), None)
    in_python = partial(clsift.sliding_median, x, 5)
    expected = in_python()
    if library.clsift_context_create(None, byref(context)) or in_c() or (out != expected).any():
        raise SystemExit("the C call failed")
    # What ctypes itself costs is not the C call's.
    empty = partial(library.clsift_version, *in_c.args)
    python, c = [], []
    for _ in range(200):
        python.append(seconds_in_a_row(in_python))
        c.append(seconds_in_a_row(in_c) - seconds_in_a_row(empty))
    for name, seconds in (("Python", python), ("C", c), ("the difference", np.subtract(python, c))):
        print(f"{name}: {np.median(seconds) * 1e6:.1f} us")


def dask() -> None:
    """1 GiB in chunks of 64 MiB, on threads, beside one direct call."""
    import dask.array as da

    x = np.random.default_rng(0).random(1 << 28, np.float32)
    for name, shape, chunks in (
        ("one signal", (-1,), (1 << 24,)),
        ("1024 signals, cut across", (1024, -1), (1024, 1 << 14)),
        ("1024 signals, each whole", (1024, -1), (64, -1)),
    ):
        whole = x.reshape(shape)
        lazy = clsift.sliding_median(da.from_array(whole, chunks, name=False).persist(), WINDOW)
        direct = partial(clsift.sliding_median, whole, WINDOW)
        if not np.array_equal(direct(), lazy.compute()):
            raise SystemExit("the results differ")
        calls = {"direct": direct, "persist": lazy.persist, "compute": lazy.compute}
        seconds = median_seconds(calls, 5)
        for call, each in seconds.items():
            print(f"{name}, {call}: {each:.3f} s, {each / seconds['direct']:.2f} times direct")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["overhead", "dask"])
    parser.add_argument("--library", default="libclsift.so.1", help="for overhead")
    arguments = parser.parse_args()
    jobs: dict[str, Callable[[], None]] = {
        "overhead": partial(overhead, arguments.library),
        "dask": dask,
    }
    jobs[arguments.job]()


if __name__ == "__main__":
    main()
