"""Times medians of images and volumes on a CPU, beside DIPlib and OpenCV.

Calls have default options and make their own output, and peers may use every core. Rates are in
millions of pixels a second. Needs clsift and the packages of tools/peers/requirements.txt.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import clsift
import numpy as np
from everyday_calls import Values, kernel_of
from python_calls import median_seconds

IMAGE, VOLUME = (4096, 4096), (256, 256, 256)


class Job(NamedTuple):
    name: str
    shape: tuple[int, ...]
    footprint: Values
    dtype: str = "float32"
    # DIPlib gets only one part in so many of the data.
    parts: int = 1


def disc(radius: int) -> Values:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(y * y + x * x <= radius * radius)


def jobs() -> Iterator[Job]:
    for radius, parts in ((2, 2), (7, 16), (15, 64)):
        yield Job(f"disc of radius {radius}", IMAGE, disc(radius), parts=parts)
    for side, parts in ((3, 4), (5, 16), (7, 32)):
        yield Job(f"cube of {side}", VOLUME, np.ones((side,) * 3, bool), parts=parts)
    for dtype, side in (("uint8", 3), ("uint16", 5), ("uint8", 31)):
        yield Job(f"{dtype}, {side}x{side}", IMAGE, np.ones((side, side), bool), dtype)


def peer_of(job: Job) -> tuple[str, Any]:
    if job.dtype != "float32":
        return "OpenCV", partial(import_module("cv2").medianBlur, ksize=len(job.footprint))
    dip = import_module("diplib")
    kernel = dip.Kernel(dip.Image(job.footprint, None))
    return "DIPlib", lambda x: np.asarray(dip.MedianFilter(dip.Image(x, None), kernel))


def row_of(job: Job, rounds: int) -> str:
    x = np.random.default_rng(0).random(job.shape, np.float32)
    if job.dtype != "float32":
        x = (x * np.iinfo(job.dtype).max).astype(job.dtype)
    part = np.ascontiguousarray(x[..., : x.shape[-2] // job.parts, :])
    ours = partial(clsift.sliding_median, window=job.footprint, keep_type=True)
    name, peer = peer_of(job)
    # The peers have other rules at the edges.
    inside = tuple(slice(side // 2, -(side // 2)) for side in job.footprint.shape)
    if not np.array_equal(ours(part)[inside], peer(part)[inside]):
        raise SystemExit(f"{job.name}: the results differ from {name}'s")
    seconds = median_seconds({"clsift": partial(ours, x), name: partial(peer, part)}, rounds)
    own, theirs = x.size / seconds["clsift"] / 1e6, part.size / seconds[name] / 1e6
    kernel = kernel_of(partial(ours, x))
    return f"| {job.name} | {own:.4g} | `{kernel}` | {name} {theirs:.4g} | {own / theirs:.3g} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="parts of the jobs' names")
    parser.add_argument("--rounds", type=int, default=5, help="of which the median is taken")
    arguments = parser.parse_args()
    print("| job | clsift | by | peer | ratio |\n| --- | --- | --- | --- | --- |")
    for job in jobs():
        if any(part in job.name for part in arguments.only):
            clsift.configure(cache_dir="", tuning_file="")
            print(row_of(job, arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
