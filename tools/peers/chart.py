"""Draws the table `map` from what `tools/peers/run --csv` saved. Needs Matplotlib."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

COLOURS = {"float32": "#0072b2", "float64": "#d55e00"}

Point = tuple[int, float, float]
"""A window, clsift's rate and the fastest peer's."""


def read_curves(path: Path) -> dict[tuple[str, str, str], list[Point]]:
    curves = defaultdict(list)
    with path.open(newline="") as file:
        for line in csv.DictReader(file):
            if line["table"] == "map":
                statistic, gaps, dtype, window = line["job"].split(", ")
                point = int(window), float(line["rate"]), float(line["peer_rate"])
                curves[statistic, gaps, dtype].append(point)
    return curves


def draw(curves: dict[tuple[str, str, str], list[Point]], title: str) -> Figure:
    columns, rows = (list(dict.fromkeys(key[part] for key in curves)) for part in (0, 1))
    figure = Figure(figsize=(12, 6.5), layout="constrained")
    panels = figure.subplots(len(rows), len(columns), sharex=True, sharey=True, squeeze=False)
    for (statistic, gaps, dtype), points in curves.items():
        windows, ours, peers = zip(*points, strict=True)
        panel = panels[rows.index(gaps), columns.index(statistic)]
        panel.loglog(windows, ours, "o-", color=COLOURS[dtype], label=f"clsift, {dtype}")
        panel.loglog(windows, peers, "x:", color=COLOURS[dtype], label=f"fastest peer, {dtype}")
        panel.set_title(f"{statistic}, {gaps}", fontsize=11)
        panel.set_xticks(windows, [str(window) for window in windows], rotation=60)
        panel.yaxis.set_major_formatter(EngFormatter())
        panel.minorticks_off()
        panel.grid(color="#e2e2e2")
    figure.suptitle(title)
    figure.supxlabel("window", fontsize=11)
    figure.supylabel("outputs a second", fontsize=11)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside right center")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rates", type=Path, help="the CSV file")
    parser.add_argument("chart", type=Path, help="a PNG or SVG file")
    parser.add_argument("title")
    arguments = parser.parse_args()
    curves = read_curves(arguments.rates)
    if not curves:
        parser.error(f"{arguments.rates} has no line of the table map")
    draw(curves, arguments.title).savefig(arguments.chart)


if __name__ == "__main__":
    main()
