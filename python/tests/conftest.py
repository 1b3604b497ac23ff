import functools
import warnings

import clsift
import numpy as np
import pytest
from clsift import _contexts
from hypothesis import HealthCheck, settings

# Seeded; and a first call may compile for seconds.
settings.register_profile(
    "clsift",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("clsift")


@functools.cache
def usable_devices():
    """With no device this raises, so the tests fail rather than skip."""
    return [device for device in clsift.devices() if not device.problem]


def pytest_generate_tests(metafunc):
    if "device" in metafunc.fixturenames:
        devices = usable_devices()
        metafunc.parametrize("device", devices, ids=[f"{d.kind}{d.index}" for d in devices])


@pytest.fixture(autouse=True)
def no_disk_cache():
    """It is the user's; and to fill it, PoCL compiles each kernel a second time."""
    if _contexts.current.settings.cache_dir != "":
        clsift.configure(cache_dir="")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="session")
def queue():
    cl = pytest.importorskip("pyopencl")
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


@pytest.fixture
def to_device(queue):
    return functools.partial(pytest.importorskip("pyopencl.array").to_device, queue)


@pytest.fixture
def doubts_ignored():
    """For tests whose arrays are odd on purpose."""
    warnings.filterwarnings("ignore", ".*of the result is NaN")
