"""The worked example that combines frames."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def test_the_example_removes_the_trail_the_cosmic_rays_and_the_sky(tmp_path):
    pytest.importorskip("matplotlib")
    command = [sys.executable, ROOT / "tools/examples/frames.py", "-o", tmp_path / "frames.png"]
    printed = subprocess.check_output(command, text=True)
    errors = re.findall(r"typical error (\S+), largest (\S+)", printed)
    _, plain, clipped, final = ([*map(float, pair)] for pair in errors)
    # The mean of 25 frames has a noise of 2, and the sky's slope adds a little within a box.
    assert final[0] < 2.2 < clipped[0] and final[1] < 6 * 2 and plain[1] > 100
    assert (tmp_path / "frames.png").exists()
    page = (ROOT / "docs/combining-frames.md").read_text(encoding="utf-8")
    assert all(line in page for line in printed.splitlines())
