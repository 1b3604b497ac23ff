"""The data and the picture of docs/finding-pulses.md. Needs NumPy; `plot` also Matplotlib."""

import argparse
from pathlib import Path

import numpy as np

SAMPLES = 6000
PULSES = {700: 9.0, 1900: 8.0, 2600: 14.0, 4100: 8.5, 5300: 10.0}  # Position: height.
GAP = slice(3200, 3350)


def make() -> None:
    """Writes signal.npy: pulses on a drift that dwarfs them, with unit noise and a gap."""
    time = np.arange(SAMPLES)
    signal = 100 + 14 * np.sin(time / 520) + time / 300
    signal += np.random.RandomState(1).standard_normal(SAMPLES)
    for position, height in PULSES.items():
        signal += height * np.exp(-0.5 * (time - position) ** 2)
    signal[GAP] = np.nan
    np.save("signal.npy", signal.astype(np.float32))


def plot(picture: Path) -> None:
    """Draws signal.npy with clsift's baseline.npy and hits.npy."""
    from matplotlib.figure import Figure

    signal, baseline = np.load("signal.npy"), np.load("baseline.npy")
    hits = np.load("hits.npy")[:, 1]
    residual = signal - baseline
    center = np.nanmedian(residual)
    step = np.nanmedian(np.abs(np.diff(signal))) / np.sqrt(2)
    noise = 1.4826 * max(np.nanmedian(np.abs(residual - center)), step)

    figure = Figure(figsize=(9, 5), layout="constrained")
    top, bottom = figure.subplots(2, sharex=True)
    top.plot(signal, color="0.65", linewidth=0.6, label="signal")
    top.plot(baseline, color="tab:blue", label="baseline")
    top.set(ylabel="value", xlim=(0, SAMPLES))
    bottom.plot(residual, color="0.65", linewidth=0.6, label="residual")
    bottom.axhline(center + 5 * noise, color="tab:blue", linestyle="--", label="5 sigma")
    bottom.plot(hits, residual[hits], "o", color="tab:red", markersize=4, label="hits")
    bottom.set(xlabel="sample", ylabel="signal minus baseline")
    top.legend(loc="upper left", ncols=2)
    bottom.legend(loc="upper left", ncols=3)
    figure.savefig(picture, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["make", "plot"])
    parser.add_argument("-o", type=Path, default=Path("pulses.png"), help="the picture")
    arguments = parser.parse_args()
    if arguments.step == "make":
        make()
    else:
        plot(arguments.o)


if __name__ == "__main__":
    main()
