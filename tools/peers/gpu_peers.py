"""The peers on an NVIDIA GPU, with their data already on it."""

import ctypes
import itertools
import math
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from data import Data
from measurement import Bench, Call, Peer, Timing

Tensor = Any


def median_seconds(call: Call) -> float:
    """Queues the repeats back to back, so that the host's time to launch them stays hidden."""
    import torch

    call()
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(6)]
    for mark in marks:
        call()
        mark.record()
    torch.cuda.synchronize()
    return float(statistics.median(a.elapsed_time(b) for a, b in itertools.pairwise(marks))) / 1e3


def upload(data: Data, bench: Bench, most_values: int | None = None) -> Tensor:
    import torch

    rows = data.rows(bench.folder, most_values)
    return torch.from_numpy(rows.view("int32") if data.is_draws else rows).cuda()


class GpuPeer(Peer):
    def measure(self, bench: Bench) -> Timing:
        rows = upload(self.data, bench, self.most_values)
        return self.timing(median_seconds(self.make_call(rows, *self.parameters)), rows.numel())


def _torchrolling(rows: Tensor, window: int, statistic: str) -> Call:
    import torchrolling

    return lambda: getattr(torchrolling.rolling(rows, window, min_periods=1), statistic)()


def _by_torchrolling(data: Data, window: int, statistic: str) -> tuple[GpuPeer, ...]:
    """It omits NaN, and has kernels of its own for windows up to 4096."""
    peer = GpuPeer("torchrolling", _torchrolling, data, (window, statistic), 2**34 // window)
    return (peer,) if window <= 4096 else ()


def _cupy_median(rows: Tensor, window: int) -> Call:
    import cupy
    from cupyx.scipy import ndimage

    array = cupy.from_dlpack(rows)
    return lambda: ndimage.median_filter(array, size=(1, window))


def _torch_sliding(rows: Tensor, window: int, trim: float | None) -> Call:
    import torch

    def windows() -> Tensor:
        padding = (window // 2, (window - 1) // 2)
        return torch.nn.functional.pad(rows, padding, "reflect").unfold(1, window, 1)

    if trim is None:
        median = torch.nanmedian if rows.isnan().any() else torch.median
        return lambda: median(windows(), dim=2)
    cut = int(trim * window)
    return lambda: windows().sort(dim=2).values[..., cut : window - cut].mean(dim=2)


def sliding(data: Data, window: int, trim: float | None = None) -> tuple[GpuPeer, ...]:
    """Only some medians omit NaN."""
    if data.nan_rate and trim is not None:
        return ()
    fitting = 2**28 // window
    by_torch = GpuPeer("PyTorch `unfold`", _torch_sliding, data, (window, trim), fitting)
    by_cupy = GpuPeer("CuPy `median_filter`", _cupy_median, data, (window,), 4 * fitting)
    suits_cupy = trim is None and window < 256 and not data.nan_rate
    rolling = _by_torchrolling(data, window, "median") if trim is None else ()
    return (by_torch, by_cupy, *rolling) if suits_cupy else (by_torch, *rolling)


def _torch_maximum(rows: Tensor, window: int, has_gaps: bool) -> Call:
    import torch

    def values() -> Tensor:
        return rows.nan_to_num(-math.inf) if has_gaps else rows

    return lambda: torch.nn.functional.max_pool1d(values(), window, 1, window // 2)


def _cupy_maximum(rows: Tensor, window: int) -> Call:
    import cupy
    from cupyx.scipy import ndimage

    array = cupy.from_dlpack(rows)
    return lambda: ndimage.maximum_filter1d(array, window)


def sliding_maxima(data: Data, window: int) -> tuple[GpuPeer, ...]:
    fitting = 2**32 // window
    has_gaps = data.nan_rate > 0
    by_torch = GpuPeer("PyTorch `max_pool1d`", _torch_maximum, data, (window, has_gaps), fitting)
    by_cupy = GpuPeer("CuPy `maximum_filter1d`", _cupy_maximum, data, (window,), fitting)
    rolling = _by_torchrolling(data, window, "max")
    return (by_torch, *rolling) if has_gaps else (by_torch, by_cupy, *rolling)


def _torch_running_mean(rows: Tensor, window: int, has_gaps: bool) -> Call:
    def sums(terms: Tensor) -> Tensor:
        running = terms.cumsum(dim=1)
        return running[:, window:] - running[:, :-window]

    if has_gaps:
        return lambda: sums(rows.nan_to_num()) / sums(~rows.isnan())
    return lambda: sums(rows) / window


def _torch_pooled_mean(rows: Tensor, window: int) -> Call:
    import torch

    return lambda: torch.nn.functional.avg_pool1d(rows, window, 1, window // 2)


def sliding_means(data: Data, window: int) -> tuple[GpuPeer, ...]:
    """The differences of running sums leave out the edges, and lose accuracy along a signal."""
    has_gaps = data.nan_rate > 0
    running = GpuPeer("PyTorch `cumsum`", _torch_running_mean, data, (window, has_gaps))
    pooled = GpuPeer("PyTorch `avg_pool1d`", _torch_pooled_mean, data, (window,), 2**32 // window)
    rolling = _by_torchrolling(data, window, "mean")
    return (running, *rolling) if has_gaps else (running, pooled, *rolling)


def torch_sort(data: Data, stable: bool) -> GpuPeer:
    return GpuPeer("`torch.sort`", lambda rows: lambda: rows.sort(dim=1, stable=stable), data)


def _torch_amax(rows: Tensor) -> Call:
    return lambda: rows.amax(dim=1)


def torch_amax(data: Data) -> GpuPeer:
    return GpuPeer("`torch.amax`", _torch_amax, data)


def _torch_median(rows: Tensor) -> Call:
    # Without `dim`, PyTorch spreads one row over the whole GPU.
    return lambda: rows.median() if len(rows) == 1 else rows.median(dim=1)


def torch_median(data: Data) -> GpuPeer:
    return GpuPeer("`torch.median`", _torch_median, data)


@dataclass(frozen=True)
class MatrixProduct:
    """Rows and queries as vectors of 0 and 1, whose products count the values in common."""

    rows: Data
    queries: Data

    def prepare(self, bench: Bench) -> None:
        self.measure(bench)

    def measure(self, bench: Bench) -> Timing:
        import torch

        def as_vectors(data: Data) -> Tensor:
            return torch.nn.functional.one_hot(upload(data, bench).long(), 64).sum(dim=1).half()

        rows, queries = as_vectors(self.rows), as_vectors(self.queries)
        count = torch.compile(lambda batch: (batch @ rows.T >= 3).sum(dim=1))
        seconds = median_seconds(lambda: [count(batch) for batch in queries.split(8192)])
        return Timing("PyTorch matrix product, compiled", seconds, len(rows) * len(queries))


@dataclass(frozen=True)
class CubLibrary:
    """cub_sort.cu, as a shared library."""

    def path(self, bench: Bench) -> Path:
        return bench.folder / "libcub_sort.so"

    def prepare(self, bench: Bench) -> None:
        source = Path(__file__).with_name("cub_sort.cu")
        flags = ["-O3", "-std=c++17", "-arch=native", "-shared", "-Xcompiler", "-fPIC"]
        subprocess.run(["nvcc", *flags, source, "-o", self.path(bench)], check=True)


@dataclass(frozen=True)
class CubSort:
    """By whichever of its sorts suits the rows."""

    data: Data
    with_values: bool = False
    needs = CubLibrary()

    def measure(self, bench: Bench) -> Timing:
        import torch

        def address(tensor: Tensor) -> ctypes.c_void_p:
            return ctypes.c_void_p(tensor.data_ptr())

        library = ctypes.CDLL(str(self.needs.path(bench)))
        keys = upload(self.data, bench)
        count = keys.numel()
        tensors = [keys, torch.empty_like(keys)]
        if self.with_values:
            tensors += [torch.zeros_like(keys, dtype=torch.int32) for _ in range(2)]
        arguments: list[object] = [*map(address, tensors), *[None] * (4 - len(tensors)), len(keys)]

        if keys.shape[1] == 256:
            name, function = "CUB `WarpMergeSort`", library.warp_merge_sort
        else:
            name, function = "CUB `DeviceSegmentedSort`", library.segmented_sort
            if len(keys) == 1:
                name, function = "CUB `DeviceRadixSort`", library.radix_sort
            starts = torch.arange(0, count + 1, keys.shape[1], dtype=torch.int32, device="cuda")
            size = ctypes.c_size_t()
            arguments += [count, address(starts)]
            function(*arguments, None, ctypes.byref(size))
            scratch = torch.empty(size.value, dtype=torch.uint8, device="cuda")
            arguments += [address(scratch), ctypes.byref(size)]

        seconds = median_seconds(lambda: function(*arguments))
        if not torch.equal(tensors[1], keys.sort(dim=1).values):
            raise RuntimeError(f"{name} did not sort")
        return Timing(name, seconds, count)
