"""Cleans a made-up 16-bit scan with a ball, and draws one slice before and after.

Needs clsift and Matplotlib.
"""

import argparse
from pathlib import Path

import clsift
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray


def made_up_scan(random: np.random.Generator, side: int = 128) -> NDArray[np.uint16]:
    """Return a cylinder with dense grains and empty pores, free of noise."""
    z, y, x = np.ogrid[:side, :side, :side]
    middle = side / 2
    scan = np.full((side,) * 3, 1000, np.uint16)
    scan[:, np.hypot(y - middle, x - middle)[0] < 0.45 * side] = 2000
    for a, b, c in random.uniform(0.25 * side, 0.75 * side, (40, 3)):
        is_inside = (z - a) ** 2 + (y - b) ** 2 + (x - c) ** 2 < random.uniform(4, 10) ** 2
        scan[is_inside] = random.choice([1000, 3000])
    return scan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", type=Path, default=Path("volume.png"), help="the picture")
    picture = parser.parse_args().o

    random = np.random.default_rng(0)
    truth = made_up_scan(random)
    scan = random.normal(truth, 400).clip(0).astype(np.uint16)
    scan[random.random(scan.shape) < 0.02] = 4095  # Hot voxels.
    z, y, x = np.ogrid[-2:3, -2:3, -2:3]
    cleaned = clsift.sliding_median(scan, z * z + y * y + x * x <= 4, keep_type=True)
    errors = [np.abs(each.astype(int) - truth).mean() for each in (scan, cleaned)]
    print("the mean error falls from {:.0f} to {:.0f}".format(*errors))

    figure = Figure(figsize=(6, 3.2), layout="constrained")
    panels = figure.subplots(1, 2)
    for panel, title, volume in zip(panels, ("before", "after"), (scan, cleaned), strict=True):
        panel.imshow(volume[len(volume) // 2], cmap="gray", vmin=500, vmax=3500)
        panel.set(title=title, xticks=[], yticks=[])
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main()
