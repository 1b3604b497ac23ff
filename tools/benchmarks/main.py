"""Times clsift beside other libraries, and prints the tables of docs/performance.md."""

import argparse
import json
import sys
import tempfile
import time
from dataclasses import replace
from importlib import metadata
from pathlib import Path

import report
from model import Bench

ROOT = Path(__file__).parents[2]
# The modules of the peers, with the names that they go by.
LIBRARIES = {
    "clsift": "clsift",
    "numpy": "NumPy",
    "scipy": "SciPy",
    "bottleneck": "Bottleneck",
    "numbagg": "numbagg",
    "reducers": "reducers",
    "pandas": "pandas",
    "polars": "Polars",
    "astropy": "astropy",
    "wotan": "wotan",
    "ndfilters": "ndfilters",
    "cv2": "OpenCV",
    "diplib": "DIPlib",
    "torch": "PyTorch",
    "cupy": "CuPy",
    "torchrolling": "torchrolling",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/benchmarks/run", description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--device", choices=("cpu", "gpu"), help="measure this device")
    action.add_argument(
        "--publish",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="put the results of these files into the manual and the README, and draw the charts",
    )
    parser.add_argument("--tables", nargs="+", metavar="NAME", help="default: all")
    parser.add_argument("--jobs", default="", metavar="TEXT", help="only jobs whose names hold it")
    parser.add_argument(
        "--results", type=Path, metavar="FILE", help="save there; it keeps the jobs not run now"
    )
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def describe_machine(device: str) -> str:
    import clsift
    from timing import CORES

    found = [each for each in clsift.devices() if each.kind == device]
    if not found:
        sys.exit(f"clsift finds no device of the kind {device}")
    if device == "gpu":
        return f"The GPU was the {found[0].name}, with the driver {found[0].driver_version}"
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    name = next((line.partition(": ")[2] for line in lines if "model name" in line), "unnamed")
    return f"The CPU had {CORES} cores ({name}), and clsift used {found[-1].driver_version}"


def versions() -> dict[str, str]:
    return {
        name: getattr(sys.modules[module], "__version__", None) or metadata.version(module)
        for module, name in LIBRARIES.items()
        if module in sys.modules
    }


def run(arguments: argparse.Namespace) -> int:
    # Publishing needs no build of clsift, which these import.
    import measure
    import tables

    device, path = arguments.device, arguments.results
    known = tables.on_a_gpu() if device == "gpu" else tables.on_a_cpu()
    names = [table.name for table in known]
    if unknown := set(arguments.tables or ()) - set(names):
        sys.exit(f"There is no table {unknown.pop()}; the {device} has {', '.join(names)}")
    chosen = [
        replace(table, jobs=jobs)
        for table in known
        if table.name in (arguments.tables or names)
        and (jobs := [job for job in table.jobs if arguments.jobs in job.name])
    ]
    if not chosen:
        sys.exit(f'No job has "{arguments.jobs}" in its name')
    results = report.Results(
        device=device, machine=describe_machine(device), versions={}, tables={}
    )
    if path and path.exists():
        earlier = json.loads(path.read_text())
        if earlier["machine"] != results["machine"]:
            sys.exit(f"{path} holds the results of another machine")
        results = earlier

    start, has_failed = time.monotonic(), False
    with tempfile.TemporaryDirectory(prefix="clsift-benchmarks-") as folder:
        bench = Bench(device, arguments.programs, Path(folder))
        measure.prepare(chosen, bench)
        for table in chosen:
            print(f"Timing {table.name}, after {time.monotonic() - start:.0f} s", file=sys.stderr)
            rows = measure.measure(table, bench)
            has_failed |= any(row["problems"] for row in rows)
            print(f"{table.name}\n\n{report.table(rows)}\n", flush=True)
            by_job = {row["job"]: row for row in [*results["tables"].get(table.name, []), *rows]}
            in_order = (job.name for job in known[names.index(table.name)].jobs)
            results["tables"][table.name] = [by_job[name] for name in in_order if name in by_job]
            results["versions"] |= versions()
            if path:
                path.write_text(json.dumps(results, indent=1))
    print(f"Done after {time.monotonic() - start:.0f} s", file=sys.stderr)
    return int(has_failed)


def publish(files: list[Path]) -> int:
    import charts

    loaded: list[report.Results] = [json.loads(file.read_text()) for file in files]
    machines = {results["device"]: results for results in loaded}
    for device, results in machines.items():
        for name, rows in results["tables"].items():
            for row in (row for row in rows if row["problems"]):
                print(f"{device} {name}: {row['job']}: {row['problems']}", file=sys.stderr)
        if "map" in results["tables"]:
            charts.draw_map(results["tables"]["map"], ROOT / "docs" / f"map-{device}.png")
        if "sizes" in results["tables"]:
            charts.draw_sizes(results["tables"]["sizes"], ROOT / "docs" / "one-call.png")
    searches = {device: results["tables"].get("fmax", []) for device, results in machines.items()}
    if len(searches) > 1 and all(searches.values()):
        charts.draw_variants(searches, ROOT / "docs" / "fmax-or-branch.png")
    texts = report.blocks(machines)
    for page in ("docs/performance.md", "README.md"):
        if left := report.fill(ROOT / page, texts):
            print(f"{page}: no results for {', '.join(left)}; left as it was", file=sys.stderr)
    return 0


if __name__ == "__main__":
    given = parse_arguments()
    sys.exit(publish(given.publish) if given.publish else run(given))
