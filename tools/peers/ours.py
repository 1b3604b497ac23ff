"""Times clsift, through kernel-compare, the clsift program and the benchmark programs."""

import functools
import json
import os
import shlex
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from data import Data
from measurement import Bench, Timing

_WRITING_TIMES = threading.Lock()


def run(bench: Bench, command: Sequence[object], **environment: str) -> str:
    """The standard output of one of clsift's programs."""
    done = subprocess.run(
        [bench.programs / str(command[0]), *map(str, command[1:])],
        env=os.environ | {"CLSIFT_DEVICE": bench.device} | environment,
        capture_output=True,
        text=True,
    )
    # kernel-compare prints what it has when one job fails.
    if done.returncode != 0 and not done.stdout.startswith("{"):
        raise RuntimeError(done.stderr.strip() or f"exit status {done.returncode}")
    return done.stdout


def empty_caches(bench: Bench) -> dict[str, str]:
    """Settings that hide the compiled programs of clsift and of the drivers."""
    folder = tempfile.mkdtemp(dir=bench.folder)
    return {name: folder for name in ("CLSIFT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")}


def _times_file(bench: Bench, samples: int) -> Path:
    """The times of random events, 1 apart on average."""
    path = bench.folder / f"times-{samples}.npy"
    with _WRITING_TIMES:
        if not path.exists():
            np.save(path, np.cumsum(np.random.default_rng(0).exponential(size=samples)))
    return path


@dataclass(frozen=True)
class Job:
    """One call of kernel-compare: kernels only, on data that is on the device."""

    operation: str
    data: Data
    flags: str = ""
    variant: str = "auto"
    queries: Data | None = None

    def arguments(self, bench: Bench) -> list[str]:
        files = [str(data.file(bench.folder)) for data in (self.data, self.queries) if data]
        if not self.data.is_draws:
            shape = "x".join(map(str, self.data.full_shape))
            files += ["--dtype", self.data.dtype, "--shape", shape]
            files += (
                []
                if self.operation in ("filter2d", "filter3d")
                else ["--axis", str(self.data.axis)]
            )
        if "--span" in self.flags:
            files += ["--time-file", str(_times_file(bench, self.data.shape[self.data.axis]))]
        choice = ["--device", bench.device, "--variant", self.variant]
        return [self.operation, *files, *self.flags.split(), *choice, "--no-host"]

    def prepare(self, bench: Bench) -> None:
        run(bench, ["kernel-compare", *self.arguments(bench), "--compile-only"])

    def measure(self, bench: Bench) -> Timing:
        return _timing(_only_result(_compare(bench, self.arguments(bench))))


def _compare(bench: Bench, arguments: Sequence[object], **environment: str) -> Any:
    return json.loads(run(bench, ["kernel-compare", *arguments, "--json"], **environment))


def describe_device(bench: Bench) -> str:
    tiny_job = "filter --shape 8x64 --window 3 --median --variant insertion --no-host --device"
    device = _compare(bench, [*tiny_job.split(), bench.device])["devices"][0]
    return (
        f"{device['name']}, {device['compute_units']} compute units, {device['platform']} "
        f"{device['driver']}. A copy moves {device['copy_bytes_per_second'] / 1e9:,.1f} GB/s, "
        "read and written."
    )


def _only_result(report: Any) -> Any:
    if not report["results"]:
        raise RuntimeError("; ".join(skipped["reason"] for skipped in report["skipped"]))
    return report["results"][0]


def _timing(result: Any) -> Timing:
    if not result["correct"]:
        raise RuntimeError(f"{result['variant']} gave a wrong result")
    seconds = result["kernel_seconds"]
    items = result["items_per_second"] * seconds
    name = f"`{result['variant']}`" + (", on a slice" if result["slice"] < 1 else "")
    return Timing(name, seconds, items, result["copy_share"], result["workspace_bytes"])


def measure_together(jobs: Sequence[Job], bench: Bench) -> dict[Job, Timing]:
    """Saves starting the driver for each job. Jobs that fail are left out."""
    listing = bench.folder / "jobs.txt"
    listing.write_text("".join(shlex.join(job.arguments(bench)) + "\n" for job in jobs))
    report = _compare(bench, ["--jobs", listing])
    return {jobs[each["line"] - 1]: _timing(each) for each in report["results"] if each["correct"]}


@dataclass(frozen=True)
class ColdCompile:
    job: Job

    def measure(self, bench: Bench) -> Timing:
        arguments = [*self.job.arguments(bench), "--repeats", 1]
        result = _only_result(_compare(bench, arguments, **empty_caches(bench)))
        return Timing(f"`{result['variant']}`", result["compile_seconds"])


@dataclass(frozen=True)
class WholeProcess:
    """`clsift filter` on the ECG, from start to exit, after one run with `first_window`."""

    variant: str
    first_window: int
    windows: tuple[int, ...]

    def measure(self, bench: Bench) -> Timing:
        ecg = bench.ecg or bench.folder / "ecg.npy"
        if not bench.ecg:
            np.save(ecg, np.random.default_rng(0).integers(-2000, 2000, (38400, 12), np.int16))
        command = ["clsift", "filter", ecg, "--axis=0", "--trim=0.25", "--variant", self.variant]
        caches = empty_caches(bench)

        def seconds(window: int) -> float:
            start = time.perf_counter()
            run(bench, [*command, "--window", window, "-o", bench.folder / "out.npy"], **caches)
            return time.perf_counter() - start

        seconds(self.first_window)
        name = f"`{self.variant}`" + ("" if bench.ecg else ", random data of the ECG's shape")
        return Timing(name, statistics.median(map(seconds, self.windows)))


@functools.cache
def _benchmark_lines(bench: Bench, program: str) -> dict[str, str]:
    return dict(line.partition("\t")[::2] for line in run(bench, [program]).splitlines())


@dataclass(frozen=True)
class Benchmark:
    """One line, `label` and seconds, of a program from tools/benchmarks."""

    program: str
    label: str

    def measure(self, bench: Bench) -> Timing:
        return Timing(self.label, float(_benchmark_lines(bench, self.program)[self.label]))
