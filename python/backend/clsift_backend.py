"""scikit-build-core as pip's backend, with a clang from PyPI where the system has none."""

import shutil
import subprocess
from typing import Any

from scikit_build_core import build
from scikit_build_core.build import *  # noqa: F403

_OLDEST_CLANG = 14


def _compilers() -> list[str]:
    if clang := shutil.which("clang"):
        version = subprocess.check_output([clang, "-dumpversion"], text=True)
        if int(version.partition(".")[0]) >= _OLDEST_CLANG:
            return []
    # The built-in device is only for these.
    return ["ziglang>=0.13; platform_machine in 'x86_64 aarch64 arm64'"]


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    return [*build.get_requires_for_build_wheel(config_settings), *_compilers()]


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:
    return [*build.get_requires_for_build_editable(config_settings), *_compilers()]
