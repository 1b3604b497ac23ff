"""What is particular to CuPy's arrays and PyTorch's tensors on a GPU."""

import os
from concurrent.futures import ThreadPoolExecutor

import clsift
import numpy as np
import pytest
from clsift import _core
from numpy.testing import assert_array_equal


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch")
    if not torch.cuda.is_available():
        pytest.skip("there is no CUDA device")
    return torch


def test_cupys_current_stream_is_respected(cupy, rng):
    x = rng.random(1 << 16, "f4")
    source = cupy.asarray(x)
    expected = clsift.sliding_median(source, 5).get()
    stall = cupy.RawKernel(
        'extern "C" __global__ void stall() {'
        "  for (long long end = clock64() + 200000000; clock64() < end;) {} }",
        "stall",
    )
    late = cupy.zeros_like(source)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True):
        stall((1,), (1,), ())
        late += source
        assert_array_equal((clsift.sliding_median(late, 5) + 0).get(), expected)


def test_torchs_current_stream_is_respected(torch):
    source = torch.rand(1 << 16, device="cuda")
    expected = clsift.sliding_median(source, 5)
    late = torch.zeros_like(source)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(200_000_000)
        late += source
        assert torch.equal(clsift.sliding_median(late, 5), expected)


def test_results_outlive_later_calls_from_many_threads(cupy, rng):
    signals = [rng.random(size, "f4") for size in rng.integers(1, 1 << 21, 48)]

    def on_own_stream(x):
        with cupy.cuda.Stream(non_blocking=True):
            return clsift.sliding_median(cupy.asarray(x), 5)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(on_own_stream, signals))
    for x, result in zip(signals, results, strict=True):
        assert_array_equal(result.get(), clsift.sliding_median(x, 5))


def test_reversed_and_broadcast_arrays(cupy, rng):
    x = rng.random(1000, "f4")
    for view in (lambda x: x[::-1], lambda x: np.broadcast_to(x, (3, 1000))):
        result = clsift.sliding_median(view(cupy.asarray(x)), 5)
        assert_array_equal(result.get(), clsift.sliding_median(view(x), 5))


# It reads the free memory of the whole GPU, so another process there can fail it.
def test_shared_memory_and_its_descriptors_are_given_back(cupy):
    x = cupy.ones(1 << 27, "f4")

    def held_after_a_call():
        assert clsift.detect(x, 0, output="count").item() == x.size
        clsift.configure()
        return -cupy.cuda.runtime.memGetInfo()[0], len(os.listdir("/proc/self/fd"))

    first = held_after_a_call()
    for _ in range(3):
        last = held_after_a_call()
    assert last[0] - first[0] < x.nbytes and last[1] <= first[1]


def test_without_sharing_arrays_go_through_the_host(cupy, torch, rng, monkeypatch):
    x = rng.random((3, 1000), "f4")
    monkeypatch.setattr(_core, "can_import", lambda device: False)
    clsift.configure()
    with pytest.warns(clsift.ClsiftWarning, match="through the host"):
        on_cupy = clsift.sliding_median(cupy.asarray(x), 5)
        on_torch = clsift.detect(torch.tensor(x, device="cuda"), 0.9, output="hits")
    assert_array_equal(on_cupy.get(), clsift.sliding_median(x, 5))
    assert on_torch.is_cuda
    assert_array_equal(on_torch.cpu(), np.argwhere(x > 0.9))


def test_gradients_are_refused_and_inference_mode_leaves_no_trace(torch):
    x = torch.arange(9.0, device="cuda", requires_grad=True)
    with pytest.raises(ValueError, match="detach"):
        clsift.median(x)
    clsift.configure()
    with torch.inference_mode():
        assert clsift.median(x).item() == 4
    assert clsift.median(x.detach()).item() == 4
    with pytest.raises(TypeError, match="bfloat16"):
        clsift.median(x.detach().bfloat16())


def test_xarray_around_cupy(cupy, rng):
    xr = pytest.importorskip("xarray")
    x = rng.random((4, 1000), "f4")
    expected = clsift.sliding_median(x, 5)
    result = clsift.sliding_median(xr.DataArray(cupy.asarray(x)), 5, dim="dim_1")
    assert_array_equal(result.data.get(), expected)


LAZY_CALLS = {
    "sliding": lambda x: clsift.sliding_median(x, 5),
    "wrap": lambda x: clsift.sliding_median(x, 5, edge="wrap"),
    "median": clsift.median,
    "sort": clsift.sort,
    "argsort": clsift.argsort,
    "any": lambda x: clsift.detect(x, 0.999),
    "count": lambda x: clsift.detect(x, [0.1, 0.5, 0.9, 2], output="count"),
    "first": lambda x: clsift.detect(x, 0.999, output="first"),
    "hits": lambda x: clsift.detect(x, clsift.median(x) + 0.45, output="hits"),
    "outliers": lambda x: clsift.outliers(x, 21, 1).hits,
    "centers": lambda x: clsift.outliers(x, 21, 1).centers,
    "match": lambda x: clsift.match((x.T * 9).astype("u4"), [[1, 2, 3], [7, 8, 0]], 3, "first"),
}


@pytest.mark.parametrize("call", LAZY_CALLS)
def test_dask_around_cupy(cupy, rng, call):
    da = pytest.importorskip("dask.array")
    x = rng.random((4, 1000), "f4")
    lazy = da.from_array(cupy.asarray(x), (3, 300), asarray=False)
    assert_array_equal(cupy.asnumpy(LAZY_CALLS[call](lazy).compute()), LAZY_CALLS[call](x))
