"""Draws the tables `map`, `sizes` and `fmax`."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from model import Row

OURS, THEIRS, GRID = "#0072b2", "#d55e00", "#e2e2e2"


def _our_rate(row: Row) -> float:
    return row["items"] / row.get("clsift", math.nan)


def _fastest_peer(row: Row) -> float:
    return min(row["peers"].values(), default=math.nan)


def draw_map(rows: Sequence[Row], path: Path) -> None:
    curves: dict[str, dict[str, dict[int, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        statistic, gaps, window = row["job"].split("; ")
        curves[gaps][statistic][int(window)] = row
    figure = Figure(figsize=(10, 5.5), layout="constrained")
    columns = max(map(len, curves.values()))
    panels = figure.subplots(len(curves), columns, sharex=True, sharey=True, squeeze=False)
    for line, (gaps, statistics) in zip(panels, curves.items(), strict=True):
        for panel, (statistic, points) in zip(line, statistics.items(), strict=False):
            ours = [_our_rate(row) for row in points.values()]
            theirs = [row["items"] / _fastest_peer(row) for row in points.values()]
            panel.loglog(list(points), ours, "o-", color=OURS, label="clsift")
            panel.loglog(list(points), theirs, "x:", color=THEIRS, label="fastest peer")
            panel.set_title(f"{statistic}, {gaps}", fontsize=10)
            panel.set_xticks(list(points), [str(window) for window in points], rotation=60)
            panel.yaxis.set_major_formatter(EngFormatter(unit="/s"))
            panel.minorticks_off()
            panel.grid(color=GRID)
    figure.supxlabel("window", fontsize=11)
    figure.supylabel("values a second", fontsize=11)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    figure.savefig(path)


def draw_sizes(rows: Sequence[Row], path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes, sizes = figure.subplots(), [row["items"] for row in rows]
    first = [row.get("first_calls", {}).get("Python", math.nan) for row in rows]
    later = [row.get("clsift", math.nan) for row in rows]
    theirs = [_fastest_peer(row) for row in rows]
    axes.loglog(sizes, first, "o--", color=OURS, label="clsift, first call")
    axes.loglog(sizes, later, "o-", color=OURS, label="clsift, later calls")
    axes.loglog(sizes, theirs, "x:", color=THEIRS, label="fastest peer, later calls")
    axes.set(xlabel="values in the signal", ylabel="time of one call")
    axes.yaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.grid(color=GRID)
    axes.legend()
    figure.savefig(path)


def draw_variants(rows_by_device: Mapping[str, Sequence[Row]], path: Path) -> None:
    figure = Figure(figsize=(8, 2.4), layout="constrained")
    panels = figure.subplots(1, len(rows_by_device), squeeze=False)[0]
    for panel, (device, rows) in zip(panels, rows_by_device.items(), strict=True):
        rates = [_our_rate(row) for row in rows]
        panel.barh([row["job"].strip("`") for row in rows], rates, color=OURS)
        panel.set_title(f"on the {device.upper()}", fontsize=10)
        panel.xaxis.set_major_formatter(EngFormatter(unit="/s"))
        panel.locator_params(axis="x", nbins=4)
        panel.invert_yaxis()
    figure.supxlabel("values a second", fontsize=11)
    figure.savefig(path)
