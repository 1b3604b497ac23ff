"""PyOpenCL's, CuPy's and PyTorch's arrays give what NumPy's do, and stay where they are."""

import clsift
import numpy as np
import pytest
from numpy.testing import assert_array_equal


class Pyopencl:
    def __init__(self, device):
        cl = pytest.importorskip("pyopencl")
        self.arrays = pytest.importorskip("pyopencl.array")
        twins = [each for p in cl.get_platforms() for each in p.get_devices()]
        twins = [each for each in twins if each.name.strip() == device.name]
        if not twins:
            pytest.skip("PyOpenCL's loader doesn't find this device")
        self.queue = cl.CommandQueue(cl.Context(twins[:1]))

    def put(self, x):
        return self.arrays.to_device(self.queue, x)

    def get(self, x):
        assert isinstance(x, self.arrays.Array) and x.queue == self.queue
        return x.get()


class Cupy:
    def __init__(self):
        self.cupy = pytest.importorskip("cupy")

    def put(self, x):
        return self.cupy.asarray(x)

    def get(self, x):
        assert isinstance(x, self.cupy.ndarray)
        return x.get()


class Torch:
    def __init__(self, where):
        self.torch = pytest.importorskip("torch")
        self.where = where
        if where == "cuda" and not self.torch.cuda.is_available():
            pytest.skip("there is no CUDA device")

    def put(self, x):
        return self.torch.tensor(x, device=self.where)

    def get(self, x):
        assert isinstance(x, self.torch.Tensor) and x.device.type == self.where
        return x.cpu().numpy()


KINDS = {
    **{f"pyopencl-{d.index}": lambda d=d: Pyopencl(d) for d in clsift.devices() if not d.problem},
    "cupy": Cupy,
    "torch-cpu": lambda: Torch("cpu"),
    "torch-cuda": lambda: Torch("cuda"),
}
ROW_LIMITS = np.linspace(1, 3, 6, dtype="f4")
GENERAL = {"nan": "omit", "variant": "general"}
CALLS = {
    "median": lambda x: clsift.sliding_median(x, 5),
    "valid": lambda x: clsift.sliding_quantile(x, 4, 0.3, axis=0, edge="valid", variant="general"),
    "gaps": lambda x: clsift.sliding_median(x, 31, trailing=True, nan="omit", variant="general"),
    "bands": lambda x: clsift.sliding_quantile(x, 9, [0.2, 0.8], "lower", **GENERAL),
    "times": lambda x: clsift.sliding_mad(x, 90, times=np.arange(200) ** 2, **GENERAL),
    "hampel": lambda x: clsift.hampel(x, 9, 2, variant="general"),
    "events": lambda x: clsift.detect(x, 1, output="events", merge_gap=3),
    "mad": lambda x: clsift.mad(x, nan="omit"),
    "biweight": lambda x: clsift.biweight(x, nan="omit"),
    "sliding-biweight": lambda x: clsift.sliding_biweight(x, 21, **GENERAL),
    "rank": lambda x: clsift.sliding_rank(x, 21, **GENERAL),
    "many-quantiles": lambda x: clsift.quantile(x, np.linspace(0, 1, 20), "lower", nan="omit"),
    "both-axes": lambda x: clsift.median(x, axis=(0, 1), keepdims=True, nan="omit"),
    "no-axis": lambda x: clsift.median(x, axis=(), nan="omit"),
    "clipped-mean": lambda x: clsift.sigma_clip(x, 2),
    "clipped-count": lambda x: clsift.sigma_clip(x, 2, output=("low", "count"))[1],
    "clipped-mask": lambda x: clsift.sigma_clip(x, 1.5, axis=0, output="mask"),
    "sort": lambda x: clsift.sort(x, descending=True),
    "argsort": lambda x: clsift.argsort(x),
    "by-key": lambda x: clsift.sort_by_key(x, np.arange(1200, dtype="i2").reshape(6, 200))[1],
    "any": lambda x: clsift.detect(x, 3, skip=[True] + [False] * 5),
    "count": lambda x: clsift.detect(x, ROW_LIMITS, -2, "count"),
    "first": lambda x: clsift.detect(x, clsift.median(x, nan="omit"), output="first"),
    "hits": lambda x: clsift.detect(x, 2, output="hits"),
    "no-hits": lambda x: clsift.detect(x, 99, output="hits"),
    "outliers": lambda x: clsift.outliers(x, 21, 2, nan="omit", variant="general").hits,
    "scores": lambda x: clsift.outliers(x, 21, 2, nan="omit", variant="general").scores,
}
VIEWS = {
    "dense": ((6, 200), lambda x: x),
    "transposed": ((200, 6), lambda x: x.T),
    "gaps": ((8, 403), lambda x: x[1:7, 3::2]),
}


