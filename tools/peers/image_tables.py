"""The jobs and the targets of filter2d and filter3d, with their peers."""

from dataclasses import replace

from cpu_peers import CpuPeer
from data import Array, Data
from gpu_peers import GpuPeer, Tensor
from measurement import Call, Contender, Row, Table
from ours import ColdCompile, Job

SIDE = 4096
IMAGE = Data((SIDE, SIDE))
WITH_GAPS = replace(IMAGE, nan_rate=0.1)
SMOOTH = replace(IMAGE, pattern="smooth")
SMALL_IMAGES = Data((1024 * 128, 128), images=1024)
VOLUME = Data((256 * 256, 256), images=256)
GIGA = 1e9


def _median(data: Data, side: int, variant: str = "auto") -> Job:
    nan = " --nan omit" if data.nan_rate else ""
    return Job("filter2d", data, f"--window {side}x{side} --median{nan}", variant)


def _slice_for(side: int, budget: int) -> int:
    """Return the pixels in which a peer reads about `budget` samples, but in 64 rows at least."""
    return max(budget // side**2, 64 * SIDE)


def _opencv(image: Array, side: int) -> Call:
    import cv2

    cv2.setNumThreads(1)
    result = image.copy()
    return lambda: cv2.medianBlur(image, side, result)


def _diplib(image: Array, side: int) -> Call:
    import diplib

    diplib.SetNumberOfThreads(1)
    return lambda: diplib.MedianFilter(image, diplib.Kernel([side, side], "rectangular"))


def _scipy(image: Array, side: int) -> Call:
    from scipy import ndimage

    return lambda: ndimage.median_filter(image, side)


def _cupy(image: Tensor, side: int) -> Call:
    import cupy
    from cupyx.scipy import ndimage

    array = cupy.from_dlpack(image)
    return lambda: ndimage.median_filter(array, side)


def _cpu_peers(side: int) -> tuple[Contender, ...]:
    """OpenCV takes float32 only up to 5x5."""
    most = _slice_for(side, 2**25)
    slow = (
        CpuPeer("DIPlib", _diplib, IMAGE, (side,), most),
        CpuPeer("SciPy", _scipy, IMAGE, (side,), most),
    )
    if side > 31:
        return ()
    return (CpuPeer("OpenCV", _opencv, IMAGE, (side,)), *slow) if side <= 5 else slow


def _gpu_peers(side: int) -> tuple[Contender, ...]:
    if side > 31:
        return ()
    return (GpuPeer("CuPy", _cupy, IMAGE, (side,), _slice_for(side, 2**31)),)


def _table(rows: list[Row], widest_network: int) -> Table:
    others = [replace(IMAGE, dtype=dtype) for dtype in ("float64", "uint16")]
    rows += [
        Row(f"{side}x{side}, {data.dtype}", _median(data, side))
        for data in others
        for side in (5, 31)
    ]
    rows += [
        Row(
            f"{side}x{side}, 1024 images of 128x128",
            _median(SMALL_IMAGES, side),
            (_median(IMAGE, side),),
            0.5,
        )
        for side in (3, 9, 31)
    ]
    rows += [
        Row(
            f"cold compile, {side}x{side}",
            ColdCompile(_median(IMAGE, side, "network")),
            most_seconds=5,
        )
        for side in (9, widest_network)
    ]
    return Table("images", "A median of 4096x4096 float32; pixels a second.", rows)


def on_a_cpu() -> Table:
    ratios = {3: 1, 5: 2.5, 9: 150, 15: None, 31: 150, 101: None}
    rows = [
        Row(f"{side}x{side}", _median(IMAGE, side), _cpu_peers(side), ratio)
        for side, ratio in ratios.items()
    ]
    rows += [Row(f"{side}x{side}, 10% NaN omitted", _median(WITH_GAPS, side)) for side in (5, 31)]
    rows.append(Row("31x31, a smooth image", _median(SMOOTH, 31)))
    return _table(rows, 13)


def on_a_gpu() -> Table:
    rates = {3: 250, 5: 185, 9: 58, 15: 12, 31: 12, 101: 12}
    rows = [
        Row(f"{side}x{side}", _median(IMAGE, side), _gpu_peers(side), least_rate=rate * GIGA)
        for side, rate in rates.items()
    ]
    rows.append(Row("5x5, 10% NaN omitted", _median(WITH_GAPS, 5), least_rate=90 * GIGA))
    rows += [
        Row(
            f"disc of radius {radius}, {data.pattern}",
            Job("filter2d", data, f"--footprint disc:{radius} --median"),
            least_rate=rate * GIGA,
        )
        for radius, data, rate in ((3, IMAGE, 90), (7, IMAGE, 18), (15, IMAGE, 13), (15, SMOOTH, 3))
    ]
    rows += [
        Row(
            f"cube of {side}, on 256x256x256",
            Job("filter3d", VOLUME, f"--window {side}x{side}x{side} --median"),
            least_rate=rate * GIGA,
        )
        for side, rate in ((3, 110), (5, 18), (7, 7.5))
    ]
    rows += [
        Row(f"{side}x{side}, 10% NaN omitted", _median(WITH_GAPS, side), least_rate=10 * GIGA)
        for side in (15, 31, 101)
    ]
    rows += [
        Row(f"{side}x{side}, a smooth image", _median(SMOOTH, side), least_rate=rate * GIGA)
        for side, rate in ((31, 6), (101, 3))
    ]
    return _table(rows, 15)
