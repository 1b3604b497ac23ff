"""The jobs of map.jobs as a table, each beside the peers that can do it."""

import argparse
import functools
import itertools
import shlex
from collections.abc import Callable
from pathlib import Path

from data import Data
from measurement import Contender, Row, Table
from ours import Job

Rivals = Callable[..., tuple[Contender, ...]]
"""Takes the data and the window."""


def _lines() -> list[tuple[argparse.Namespace, list[str]]]:
    """For each line, the flags that make its data or are swept, and the other flags."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in ("operation", "--shape", "--dtype", "--window"):
        parser.add_argument(name)
    parser.add_argument("--nan-rate", type=float, default=0)
    lines = Path(__file__).with_name("map.jobs").read_text().splitlines()
    commands = [shlex.split(line, comments=True) for line in lines]
    return [parser.parse_known_args(words) for words in commands if words]


def table(median: Rivals, trimmed_mean: Rivals, maximum: Rivals, mean: Rivals) -> Table:
    statistics: dict[str, tuple[str, Rivals]] = {
        "--median": ("median", median),
        "--trim 0.25": ("trim 0.25", functools.partial(trimmed_mean, trim=0.25)),
        "--quantile 1": ("maximum", maximum),
        "--trim 0": ("mean", mean),
    }
    rows = []
    for line, words in _lines():
        flags = " ".join(words)
        statistic, rivals = statistics[flags.removesuffix(" --nan omit")]
        signals, samples = map(int, line.shape.split("x"))
        gaps = f"{line.nan_rate:.0%} NaN omitted" if line.nan_rate else "no gaps"
        for dtype, window in itertools.product(line.dtype.split(","), line.window.split(",")):
            data = Data((signals, samples), dtype=dtype, nan_rate=line.nan_rate)
            job = Job(line.operation, data, f"--window {window} {flags}")
            rows.append(
                Row(f"{statistic}, {gaps}, {dtype}, {window}", job, rivals(data, int(window)))
            )
    return Table("map", "`auto` by statistic, gaps, type and window; outputs a second.", rows)
