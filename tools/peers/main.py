"""Times clsift beside other libraries, on the same data, and prints Markdown tables."""

import argparse
import contextlib
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import cpu_tables
import gpu_tables
import ours
import report
from measurement import Bench, Contender, Table, Timing

TABLES = {"cpu": cpu_tables.tables, "gpu": gpu_tables.tables}
PEERS = (
    "numpy",
    "scipy",
    "bottleneck",
    "polars",
    "ndfilters",
    "wotan",
    "cv2",
    "diplib",
    "torch",
    "cupy",
    "torchrolling",
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/peers/run", description=__doc__)
    names = [table.name for table in gpu_tables.tables()]
    parser.add_argument("--device", choices=TABLES, required=True)
    parser.add_argument("--tables", nargs="+", choices=names, default=names, help="default: all")
    parser.add_argument("--rows", default="", metavar="TEXT", help="only jobs whose name holds it")
    parser.add_argument("--ecg", type=Path, help="ecg_12_leads.npy; default: random data like it")
    parser.add_argument("--csv", type=Path, help="also save the rates there, for chart.py")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def contenders(tables: list[Table]) -> list[Contender]:
    rows = [row for table in tables for row in table.rows]
    return list(dict.fromkeys(each for row in rows for each in (row.ours, *row.rivals)))


def compile_all(tables: list[Table], bench: Bench) -> None:
    """Compiles on all cores. What fails here fails again when it is timed, and is reported then."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = dict.fromkeys(getattr(each, "needs", each) for each in contenders(tables))
        # The peers go first, since they take longest.
        for each in sorted(builds, key=lambda each: isinstance(each, ours.Job)):
            if hasattr(each, "prepare"):
                pool.submit(each.prepare, bench)


def measure(table: Table, bench: Bench, outcomes: dict[Contender, Timing | str]) -> None:
    waiting = [each for each in contenders([table]) if each not in outcomes]
    jobs = [each for each in waiting if isinstance(each, ours.Job)]
    if jobs:
        # After a crash, each job runs on its own below.
        with contextlib.suppress(RuntimeError, ValueError):
            outcomes.update(ours.measure_together(jobs, bench).items())
    for each in waiting:
        try:
            outcomes[each] = outcomes.get(each) or each.measure(bench)
        except Exception as error:  # A peer may be missing, or fail in any way.
            outcomes[each] = " ".join(f"{type(error).__name__}: {error}".split())[:300]


def peer_versions() -> str:
    used = [sys.modules[name] for name in PEERS if name in sys.modules]
    # CuPy's distribution has another name, and ndfilters' module has no version.
    return ", ".join(
        f"{module.__name__} {getattr(module, '__version__', None) or version(module.__name__)}"
        for module in used
    )


def main() -> int:
    arguments = parse_arguments()
    tables = [
        replace(table, rows=rows)
        for table in TABLES[arguments.device]()
        if table.name in arguments.tables
        and (rows := [row for row in table.rows if arguments.rows in row.job])
    ]
    start = time.monotonic()
    outcomes: dict[Contender, Timing | str] = {}
    with tempfile.TemporaryDirectory(prefix="clsift-peers-") as folder:
        bench = Bench(arguments.device, arguments.programs, Path(folder), arguments.ecg)
        try:
            device = ours.describe_device(bench)
        except RuntimeError as error:
            sys.exit(str(error))
        print(f"{device}\n", flush=True)
        print("Compiling", file=sys.stderr)
        compile_all(tables, bench)
        for table in tables:
            print(f"Timing {table.name}, after {time.monotonic() - start:.0f} s", file=sys.stderr)
            measure(table, bench, outcomes)
            print(report.markdown(table, outcomes), flush=True)
    if arguments.csv:
        report.save_rates(arguments.csv, tables, outcomes)
    print(f"Peers: {peer_versions()}.")
    return int(any(isinstance(outcomes[row.ours], str) for table in tables for row in table.rows))


if __name__ == "__main__":
    sys.exit(main())
