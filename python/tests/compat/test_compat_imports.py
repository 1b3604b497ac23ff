import subprocess
import sys

CALL_BOTH_MODULES = """
import sys
from clsift.compat import bottleneck, ndimage

ndimage.median_filter([1.0, 2.0, 3.0], 3)
bottleneck.move_median([1.0, 2.0, 3.0], 2)
assert not {"scipy", "bottleneck"} & set(sys.modules)
"""


def test_the_drop_ins_load_no_peer():
    subprocess.run([sys.executable, "-c", CALL_BOTH_MODULES], check=True)
