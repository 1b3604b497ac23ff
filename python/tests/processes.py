"""Runs a program in an interpreter of its own."""

import os
import subprocess
import sys
import textwrap


def run_python(program, **environment):
    """It can import the tests' modules, and must end without a failure."""
    path = os.pathsep.join([os.path.dirname(__file__), *sys.path])
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(program)],
        env={**os.environ, "PYTHONPATH": path, **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done