@pytest.fixture(scope="module", params=KINDS)
def kind(request):
    return KINDS[request.param]()


def assert_same(kind, result, expected):
    assert_array_equal(kind.get(result), expected, strict=True)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("call", CALLS)
def test_every_operation(kind, rng, call, view):
    shape, viewed = VIEWS[view]
    x = rng.normal(size=shape).astype("f4")
    x[3, 5] = np.nan
    on_device = kind.put(x)
    result, expected = CALLS[call](viewed(on_device)), CALLS[call](viewed(x))
    # Two devices may round a sum, a product or a quotient differently.
    if call in ("valid", "scores", "biweight", "sliding-biweight", "clipped-mean"):
        np.testing.assert_allclose(kind.get(result), expected, atol=1e-6)
    else:
        assert_same(kind, result, expected)
    assert_same(kind, on_device, x)


@pytest.mark.parametrize("dtype", ["?", "i2", "i8", "f2", "f8"])
def test_other_types(kind, rng, dtype):
    x = rng.integers(0, 4, 50).astype(dtype)
    for call in (clsift.median, clsift.sort, lambda x: clsift.detect(x, 0.3, output="count")):
        assert_same(kind, call(kind.put(x)), call(x))


def test_all_values_as_one_row(kind, rng):
    x = rng.random((6, 200), "f4")
    assert_same(kind, clsift.median(kind.put(x), axis=None), np.median(x))
    assert_same(kind, clsift.sort(kind.put(x), axis=None), np.sort(x, None))
    assert_same(kind, clsift.argsort(kind.put(x).T, axis=None), np.argsort(x.T, None, "stable"))


def test_a_single_value(kind):
    for x in (np.array(3, "f4"), np.array(3, "i8")):
        assert kind.get(clsift.median(kind.put(x), axis=None)) == 3


def test_all_outputs_of_a_clip_go_where_they_are_told(kind, rng):
    x, names = rng.normal(size=(6, 200)).astype("f4"), ("median", "count", "low", "high", "mask")
    expected = clsift.sigma_clip(x, 2, output=names)
    outs = tuple(kind.put(np.zeros_like(each)) for each in expected)
    results = clsift.sigma_clip(kind.put(x), 2, output=names, out=outs)
    for result, out, wanted in zip(results, outs, expected, strict=True):
        assert result is out
        assert_same(kind, result, wanted)


def test_arrays_without_values(kind):
    for shape in [(0, 5), (2, 0)]:
        x = np.empty(shape, "f4")
        for call in (CALLS["median"], clsift.median, clsift.sigma_clip, clsift.sort, CALLS["hits"]):
            assert_same(kind, call(kind.put(x)), call(x))


def test_more_hits_than_the_first_guess(kind, rng):
    x = rng.random((2, 100_000), "f4")
    assert_same(kind, clsift.detect(kind.put(x), 0.1, output="hits"), np.argwhere(x > 0.1))


@pytest.mark.parametrize("dtype", ["u4", "i8"])
def test_a_match_sees_its_own_rows_each_time(kind, rng, dtype):
    for _ in range(2):
        rows = rng.integers(0, 20, (100, 5)).astype(dtype)
        expected = clsift.match(rows, rows[:7], 2, "count")
        assert_same(kind, clsift.match(kind.put(rows), rows[:7], 2, "count"), expected)
        assert_same(kind, clsift.match(rows, kind.put(rows[:7]), 2, "count"), expected)


def test_out(kind, rng):
    x = rng.random((6, 200), "f4")
    on_device, out = kind.put(x), kind.put(np.zeros((8, 200), "f4"))
    part = out[1:7]
    assert clsift.sliding_median(on_device, 5, out=part) is part
    assert_same(kind, out, np.pad(clsift.sliding_median(x, 5), [(1, 1), (0, 0)]))
    assert clsift.sort(on_device, out=on_device) is on_device
    assert_same(kind, on_device, np.sort(x))
    with pytest.raises(TypeError, match="out must be"):
        clsift.sort(on_device, out=x)


def test_large_integers_are_refused_in_a_repeated_call_too(kind):
    for function in (clsift.mad, clsift.sigma_clip):
        function(kind.put(np.arange(9)))
        with pytest.raises(ValueError, match=r"past 2\^53"):
            function(kind.put(2**60 + np.arange(9)))


def test_rounded_integers_are_warned_of(kind):
    x = kind.put(np.array([[1, 0, 2**53 + 1, 0, 5, 0]]))[:, ::2]
    with pytest.warns(clsift.ClsiftWarning, match=str(2**53 + 1)):
        assert_same(kind, clsift.median(x), np.array([5.0]))
