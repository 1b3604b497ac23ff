"""Finds the flares in a light curve of Kepler or TESS, and draws them.

Needs clsift, Astropy and Matplotlib.
"""

import argparse
from pathlib import Path

import clsift
from astropy.io import fits
from matplotlib.figure import Figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("light_curve", type=Path, help="a FITS file with TIME and PDCSAP_FLUX")
    parser.add_argument("--window", type=int, default=13, help="of the baseline, in samples")
    parser.add_argument("--sigma", type=float, default=5, help="the threshold")
    parser.add_argument("-o", type=Path, default=Path("flares.png"), help="the picture")
    arguments = parser.parse_args()
    window, sigma = arguments.window, arguments.sigma

    # The columns are big-endian, lie inside records, and have NaN in their gaps.
    table = fits.getdata(arguments.light_curve, "LIGHTCURVE")
    time, flux = table["TIME"], table["PDCSAP_FLUX"]
    baseline = clsift.sliding_median(flux, window, nan="omit")
    found = clsift.outliers(flux, window, sigma)
    hits = found.hits[:, 1]
    print(f"{len(hits)} samples lie over {sigma:g} sigma above the baseline")

    figure = Figure(figsize=(9, 5), layout="constrained")
    top, bottom = figure.subplots(2, sharex=True)
    top.plot(time, flux, color="0.65", linewidth=0.6, label="flux")
    top.plot(time, baseline, color="tab:blue", linewidth=0.8, label="baseline")
    top.plot(time[hits], flux[hits], "o", color="tab:red", markersize=3, label="hits")
    top.set(ylabel="electrons a second")
    top.legend(loc="upper left", ncols=3)
    bottom.vlines(time[hits], sigma, found.scores, color="tab:red")
    bottom.set(xlabel="day", ylabel="score, in sigma")
    figure.savefig(arguments.o, dpi=100)


if __name__ == "__main__":
    main()
