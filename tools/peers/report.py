"""Timings as Markdown tables, and as CSV."""

import csv
from collections.abc import Mapping
from pathlib import Path

from measurement import Contender, Row, Table, Timing

Outcomes = Mapping[Contender, Timing | str]
"""For each contender its timing, or why it has none."""


def _with_prefix(value: float, unit: str) -> str:
    prefixes = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"), (1, ""), (1e-3, "m"), (1e-6, "µ"))
    scale, prefix = next((pair for pair in prefixes if value >= pair[0]), prefixes[-1])
    return f"{_number(value / scale)} {prefix}{unit}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _figure(timing: Timing) -> str:
    if timing.items == 1:
        return _with_prefix(timing.seconds, "s")
    return _with_prefix(timing.rate, "/s")


def _workspace(timing: Timing) -> str:
    return _with_prefix(timing.workspace_bytes, "B") if timing.workspace_bytes else ""


def _rival(timing: Timing) -> str:
    workspace = f", workspace {_workspace(timing)}" if timing.workspace_bytes else ""
    return f"{timing.name}: {_figure(timing)}{workspace}"


def _target(row: Row, ours: Timing, ratio: float | None) -> str:
    if row.least_ratio is not None:
        target, met = f"ratio {round(row.least_ratio, 2):g}", (ratio or 0) >= row.least_ratio
        if ratio is None:
            return f"{target}, not measured"
    elif row.least_rate is not None:
        target, met = _with_prefix(row.least_rate, "/s"), ours.rate >= row.least_rate
    elif row.least_copy_share is not None:
        target = f"{row.least_copy_share:.0%} of a copy"
        met = (ours.copy_share or 0) >= row.least_copy_share
    elif row.most_seconds is not None:
        target, met = f"under {row.most_seconds:g} s", ours.seconds < row.most_seconds
    else:
        return ""
    return f"{target}, {'met' if met else '**missed**'}"


def _cells(row: Row, outcomes: Outcomes) -> dict[str, str]:
    ours = outcomes[row.ours]
    rivals = [each for each in map(outcomes.get, row.rivals) if isinstance(each, Timing)]
    beside = "; ".join(map(_rival, rivals))
    if isinstance(ours, str):
        return {"job": row.job, "clsift": "**failed**", "beside": beside}
    best = max(rivals, key=lambda timing: timing.rate, default=None)
    ratio = ours.rate / best.rate if best else None
    return {
        "job": row.job,
        "clsift": _figure(ours),
        "by": ours.name,
        "share of copy rate": f"{ours.copy_share:.0%}" if ours.copy_share else "",
        "workspace": _workspace(ours),
        "beside": beside,
        "ratio": _number(ratio) if ratio else "",
        "target": _target(row, ours, ratio),
    }


def markdown(table: Table, outcomes: Outcomes) -> str:
    rows = [_cells(row, outcomes) for row in table.rows]
    columns = [name for name in max(rows, key=len) if any(row.get(name) for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row.get(c, "") for c in columns] for row in rows)]
    failures = {
        f"\nNot measured ({row.job}): {why}\n"
        for row in table.rows
        for why in map(outcomes.get, (row.ours, *row.rivals))
        if isinstance(why, str)
    }
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"### {table.name}\n\n{table.caption}\n\n{body}{''.join(sorted(failures))}"


def save_rates(path: Path, tables: list[Table], outcomes: Outcomes) -> None:
    """One line a job, with its fastest rival. A rate that was not measured is NaN."""

    def fastest(*contenders: Contender) -> tuple[float, str]:
        timings = [each for each in map(outcomes.get, contenders) if isinstance(each, Timing)]
        return max(((each.rate, each.name) for each in timings), default=(float("nan"), ""))

    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("table", "job", "rate", "by", "peer_rate", "peer"))
        for table in tables:
            for row in table.rows:
                writer.writerow((table.name, row.job, *fastest(row.ours), *fastest(*row.rivals)))
