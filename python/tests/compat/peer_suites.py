"""Runs the tests that a peer installs, with the drop-ins in place of its functions.

    python python/tests/compat/peer_suites.py numpy|scipy|bottleneck [pytest's options]

It counts only the tests that called a drop-in, and fails if one fails other than by a refusal.
It patches the peer for good, so it needs a process of its own.
"""

import collections
import functools
import importlib
import inspect
import os
import re
import sys
from pathlib import Path

import clsift
import pytest
from clsift.compat import bottleneck, ndimage, numpy

# The peer's module, ours, and the peer's tests.
SUITES = {
    "numpy": (
        "numpy",
        numpy,
        ["lib/tests/test_function_base.py", "lib/tests/test_nanfunctions.py"],
    ),
    "scipy": ("scipy.ndimage", ndimage, ["ndimage/tests/test_filters.py"]),
    "bottleneck": ("bottleneck", bottleneck, ["tests"]),
}
# A parametrized function makes hundreds of tests.
source_of = functools.cache(inspect.getsource)


def is_refusal(error):
    """`pytest.warns` turns it into a failure, since the warning never came."""
    missed_warning = isinstance(error, pytest.fail.Exception)
    return isinstance(error.__context__ if missed_warning else error, NotImplementedError)


class Tally:
    """A pytest plugin."""

    def __init__(self, names):
        self.mention = re.compile(rf"\b({'|'.join(names)})\b")
        self.outcomes = collections.Counter()
        self.called = False
        self.refusal = None

    def watched(self, function):
        @functools.wraps(function)
        def call(*args, **kwargs):
            self.called = True
            try:
                return function(*args, **kwargs)
            except NotImplementedError as error:
                self.refusal = str(error).partition(":")[0]
                raise

        return call

    def names_a_drop_in(self, item):
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        return self.mention.search(source_of(item.function) + repr(parameters))

    def pytest_collection_modifyitems(self, items):
        items[:] = filter(self.names_a_drop_in, items)

    def pytest_runtest_setup(self):
        self.called, self.refusal = False, None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        try:
            yield
        except (NotImplementedError, pytest.fail.Exception) as error:
            if not (self.refusal and is_refusal(error)):
                raise
        # A test that expects a RuntimeError swallows a refusal, which must not count as a pass.
        if self.refusal:
            pytest.skip(self.refusal)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        report = yield
        if call.when == "call" and self.called:
            outcome = "expected to fail" if hasattr(report, "wasxfail") else report.outcome
            is_refused = self.refusal and outcome == "skipped"
            self.outcomes[f"refused, {self.refusal}" if is_refused else outcome] += 1
        return report


def register_with_scipy(original, replacement):
    """SciPy's tests look each function up in a table of the array libraries that it takes."""
    from scipy._lib._array_api import xp_capabilities_table

    xp_capabilities_table[replacement] = xp_capabilities_table[original]


def main(peer_name, *pytest_options):
    clsift.configure(cache_dir="")  # The disk cache is the user's.
    module_name, drop_ins, tests = SUITES[peer_name]
    peer, module = map(importlib.import_module, (peer_name, module_name))
    tally = Tally(drop_ins.__all__)
    for name in drop_ins.__all__:
        replacement = tally.watched(getattr(drop_ins, name))
        if peer_name == "scipy":
            register_with_scipy(getattr(module, name), replacement)
        setattr(module, name, replacement)

    root = Path(peer.__file__).parent
    isolated = ["-c", os.devnull, f"--rootdir={root}", f"--confcutdir={root}", "-pno:cacheprovider"]
    paths = [str(root / each) for each in tests]
    status = pytest.main([*paths, "-q", *isolated, *pytest_options], plugins=[tally])

    print(f"\n{peer_name} {peer.__version__}: {tally.outcomes.total()} tests called a drop-in")
    for outcome, count in tally.outcomes.most_common():
        print(f"{count:5} {outcome}")
    return status


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in SUITES:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
