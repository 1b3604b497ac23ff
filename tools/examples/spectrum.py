"""Flags the interference in a made-up dynamic spectrum, and draws it before and after.

Needs clsift and Matplotlib.
"""

import argparse
from pathlib import Path

import clsift
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray


def made_up_spectrum(channels: int = 256, times: int = 512) -> NDArray[np.float32]:
    random = np.random.default_rng(0)
    channel, time = np.ogrid[:channels, :times]
    band = 30 * np.sin(np.pi * channel / channels) * (1 + 0.15 * np.sin(time / 70 + channel / 50))
    power = band + random.normal(size=band.shape)
    power[[40, 41, 150], :] += 25  # Transmitters,
    power[200, 100:300] += 15
    power[:, [90, 330, 331]] += 20  # bursts across the band,
    power[random.random(band.shape) < 0.002] += 30  # and sparks.
    power[100:108, :] = power[:, 420:430] = np.nan  # Lost channels, and a lost moment.
    return np.asarray(power, np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", type=Path, default=Path("spectrum.png"), help="the picture")
    picture = parser.parse_args().o

    power = made_up_spectrum()
    background = clsift.sliding_median(power, (15, 31), nan="omit")
    excess = power - background
    is_flagged = excess > 5 * 1.4826 * clsift.mad(excess, axis=None, nan="omit")
    cleaned = np.where(is_flagged, background, power)
    print(f"{np.count_nonzero(is_flagged)} of {power.size} samples are flagged")

    figure = Figure(figsize=(9, 3), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for panel, title, image in zip(panels, ("before", "after"), (power, cleaned), strict=True):
        panel.imshow(image, origin="lower", aspect="auto", vmin=0, vmax=50)
        panel.set(title=title, xlabel="time")
    panels[0].set(ylabel="channel")
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main()
