"""A user's program for the installed package. Its arguments name the checks to run."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import metadata
from pathlib import Path

import clsift
import numpy as np


def contents() -> None:
    package = Path(clsift.__file__).parent
    assert package.is_relative_to(sys.prefix), package
    assert (package / "py.typed").is_file()
    assert (package / "_core.pyi").is_file()
    assert Path(clsift.get_include(), "clsift", "group_sort.h").is_file()

    installed = metadata.distribution("clsift")
    for file in installed.files or []:
        if file.parts[0] == "clsift":
            assert file.suffix in {".h", ".py", ".pyc", ".pyi", ".so", ".typed"}, file
        else:
            assert file.parts[0] in {"clsift.libs", f"clsift-{clsift.__version__}.dist-info"}, file
    required = [line for line in installed.requires or [] if "extra ==" not in line]
    assert [line.partition(">")[0] for line in required] == ["numpy"], required
    for key, value in installed.metadata.items():
        assert not key.startswith("License") and not value.startswith("License ::"), key


def median() -> None:
    signal = np.random.default_rng(0).standard_normal(5000, dtype=np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(signal, 31)
    found = clsift.sliding_median(signal, 31, edge="valid")
    np.testing.assert_array_equal(found, np.median(windows, axis=1))


def system_driver() -> None:
    devices = clsift.devices()
    assert sum("Portable" in d.platform and d.kind == "cpu" for d in devices) == 1, devices
    assert clsift.median([1.0, 9.0, 2.0], device=0) == 2


def only_builtin() -> None:
    assert [device.name for device in clsift.devices()] == ["builtin"]


def children() -> None:
    for method in ("fork", "spawn"):
        with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
            assert pool.submit(clsift.median, [1.0, 9.0, 2.0]).result(timeout=120) == 2


def same_environment() -> None:
    """A child's view also shows what C code has set."""
    at_start = Path("/proc/self/environ").read_bytes()
    inherited = subprocess.check_output(["/usr/bin/env", "-0"])
    in_python = {name + b"=" + value for name, value in os.environb.items()}
    for now in (in_python, set(inherited.split(b"\0"))):
        changed = {entry.partition(b"=")[0] for entry in now ^ set(at_start.split(b"\0"))}
        # Python itself may set the locale, and PoCL sets this path.
        assert changed <= {b"", b"LC_CTYPE", b"HWLOC_PLUGINS_PATH"}, changed


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
        print(f"{name}: passed")
