"""Compiles dumped programs for AMD GPUs, and prints the registers and spills of the tuned ones.

Each folder of FOLDER holds programs. Those with a file `job`, which names their job, are listed.
"""

import argparse
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHIPS = ("gfx90a", "gfx1030")
CALLERS_OPTIONS = "// Options:"


def assemble(clang: str, bitcode: str, chip: str, program: Path) -> str:
    target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={chip}", f"--rocm-device-lib-path={bitcode}"]
    command = [clang, *target, "-cl-std=CL1.2", "-O3", "-w", "-S", "-o", "-", str(program)]
    first_line = program.read_text().partition("\n")[0]
    if first_line.startswith(CALLERS_OPTIONS):
        command += first_line.removeprefix(CALLERS_OPTIONS).split()
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def usage_by_kernel(assembly: str) -> dict[str, str]:
    """Vector registers, those spilled, and bytes of private memory."""
    fields = (
        r"^    \.name: +(\w+)\n    \.private_segment_fixed_size: +(\d+)$"
        r".*?\.vgpr_count: +(\d+)\n +\.vgpr_spill_count: +(\d+)"
    )
    return {
        name: f"{registers} / {spilled} / {private}"
        for name, private, registers, spilled in re.findall(fields, assembly, re.M | re.S)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clang")
    parser.add_argument("bitcode", help="the folder of ROCm's device libraries")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()

    # A program's name holds its checksum.
    programs = {path.name: path for path in arguments.folder.glob("*/*.cl")}
    if not programs:
        parser.error(f"there are no programs in {arguments.folder}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        work = {
            (name, chip): pool.submit(assemble, arguments.clang, arguments.bitcode, chip, path)
            for name, path in programs.items()
            for chip in CHIPS
        }
    usage = {key: usage_by_kernel(future.result()) for key, future in work.items()}

    print(f"{len(programs)} programs compile. Vector registers / spilled / private bytes:\n")
    print(f"| job | kernel | {' | '.join(CHIPS)} |\n|---|---|{'---|' * len(CHIPS)}")
    for job in sorted(arguments.folder.glob("*/job"), key=lambda path: int(path.parent.name)):
        # Those of a caller are kernel-compare's own.
        for program in sorted({*job.parent.glob("*.cl")} - {*job.parent.glob("caller-*")}):
            for kernel in usage[program.name, CHIPS[0]]:
                cells = " | ".join(usage[program.name, chip][kernel] for chip in CHIPS)
                print(f"| `{job.read_text().strip()}` | `{kernel}` | {cells} |")


if __name__ == "__main__":
    main()
