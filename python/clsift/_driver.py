"""Starts OpenCL, with the drivers that the loader would not find by itself."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import _core
from ._errors import Error

_VENDORS_VARIABLE = "OCL_ICD_VENDORS"
_SYSTEM_VENDORS = "/etc/OpenCL/vendors"


def start_opencl() -> list[_core.DeviceInfo]:
    """Return the devices. The loader looks for drivers only the first time in a process."""
    driver = _packaged_driver()
    # A wheel brings its own loader, which may not know this variable of the system's.
    others = [*os.environ.get("OCL_ICD_FILENAMES", "").split(os.pathsep), driver]
    with _registered([other for other in others if other]):
        try:
            return _core.devices()
        except Error as error:
            if driver is not None or not str(error).startswith("no OpenCL device"):
                raise
            raise Error(
                f"{error}. Or get a driver for x86-64 CPUs from PyPI: pip install 'clsift[cpu]'"
            ) from None


def _packaged_driver() -> str | None:
    """Return the library of the extra `cpu`, if that is installed."""
    # Importing this takes longer than importing all of clsift.
    from importlib import metadata

    try:
        files = metadata.files("intel-opencl-rt") or []
    except metadata.PackageNotFoundError:
        return None
    # The package's own .icd file holds a wrong path.
    return next((os.path.realpath(f.locate()) for f in files if f.name == "libintelocl.so"), None)


@contextmanager
def _registered(libraries: list[str]) -> Iterator[None]:
    """Show the loader the usual drivers and these, in a folder: the one way that all know."""
    given = os.environ.get(_VENDORS_VARIABLE)
    if not libraries or (given and not Path(given).is_dir()):
        yield
        return
    with tempfile.TemporaryDirectory(prefix="clsift-") as folder:
        # A driver that is named twice would list its devices twice.
        named = set()
        for entry in Path(given or _SYSTEM_VENDORS).glob("*.icd"):
            if os.access(entry, os.R_OK):
                shutil.copy(entry, folder)
                named.add(Path(os.fsdecode(entry.read_bytes().strip())).name)
        for number, library in enumerate(libraries):
            if Path(library).name not in named:
                Path(folder, f"clsift-{number}.icd").write_bytes(os.fsencode(f"{library}\n"))
        os.environ[_VENDORS_VARIABLE] = folder + os.sep
        try:
            yield
        finally:
            if given is None:
                del os.environ[_VENDORS_VARIABLE]
            else:
                os.environ[_VENDORS_VARIABLE] = given
